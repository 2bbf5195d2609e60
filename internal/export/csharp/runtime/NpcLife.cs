namespace Genie
{
    /// <summary>What one NPC did, as the game adds it up.</summary>
    public sealed class NpcLife
    {
        readonly double[] events = new double[NpcCatalog.Events.Count];

        public NpcClass Class { get; }
        /// <summary>Game seconds since it and the player met.</summary>
        public double Lifespan { get; set; }

        public NpcLife(NpcClass npcClass) => Class = npcClass;

        /// <summary>The amount of an event, as in <c>life[someEvent] += 1</c>.</summary>
        public double this[NpcEvent npcEvent]
        {
            get => events[(int)npcEvent];
            set => events[(int)npcEvent] = value;
        }
    }
}
