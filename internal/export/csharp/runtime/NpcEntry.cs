namespace Genie
{
    /// <summary>Describes a class, an emotion, a sense, an action or an event.</summary>
    public sealed class NpcEntry
    {
        /// <summary>The lab's spelling.</summary>
        public string Name { get; }
        public string About { get; }
        public string Unit { get; }
        /// <summary>The ends of its range, if that is known.</summary>
        public double? Min { get; }
        public double? Max { get; }
        /// <summary>How many game seconds an action runs before the next decision; 0 if that is not known.</summary>
        public double Duration { get; }

        public NpcEntry(string name, string about = "", string unit = "", double? min = null, double? max = null, double duration = 0)
        {
            (Name, About, Unit, Min, Max, Duration) = (name, about, unit, min, max, duration);
        }

        public static implicit operator NpcEntry(string name) => new NpcEntry(name);
    }
}
