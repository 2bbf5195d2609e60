namespace Genie.Internal
{
    using static Exact;

    /// <summary>The values that a gene may take. A pin has no width.</summary>
    readonly struct GeneBounds
    {
        const int Steps = 1_000_000; // a drawn gene has six decimals

        public readonly double Low, High;

        public GeneBounds(double low, double high) => (Low, High) = (low, high);

        public double Confine(double gene) => Clamp(gene, Low, High);

        /// <summary>The gene that lies a share of the way from the low end to the high.</summary>
        public double At(double share) => Confine(Round(Times(Low + Times(share, High - Low), Steps)) / Steps);

        public double Draw(SplitMix luck) => At((double)luck.Below(Steps + 1) / Steps);
    }
}
