namespace Genie
{
    using System;
    using System.Linq;
    using Internal;

    /// <summary>A genome on loan to the game.</summary>
    public readonly struct NpcSpawn
    {
        /// <summary>Report the NPC by this. It is never 0.</summary>
        public ulong Id { get; }
        public NpcGenome Genome { get; }

        internal NpcSpawn(ulong id, NpcGenome genome) => (Id, Genome) = (id, genome);
    }

    /// <summary>
    /// Supplies a running game with genomes, and breeds them so that the player wins as often as asked.
    /// Any thread may use it.
    /// </summary>
    public sealed class NpcPool
    {
        readonly PoolState state;

        /// <summary>Scores the lives given to <see cref="Report(ulong, NpcLife)"/>. It is not saved.</summary>
        public NpcFitness Fitness { get; set; } = NpcScoring.Score;

        /// <summary>Starts at the exported casts nearest the target or, if there are none, from random genomes.</summary>
        public NpcPool(NpcPoolOptions options = null) : this(PoolState.Start(Ladder.Exported(), options)) { }

        NpcPool(PoolState state) => this.state = state;

        /// <summary>Starts from random genomes, within the experiment's bounds.</summary>
        public static NpcPool FromRandomGenomes(NpcPoolOptions options = null) => new NpcPool(PoolState.Start(Ladder.WithoutRungs(), options));

        /// <summary>Goes on exactly as the saved pool would have, whether C# or Go saved it.</summary>
        /// <exception cref="FormatException">The text is damaged, or is for other classes or emotions.</exception>
        public static NpcPool Restore(string saved) => new NpcPool(SavedPool.Read(saved));

        /// <summary>The whole state as JSON, with the NPCs that are still out and the casts that it started from.</summary>
        public string Save()
        {
            lock (state) return SavedPool.Write(state);
        }

        /// <summary>Lends a genome of the class's cast.</summary>
        public NpcSpawn Spawn(NpcClass npcClass)
        {
            lock (state)
            {
                Member chosen = state.Luck.Pick(state.Troupes[(int)npcClass].Cast);
                return new NpcSpawn(state.Tickets.Issue(chosen), new NpcGenome(chosen.Genes));
            }
        }

        /// <summary>Reports an NPC that is gone, scored by <see cref="Fitness"/>.</summary>
        public bool Report(ulong id, NpcLife life) => Report(id, Fitness(life));

        /// <summary>Takes the score of an NPC that is gone. Do not report one that the player never met.</summary>
        /// <returns>False for an NPC that was reported already or is 65,536 spawns old, and for a score that is not finite.</returns>
        public bool Report(ulong id, double score)
        {
            if (!(Math.Abs(score) <= Member.MaxScore)) return false;
            lock (state)
            {
                Member member = state.Tickets.Redeem(id);
                member?.Earn(score);
                return member != null;
            }
        }

        /// <summary>Takes how the player did: 1 for a win, 0 for a loss, or between for a close call. The cast changes only here.</summary>
        public void EndEncounter(double result)
        {
            if (!(result >= 0 && result <= 1)) throw new ArgumentOutOfRangeException(nameof(result), result, "An encounter's result must be from 0 to 1.");
            lock (state) state.EndEncounter(result);
        }

        /// <summary>The target. After a change, the cast follows over the next encounters.</summary>
        public double WinRate
        {
            get { lock (state) return state.Steering.Options.WinRate; }
            set { lock (state) state.Steering.Aim(value); }
        }

        public int Encounters { get { lock (state) return state.Encounters; } }

        /// <summary>Rises by about 1 for each 24 points of win rate that the pool has taken from an even match.</summary>
        public double Difficulty { get { lock (state) return state.Steering.Difficulty; } }

        /// <summary>Whether the pool is about as hard or as easy as it can get.</summary>
        public bool AtLimit { get { lock (state) return state.Steering.AtLimit; } }

        /// <summary>The genomes that <see cref="Spawn"/> now chooses from.</summary>
        public NpcGenome[] Cast(NpcClass npcClass)
        {
            lock (state) return state.Troupes[(int)npcClass].Cast.Select(member => new NpcGenome(member.Genes)).ToArray();
        }
    }
}
