namespace Genie
{
    using System;
    using Internal;

    /// <summary>The exported casts, which never change.</summary>
    public static class NpcCasts
    {
        /// <summary>Picks a member of a cast. The same seed picks the same one.</summary>
        public static NpcGenome Spawn(NpcDifficulty difficulty, NpcClass npcClass, ulong seed) =>
            Member(difficulty, npcClass, SplitMix.Seeded(seed).Below(Count(difficulty, npcClass)));

        /// <summary>How many members a class has in a cast.</summary>
        public static int Count(NpcDifficulty difficulty, NpcClass npcClass) =>
            GenesOf(difficulty, npcClass).Length / NpcCatalog.Emotions.Count;

        public static NpcGenome Member(NpcDifficulty difficulty, NpcClass npcClass, int index)
        {
            if (index < 0 || index >= Count(difficulty, npcClass)) throw new ArgumentOutOfRangeException(nameof(index));
            var genes = new double[NpcCatalog.Emotions.Count];
            Array.Copy(GenesOf(difficulty, npcClass), index * genes.Length, genes, 0, genes.Length);
            return new NpcGenome(genes);
        }

        /// <summary>How often the experiment's player beat the cast; 0.5 in a game with no player.</summary>
        public static double WinRate(NpcDifficulty difficulty) => CastData.WinRates[PlaceOf(difficulty)];

        static double[] GenesOf(NpcDifficulty difficulty, NpcClass npcClass) => CastData.Genes[PlaceOf(difficulty)][(int)npcClass];

        // A prefab keeps its number when a later export has fewer casts, or none.
        static int PlaceOf(NpcDifficulty difficulty) => difficulty >= 0 && (int)difficulty < CastData.Genes.Length
            ? (int)difficulty
            : throw new ArgumentOutOfRangeException(nameof(difficulty), difficulty, $"This export has no such cast; it has {CastData.Genes.Length}.");
    }
}
