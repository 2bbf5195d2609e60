namespace Genie
{
    using System;
    using Internal;

    /// <summary>Lets a mind steer a body at the pace that it evolved at, whatever the frame rate.</summary>
    public sealed class NpcDriver
    {
        // Frames that add up to a decision's time may fall short of it by rounding.
        const double Slack = 1e-6;

        readonly INpcBody body;
        double wait;

        public NpcMind Mind { get; }
        /// <summary>What the last decision was based on. Senses that the tree does not read stay 0.</summary>
        public NpcSenses Senses { get; } = new NpcSenses();
        /// <summary>The last decision; null before the first.</summary>
        public NpcAction? Action { get; private set; }

        public NpcDriver(NpcMind mind, INpcBody body)
        {
            Mind = mind ?? throw new ArgumentNullException(nameof(mind));
            this.body = body ?? throw new ArgumentNullException(nameof(body));
        }

        /// <summary>Starts a new life in the same body, without allocating.</summary>
        public void Reset(NpcGenome genome, ulong seed)
        {
            Mind.Reset(genome, seed);
            (wait, Action) = (0, null);
        }

        /// <summary>
        /// Call this every frame, with the frame's length in game seconds. If a decision is due, it
        /// reads the body's senses, tells the body the action and returns true. It allocates nothing.
        /// </summary>
        public bool Update(double seconds)
        {
            if (!(seconds > 0)) return false; // the game is paused
            bool isDue = wait <= Slack;
            if (isDue)
            {
                Wiring.Sense(Mind.Class, body, Senses);
                NpcAction action = Mind.Decide(Senses);
                double duration = DurationOf(action);
                // Decisions that a long frame skipped are not made up for, so this action gets all of its time.
                (wait, Action) = (wait + duration > 0 ? wait + duration : duration, action);
                Wiring.Do(body, action);
            }
            wait -= seconds;
            return isDue;
        }

        static double DurationOf(NpcAction action)
        {
            double own = NpcCatalog.Actions[(int)action].Duration, rate = NpcCatalog.DecisionsPerSecond;
            return own > 0 || rate == 0 ? own : 1 / rate;
        }
    }
}
