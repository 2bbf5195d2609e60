namespace Genie.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The ladder within a saved pool, in the form of ladder.json.</summary>
    static class SavedLadder
    {
        public static JsonObject Write(Ladder ladder) => new JsonObject
        {
            ["format"] = 1,
            ["classes"] = ByClass(npcClass => ladder.Bounds[npcClass].Select((bounds, gene) =>
                new JsonObject { ["name"] = NpcCatalog.Emotions[gene].Name, ["min"] = bounds.Low, ["max"] = bounds.High })),
            ["rungs"] = ladder.Rungs.Select(rung =>
                new JsonObject { ["name"] = rung.Name, ["win_rate"] = rung.WinRate, ["cast"] = ByClass(npcClass => rung.Genomes[npcClass]) }),
        };

        public static Ladder Read(JsonValue saved)
        {
            Rung[] rungs = Array.ConvertAll(saved["rungs"].SomeItems, rung =>
                new Rung(rung["name"].Text, rung["win_rate"].Within(0, 1), ByClass(rung["cast"], cast => Array.ConvertAll(cast.SomeItems, ReadGenome))));
            return new Ladder(ByClass(saved["classes"], ReadBounds), rungs);
        }

        public static JsonObject ByClass(Func<int, object> write)
        {
            var classes = new JsonObject();
            for (int i = 0; i < NpcCatalog.Classes.Count; i++) classes[NpcCatalog.Classes[i].Name] = write(i);
            return classes;
        }

        public static T[] ByClass<T>(JsonValue classes, Func<JsonValue, T> read)
        {
            IEnumerable<string> names = NpcCatalog.Classes.Select(entry => entry.Name);
            if (classes.Fields.Count != NpcCatalog.Classes.Count) throw classes.Wrong("this export's classes, " + string.Join(", ", names));
            return names.Select(name => read(classes[name])).ToArray();
        }

        public static double[] ReadGenome(JsonValue saved)
        {
            double[] genes = saved.Numbers;
            return NpcGenome.Fits(genes) ? genes : throw saved.Wrong($"{NpcCatalog.Emotions.Count} genes from 0 to 1");
        }

        static GeneBounds[] ReadBounds(JsonValue emotions)
        {
            IEnumerable<string> names = NpcCatalog.Emotions.Select(entry => entry.Name);
            if (!emotions.Items.Select(emotion => emotion["name"].Text).SequenceEqual(names))
            {
                throw emotions.Wrong("this export's emotions, " + string.Join(", ", names));
            }
            return Array.ConvertAll(emotions.Items, emotion => new GeneBounds(emotion["min"].Within(0, 1), emotion["max"].Within(emotion["min"].Number, 1)));
        }
    }
}
