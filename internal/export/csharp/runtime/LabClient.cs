namespace Genie
{
    using System;
    using System.Collections.Concurrent;
    using System.Collections.Generic;
    using System.IO;
    using System.Text;
    using System.Threading;
    using Internal;

    /// <summary>
    /// Lets the lab play a game that it has started, so that NPCs evolve in the real thing. Use it from
    /// one thread. It reads on a thread of its own, so a frame never has to wait for an episode.
    /// </summary>
    public sealed class LabClient
    {
        const int Protocol = 1;

        readonly LabSpec spec;
        readonly Stream output;
        readonly BlockingCollection<string> lines = new BlockingCollection<string>();

        /// <summary>Talks over the process's standard input and output.</summary>
        public LabClient(LabSpec spec) : this(spec, Console.OpenStandardInput(), Console.OpenStandardOutput()) { }

        public LabClient(LabSpec spec, Stream input, Stream output)
        {
            (this.spec, this.output) = (spec, output);
            new Thread(() => Listen(input)) { IsBackground = true, Name = "genie" }.Start();
        }

        /// <summary>Whether the lab is done. The game should then exit.</summary>
        public bool IsClosed => lines.IsCompleted;

        /// <summary>For a frame loop: returns an episode if the lab has asked for one, and otherwise null at once.</summary>
        public LabEpisode PollEpisode() => NextEpisode(0);

        /// <summary>Waits for an episode. Returns null when the lab is done.</summary>
        public LabEpisode WaitForEpisode() => NextEpisode(Timeout.Infinite);

        /// <summary>Asks the NPC's tree, and waits for the answer. Senses and the action go by their positions in the spec.</summary>
        /// <exception cref="EndOfStreamException">The lab was stopped.</exception>
        public int Decide(LabNpc npc, IReadOnlyList<double> senses)
        {
            Send(Messages.Decide(spec, npc, senses));
            JsonValue action = (Receive("action", Timeout.Infinite) ?? throw new EndOfStreamException("The lab has gone."))["action"];
            int position = spec.Actions.FindIndex(entry => entry.Name == action.Text);
            return position >= 0 ? position : throw action.Wrong("one of the spec's actions");
        }

        /// <summary>Ends an episode, with its outcome and what each NPC did.</summary>
        public void Finish(LabEpisode episode) => Send(Messages.Result(episode));

        /// <summary>Tells the lab that the episode cannot be played. It shows the message, and never takes this for a low score.</summary>
        public void Fail(string message) => Send(Messages.Error(message));

        LabEpisode NextEpisode(int milliseconds) => Receive("episode", milliseconds) is JsonValue message ? new LabEpisode(message) : null;

        // Greets the lab when it says hello, and skips the types of message that a later lab may add.
        JsonValue? Receive(string wanted, int milliseconds)
        {
            while (lines.TryTake(out string line, milliseconds))
            {
                JsonValue message = JsonReader.Read(line, "message");
                string type = message["type"].Text;
                if (type == wanted) return message;
                if (type == "hello") Send(message["protocol"].Whole == Protocol ? Messages.Spec(spec) : Messages.Error($"this game speaks protocol {Protocol}; export its client again"));
            }
            return null;
        }

        // One write for each line keeps it whole among an engine's own logs. Bytes need no byte order mark.
        void Send(JsonObject message)
        {
            byte[] line = Encoding.ASCII.GetBytes(JsonWriter.Write(message) + "\n");
            output.Write(line, 0, line.Length);
            output.Flush();
        }

        void Listen(Stream input)
        {
            try
            {
                var reader = new StreamReader(input, Encoding.UTF8);
                for (string line; (line = reader.ReadLine()) != null;)
                {
                    if (line.Trim().Length > 0) lines.Add(line);
                }
            }
            catch (Exception fault) when (fault is IOException || fault is ObjectDisposedException)
            {
                // A broken pipe means the same as a closed one.
            }
            finally
            {
                lines.CompleteAdding();
            }
        }
    }
}
