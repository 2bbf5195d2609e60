namespace Genie.Internal
{
    using System;
    using static Exact;

    /// <summary>What a class's reports say about which emotions make trouble.</summary>
    sealed class Lesson
    {
        const int ScoreMemory = 2000, ScaleMemory = 50; // reports
        const double Freak = 8;                         // spreads from the mean, beyond which a score is cut off

        public int Reports;
        public double Mean, Spread; // of the scores
        public double[] Trend = new double[NpcCatalog.Emotions.Count];

        public void Learn(double[] genes, double[] castMean, double score)
        {
            if (Spread > 0) score = Clamp(score, Mean - Times(Freak, Spread), Mean + Times(Freak, Spread));
            Reports = Math.Min(Reports, ScoreMemory - 1) + 1;
            Mean += (score - Mean) / Math.Min(Reports, ScaleMemory);
            Spread += (Math.Abs(score - Mean) - Spread) / Math.Min(Reports, ScaleMemory);
            if (Spread == 0) return;
            double surprise = Clamp((score - Mean) / Spread, -2, 2);
            for (int gene = 0; gene < genes.Length; gene++)
            {
                Trend[gene] += (Times(surprise, genes[gene] - castMean[gene]) - Trend[gene]) / Reports;
            }
        }
    }
}
