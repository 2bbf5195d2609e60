namespace Genie.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>One cast of a ladder.</summary>
    sealed class Rung
    {
        public readonly string Name;
        public readonly double WinRate;
        public readonly double[][][] Genomes; // by class

        public Rung(string name, double winRate, double[][][] genomes) => (Name, WinRate, Genomes) = (name, winRate, genomes);

        public double Difficulty => -Exact.LogOdds(WinRate);
    }

    /// <summary>Casts of known difficulty, from the easiest to the hardest, with every gene within its bounds.</summary>
    sealed class Ladder
    {
        // Enough genomes to stand for all that are possible.
        const int RandomRung = 240;

        public readonly GeneBounds[][] Bounds; // by class
        public readonly Rung[] Rungs;

        public Ladder(GeneBounds[][] bounds, IEnumerable<Rung> rungs)
        {
            (Bounds, Rungs) = (bounds, rungs.OrderByDescending(rung => rung.WinRate).ToArray());
            foreach (Rung rung in Rungs)
            {
                for (int npcClass = 0; npcClass < bounds.Length; npcClass++)
                {
                    foreach (double[] genes in rung.Genomes[npcClass])
                    {
                        for (int gene = 0; gene < genes.Length; gene++) genes[gene] = bounds[npcClass][gene].Confine(genes[gene]);
                    }
                }
            }
        }

        public static Ladder WithoutRungs() => new Ladder(PoolData.Bounds, new Rung[0]);

        public static Ladder Exported() => new Ladder(PoolData.Bounds, NpcCatalog.Difficulties.Select((entry, i) => ExportedRung(entry.Name, (NpcDifficulty)i)));

        static Rung ExportedRung(string name, NpcDifficulty difficulty) =>
            new Rung(name, NpcCasts.WinRate(difficulty), Many(NpcCatalog.Classes.Count, npcClass =>
                Many(NpcCasts.Count(difficulty, (NpcClass)npcClass), i => NpcCasts.Member(difficulty, (NpcClass)npcClass, i).Genes)));

        /// <summary>Nothing says how hard random genomes are, so the first guess is that they suit.</summary>
        public Ladder WithRandomRung(NpcPoolOptions options, SplitMix luck)
        {
            double[][][] genomes = Array.ConvertAll(Bounds, bounds =>
            {
                SplitMix own = SplitMix.Seeded(luck.Next());
                return Many(Math.Max(options.Size, RandomRung), _ => Array.ConvertAll(bounds, gene => gene.Draw(own)));
            });
            return new Ladder(Bounds, new[] { new Rung("random", options.WinRate, genomes) });
        }

        static T[] Many<T>(int count, Func<int, T> make) => Enumerable.Range(0, count).Select(make).ToArray();

        public double Easiest => Rungs[0].Difficulty;
        public double Hardest => Rungs[Rungs.Length - 1].Difficulty;

        /// <summary>Whether it is too short to show which way is harder.</summary>
        public bool IsLone => Hardest - Easiest < 0.5;
    }
}
