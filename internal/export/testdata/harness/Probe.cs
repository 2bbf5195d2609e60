namespace Genie
{
    using System.IO;
    using System.Linq;
    using Internal;

    // Each export gets a copy. It answers the questions that the Go test left in the working folder.
    static class Probe
    {
        static string Answer()
        {
            JsonObject answer = Decide();
            answer["selfTest"] = NpcSelfTest.Run();
            answer["pools"] = VectorCheck.Run(File.ReadAllText("pools.json"));
            NpcPool pool = NpcPool.Restore(File.ReadAllText("saved.json"));
            foreach (JsonValue call in JsonReader.Read(File.ReadAllText("calls.json"), "calls").Items) VectorCheck.CheckCall(pool, call);
            answer["saved"] = pool.Save();
            answer["casts"] = NpcCatalog.Difficulties.Select((entry, i) => Cast(entry.Name, (NpcDifficulty)i));
            answer["texts"] = new[] { NpcCatalog.Senses, NpcCatalog.Actions, NpcCatalog.Events }.SelectMany(entries => entries)
                .Select(entry => entry.Name + entry.About + entry.Unit).Append(NpcCatalog.Arena);
            return JsonWriter.Write(answer);
        }

        static JsonObject Cast(string name, NpcDifficulty difficulty) => new JsonObject
        {
            ["name"] = name,
            ["win_rate"] = NpcCasts.WinRate(difficulty),
            ["genomes"] = SavedLadder.ByClass(npcClass => Enumerable.Range(0, NpcCasts.Count(difficulty, (NpcClass)npcClass))
                .Select(i => NpcCasts.Member(difficulty, (NpcClass)npcClass, i).ToArray())),
        };

        static JsonObject Decide()
        {
            using var file = new BinaryReader(new MemoryStream(File.ReadAllBytes("situations.bin")));
            var actions = new MemoryStream();
            var (senses, genes, allocated) = (new NpcSenses(), new double[NpcCatalog.Emotions.Count], 0L);
            NpcMind[] minds = NpcCatalog.Classes.Select((_, i) => new NpcMind((NpcClass)i, default, 0)).ToArray();
            while (file.BaseStream.Position < file.BaseStream.Length)
            {
                var (mind, decisions, seed) = (minds[file.ReadByte()], file.ReadByte(), file.ReadUInt64());
                for (int i = 0; i < genes.Length; i++) genes[i] = file.ReadDouble();
                for (int i = 0; i < senses.Values.Length; i++) senses.Values[i] = file.ReadDouble();
                var genome = new NpcGenome(genes);
                for (int i = 0; i < decisions; i++)
                {
                    long before = Program.Allocated();
                    if (i == 0) mind.Reset(genome, seed);
                    NpcAction action = mind.Decide(senses);
                    allocated += Program.Allocated() - before;
                    actions.WriteByte((byte)action);
                }
            }
            return new JsonObject { ["actions"] = actions.ToArray(), ["allocated"] = allocated };
        }
    }
}
