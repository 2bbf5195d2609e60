namespace Genie
{
    using Internal;

    /// <summary>One NPC's use of its class's tree. It is for one thread at a time.</summary>
    public sealed class NpcMind
    {
        ulong state, decisions;

        public NpcClass Class { get; }
        public NpcGenome Genome { get; private set; }

        /// <summary>The seed decides what chance() draws. Give each NPC its own, or they share their luck.</summary>
        public NpcMind(NpcClass npcClass, NpcGenome genome, ulong seed)
        {
            Class = npcClass;
            Reset(genome, seed);
        }

        /// <summary>Makes this the mind of a new NPC of the same class, without allocating.</summary>
        public void Reset(NpcGenome genome, ulong seed)
        {
            (Genome, state, decisions) = (genome, SplitMix.Derive(seed), 0);
        }

        /// <summary>Chooses an action, without allocating.</summary>
        public NpcAction Decide(NpcSenses senses) => Trees.Decide(Class, senses, Genome, new Luck(state, ++decisions));
    }
}
