namespace Genie.Internal
{
    using System;
    using System.Linq;

    /// <summary>Replays test vectors through the public API.</summary>
    static class VectorCheck
    {
        public static string Run(string json)
        {
            JsonValue vectors = JsonReader.Read(json, "vectors");
            int decisions = vectors["decisions"].Items.Sum(CheckDecisions);
            int scores = vectors["scores"].Items.Sum(CheckScore);
            int calls = vectors["pools"].Items.Sum(CheckPool);
            return $"{decisions} decisions, {scores} scores and {calls} calls of a pool agree with the lab.";
        }

        static void Expect(bool agrees, JsonValue wanted, object found)
        {
            if (!agrees) throw new InvalidOperationException($"{wanted.Path} is {JsonWriter.Write(wanted.Raw)} in the lab, but {JsonWriter.Write(found)} here.");
        }

        static void Expect(JsonValue wanted, double found) => Expect(wanted.Number == found, wanted, found);

        static void Expect(JsonValue wanted, bool found) => Expect(wanted.Flag == found, wanted, found);

        static void Expect(JsonValue wanted, NpcGenome found) => Expect(wanted.Numbers.SequenceEqual(found.Genes), wanted, found.Genes);

        static int CheckDecisions(JsonValue vector)
        {
            var mind = new NpcMind((NpcClass)vector["class"].Whole, new NpcGenome(vector["genome"].Numbers), vector["seed"].Word);
            var senses = new NpcSenses();
            vector["senses"].Numbers.CopyTo(senses.Values, 0);
            JsonValue[] actions = vector["actions"].Items;
            foreach (JsonValue action in actions) Expect(action, (int)mind.Decide(senses));
            return actions.Length;
        }

        static int CheckScore(JsonValue vector)
        {
            var life = new NpcLife(default) { Lifespan = vector["lifespan"].Number };
            double[] events = vector["events"].Numbers;
            for (int i = 0; i < events.Length; i++) life[(NpcEvent)i] = events[i];
            Expect(vector["points"], NpcScoring.Score(life));
            Expect(vector["barred"], NpcScoring.IsBarred(life));
            return 1;
        }

        static int CheckPool(JsonValue vector)
        {
            NpcPoolOptions options = SavedPool.ReadOptions(vector["options"]);
            NpcPool pool = vector["from_casts"].Flag ? new NpcPool(options) : NpcPool.FromRandomGenomes(options);
            JsonValue[] calls = vector["calls"].Items;
            for (int i = 0; i < calls.Length; i++)
            {
                if (i == calls.Length / 2) pool = NpcPool.Restore(pool.Save()); // which must change nothing
                CheckCall(pool, calls[i]);
            }
            for (int npcClass = 0; npcClass < NpcCatalog.Classes.Count; npcClass++)
            {
                JsonValue[] wanted = vector["cast"][NpcCatalog.Classes[npcClass].Name].Items;
                NpcGenome[] found = pool.Cast((NpcClass)npcClass);
                for (int i = 0; i < wanted.Length; i++) Expect(wanted[i], found[i]);
            }
            return calls.Length;
        }

        public static void CheckCall(NpcPool pool, JsonValue call)
        {
            switch (call["call"].Text)
            {
                case "spawn":
                    NpcSpawn npc = pool.Spawn((NpcClass)call["class"].Whole);
                    Expect(call["id"], npc.Id);
                    Expect(call["genome"], npc.Genome);
                    break;
                case "report":
                    Expect(call["accepted"], pool.Report((ulong)call["id"].Whole, call["score"].Number));
                    break;
                case "set_win_rate":
                    pool.WinRate = call["win_rate"].Number;
                    break;
                default:
                    pool.EndEncounter(call["result"].Number);
                    Expect(call["difficulty"], pool.Difficulty);
                    Expect(call["at_limit"], pool.AtLimit);
                    break;
            }
        }
    }
}
