namespace Genie
{
    using System;
    using Internal;
    using static Internal.Exact;

    /// <summary>Scores a life for a pool: the more trouble it gave the player, the higher, on any scale.</summary>
    public delegate double NpcFitness(NpcLife life);

    /// <summary>The experiment's scoring table.</summary>
    public static class NpcScoring
    {
        /// <summary>A life's points. This is a pool's fitness unless it is given another.</summary>
        public static double Score(NpcLife life)
        {
            double points = 0;
            for (int i = 0; i < ScoringData.EventPoints.Length; i++)
            {
                if (ScoringData.EventPoints[i] != 0) points += Times(ScoringData.EventPoints[i], life[(NpcEvent)i]);
            }
            points += Times(ScoringData.PerSecond, life.Lifespan);
            foreach (var band in ScoringData.Bands)
            {
                if (life.Lifespan < band.Limit || band.Inclusive && life.Lifespan == band.Limit) return points + band.Points;
            }
            return points;
        }

        /// <summary>Whether a life has an event that bars it from breeding in a run. A pool bars no one.</summary>
        public static bool IsBarred(NpcLife life) => Array.Exists(ScoringData.Bar, barring => life[(NpcEvent)barring] != 0);
    }
}
