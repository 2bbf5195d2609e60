namespace Genie
{
    using System;

    /// <summary>One NPC's emotions, each from 0 to 1. It never changes, so NPCs may share it.</summary>
    public readonly struct NpcGenome
    {
        readonly double[] genes;

        /// <summary>Copies one gene for each <see cref="NpcEmotion"/>, in their order.</summary>
        public NpcGenome(params double[] genes)
        {
            if (!Fits(genes)) throw new ArgumentException($"A genome needs {NpcCatalog.Emotions.Count} genes from 0 to 1.", nameof(genes));
            this.genes = (double[])genes.Clone();
        }

        public double this[NpcEmotion emotion] => Genes[(int)emotion];

        public double[] ToArray() => (double[])Genes.Clone();

        internal double[] Genes => genes ?? throw new InvalidOperationException("This genome was never set; take one from NpcCasts or an NpcPool.");

        internal static bool Fits(double[] genes) =>
            genes != null && genes.Length == NpcCatalog.Emotions.Count && Array.TrueForAll(genes, gene => gene >= 0 && gene <= 1);
    }
}
