namespace Genie
{
    using System;
    using Internal;

    /// <summary>What a pool holds and aims at. The defaults come from the exported folder.</summary>
    public sealed class NpcPoolOptions
    {
        const int MaxSize = 10_000;

        /// <summary>How often the player should win, above 0 and below 1.</summary>
        public double WinRate { get; set; } = PoolData.WinRate;
        /// <summary>The number of genomes in each class's cast, from 2 to 10,000.</summary>
        public int Size { get; set; } = PoolData.Size;
        /// <summary>The share of a miss that one encounter corrects, and up to five times that in a streak.</summary>
        public double Pace { get; set; } = PoolData.Pace;
        /// <summary>The largest share of a cast that one encounter replaces.</summary>
        public double Turnover { get; set; } = PoolData.Turnover;
        /// <summary>The same seed and calls give the same genomes, here and in Go.</summary>
        public ulong Seed { get; set; }

        internal NpcPoolOptions CheckedCopy()
        {
            if (!(WinRate > 0 && WinRate < 1)) throw new ArgumentException($"A pool's win rate must be above 0 and below 1, not {WinRate}.");
            if (Size < 2 || Size > MaxSize) throw new ArgumentException($"A pool's size must be from 2 to {MaxSize}, not {Size}.");
            if (!(Pace > 0 && Pace <= 1 && Turnover > 0 && Turnover <= 1))
            {
                throw new ArgumentException($"A pool's pace and turnover must be above 0 and at most 1, not {Pace} and {Turnover}.");
            }
            return (NpcPoolOptions)MemberwiseClone();
        }
    }
}
