namespace Genie.Internal
{
    using static Exact;

    /// <summary>Describes one gene over a cast, or how far a cast is from such a description.</summary>
    readonly struct Moments
    {
        public readonly double Mean, Variance;

        public Moments(double mean, double variance) => (Mean, Variance) = (mean, variance);

        public static double[] MeanOf(double[][] genomes)
        {
            var mean = new double[genomes[0].Length];
            for (int gene = 0; gene < mean.Length; gene++)
            {
                foreach (double[] genes in genomes) mean[gene] += genes[gene];
                mean[gene] /= genomes.Length;
            }
            return mean;
        }

        public static Moments[] ProfileOf(double[][] genomes)
        {
            double[] mean = MeanOf(genomes);
            var profile = new Moments[mean.Length];
            for (int gene = 0; gene < mean.Length; gene++)
            {
                double variance = 0;
                foreach (double[] genes in genomes) variance += Times(genes[gene] - mean[gene], genes[gene] - mean[gene]) / genomes.Length;
                profile[gene] = new Moments(mean[gene], variance);
            }
            return profile;
        }

        public Moments Plus(Moments other, double times) => new Moments(Mean + Times(times, other.Mean), Variance + Times(times, other.Variance));

        /// <summary>What one value adds to a cast's distance from this goal.</summary>
        public Moments MissedBy(double value) => new Moments(value - Mean, Times(value - Mean, value - Mean) - Variance);

        /// <summary>This distance, once one value has taken another's place.</summary>
        public Moments Exchanged(Moments goal, double leaving, double joining) => Plus(goal.MissedBy(leaving), -1).Plus(goal.MissedBy(joining), 1);
    }
}
