namespace Genie.Internal
{
    using System;
    using System.Linq;

    /// <summary>All that a pool holds. It follows genome.Pool of the Go module step for step, draws included.</summary>
    sealed class PoolState
    {
        public readonly Ladder Ladder;
        public readonly Steering Steering;
        public readonly SplitMix Luck;
        public readonly Troupe[] Troupes; // by class
        public readonly Tickets Tickets = new Tickets();
        public int Encounters;

        /// <summary>Leaves the casts empty.</summary>
        public PoolState(Ladder ladder, NpcPoolOptions options, SplitMix luck)
        {
            (Ladder, Steering, Luck) = (ladder, new Steering(ladder, options), luck);
            Troupes = ladder.Bounds.Select((_, npcClass) => new Troupe(ladder, npcClass, luck)).ToArray();
        }

        public static PoolState Start(Ladder ladder, NpcPoolOptions options)
        {
            options = (options ?? new NpcPoolOptions()).CheckedCopy();
            SplitMix luck = SplitMix.Seeded(options.Seed);
            var state = new PoolState(ladder.Rungs.Length > 0 ? ladder : ladder.WithRandomRung(options, luck), options, luck);
            foreach (Troupe troupe in state.Troupes) troupe.Fill(options.Size, state.Steering.Locate());
            return state;
        }

        public void EndEncounter(double result)
        {
            Steering.Follow(result);
            Encounters++;
            int replacements = (int)Math.Ceiling(Exact.Times(Steering.Options.Turnover, Steering.Options.Size));
            foreach (Troupe troupe in Troupes) troupe.Breed(Steering.Locate(), replacements);
        }
    }
}
