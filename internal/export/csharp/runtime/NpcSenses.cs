namespace Genie
{
    /// <summary>What an NPC perceives at one moment. Keep one and fill it anew for each decision.</summary>
    public sealed class NpcSenses
    {
        /// <summary>In the order of <see cref="NpcSense"/>.</summary>
        public double[] Values { get; } = new double[NpcCatalog.Senses.Count];

        public double this[NpcSense sense]
        {
            get => Values[(int)sense];
            set => Values[(int)sense] = value;
        }
    }
}
