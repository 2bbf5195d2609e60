namespace Genie.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using static Exact;

    /// <summary>One class of a pool, and its breeding.</summary>
    sealed class Troupe
    {
        // Each replacement is the best pairing of a few who might leave with a few who might join.
        const int Leavers = 3, Children = 3, Newcomers = 3;
        const double SpreadWeight = 4;                  // puts a miss in a variance on a par with one in a mean
        const double Stride = 0.25;                     // of the mean genome for a unit of difficulty, where scores lead
        const double LowMargin = 0.1, HighMargin = 0.9; // keep a goal off a gene's bounds, where all would be alike

        readonly SplitMix luck;
        readonly GeneBounds[] bounds;
        readonly int[] free;           // the genes that evolve
        readonly double[][][] rungs;
        readonly Moments[][] profiles; // of each rung
        readonly double[] slope;       // of each gene's mean along the ladder; null if that is too short to tell

        public Lesson Lesson = new Lesson();
        public Member[] Cast { get; private set; }
        public double[] Mean { get; private set; }

        public Troupe(Ladder ladder, int npcClass, SplitMix luck)
        {
            (this.luck, bounds) = (luck, ladder.Bounds[npcClass]);
            free = Enumerable.Range(0, bounds.Length).Where(gene => bounds[gene].Low < bounds[gene].High).ToArray();
            rungs = Array.ConvertAll(ladder.Rungs, rung => rung.Genomes[npcClass]);
            profiles = Array.ConvertAll(rungs, Moments.ProfileOf);
            if (!ladder.IsLone)
            {
                slope = profiles.Last().Select((top, gene) => (top.Mean - profiles[0][gene].Mean) / (ladder.Hardest - ladder.Easiest)).ToArray();
            }
        }

        public void Seat(Member[] cast) => (Cast, Mean) = (cast, Moments.MeanOf(Array.ConvertAll(cast, member => member.Genes)));

        /// <summary>Makes the first cast, taking evenly from the two nearest rungs.</summary>
        public void Fill(int size, Position at)
        {
            int fromHarder = (int)(Times(at.Share, size) + 0.5);
            var cast = new List<Member>();
            foreach (var (rung, count) in new[] { (at.Easier, size - fromHarder), (at.Harder, fromHarder) })
            {
                var deck = (double[][])rungs[rung].Clone();
                luck.Shuffle(deck);
                for (int i = 0; i < count; i++) cast.Add(new Member(this, deck[i % deck.Length]));
            }
            Seat(cast.ToArray());
        }

        /// <summary>Replaces members so that the cast's genes near the goal, in mean and in spread.</summary>
        public void Breed(Position at, int replacements)
        {
            double[] harder = Harder();
            Moments[] goal = Goal(at, harder), surplus = new Moments[goal.Length];
            foreach (Member member in Cast)
            {
                for (int gene = 0; gene < goal.Length; gene++) surplus[gene] = surplus[gene].Plus(goal[gene].MissedBy(member.Genes[gene]), 1);
            }
            // A game's scores may run against its ladder, which knows better.
            bool high = at.High == (Dot(Lesson.Trend, harder) >= 0);
            var candidates = new double[Children + Newcomers][];
            for (int done = 0; done < replacements; done++)
            {
                for (int i = 0; i < candidates.Length; i++) candidates[i] = i < Children ? Child(high) : Newcomer(at);
                var (place, joiner) = BestExchange(goal, surplus, candidates);
                for (int gene = 0; gene < goal.Length; gene++) surplus[gene] = surplus[gene].Exchanged(goal[gene], Cast[place].Genes[gene], joiner[gene]);
                Cast[place] = new Member(this, joiner);
            }
            Seat(Cast);
        }

        /// <summary>How each gene's mean moves for a unit of difficulty: along the ladder or, failing that, as the scores point.</summary>
        double[] Harder()
        {
            double length = Math.Sqrt(Dot(Lesson.Trend, Lesson.Trend));
            return slope ?? Array.ConvertAll(Lesson.Trend, trend => length > 0 ? Times(Stride, trend) / length : 0);
        }

        /// <summary>A mix of the two rungs, and beyond the ladder shifted further.</summary>
        Moments[] Goal(Position at, double[] harder)
        {
            var goal = new Moments[harder.Length];
            for (int gene = 0; gene < goal.Length; gene++)
            {
                Moments from = profiles[at.Easier][gene], mix = from.Plus(profiles[at.Harder][gene].Plus(from, -1), at.Share);
                double low = Math.Min(mix.Mean, bounds[gene].At(LowMargin)), high = Math.Max(mix.Mean, bounds[gene].At(HighMargin));
                goal[gene] = new Moments(Clamp(mix.Mean + Times(at.Beyond, harder[gene]), low, high), mix.Variance);
            }
            return goal;
        }

        (int Place, double[] Joiner) BestExchange(Moments[] goal, Moments[] surplus, double[][] candidates)
        {
            (int, double[]) best = default;
            double least = double.PositiveInfinity;
            for (int i = 0; i < Leavers; i++)
            {
                int leaver = luck.Below(Cast.Length);
                foreach (double[] candidate in candidates)
                {
                    double miss = 0;
                    for (int gene = 0; gene < goal.Length; gene++)
                    {
                        Moments left = surplus[gene].Exchanged(goal[gene], Cast[leaver].Genes[gene], candidate[gene]);
                        miss += Times(left.Mean, left.Mean) + Times(Times(SpreadWeight, left.Variance), left.Variance);
                    }
                    if (miss < least) (least, best) = (miss, (leaver, candidate));
                }
            }
            return best;
        }

        /// <summary>Single-point crossover and reset mutation.</summary>
        double[] Child(bool high)
        {
            double[] genes = (double[])Parent(high).Clone(), mate = Parent(high);
            if (free.Length > 1 && luck.Chance(PoolData.CrossoverRate))
            {
                int cut = free[1 + luck.Below(free.Length - 1)];
                Array.Copy(mate, cut, genes, cut, genes.Length - cut);
            }
            if (free.Length > 0 && luck.Chance(PoolData.MutationRate))
            {
                int gene = luck.Pick(free);
                genes[gene] = bounds[gene].Draw(luck);
            }
            return genes;
        }

        /// <summary>The higher scorer of two, or the lower.</summary>
        double[] Parent(bool high)
        {
            Member a = luck.Pick(Cast), b = luck.Pick(Cast);
            return (b.Expected > a.Expected) == high ? b.Genes : a.Genes;
        }

        /// <summary>One from a nearby rung, which keeps breeding from using up the variety.</summary>
        double[] Newcomer(Position at) => luck.Pick(rungs[luck.Chance(at.Share) ? at.Harder : at.Easier]);
    }
}
