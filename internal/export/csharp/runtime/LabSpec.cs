namespace Genie
{
    using System;
    using System.Collections.Generic;

    /// <summary>What a game tells the lab about itself. A string will do for an entry that has only a name.</summary>
    public sealed class LabSpec
    {
        public string Name { get; }
        /// <summary>Change it when the game changes, so that the lab does not mix results.</summary>
        public string Version { get; set; }
        /// <summary>False if the same seed may play differently, as with most engine physics.</summary>
        public bool Deterministic { get; set; } = true;
        public bool HasPlayer { get; set; } = true;
        public double DecisionsPerSecond { get; set; }
        /// <summary>Each class, with how many of it an episode has.</summary>
        public List<(NpcEntry Class, int Count)> Classes { get; } = new List<(NpcEntry, int)>();
        public List<NpcEntry> Emotions { get; } = new List<NpcEntry>();
        public List<NpcEntry> Senses { get; } = new List<NpcEntry>();
        public List<NpcEntry> Actions { get; } = new List<NpcEntry>();
        public List<NpcEntry> Events { get; } = new List<NpcEntry>();
        /// <summary>The styles of the scripted player.</summary>
        public List<NpcEntry> Styles { get; } = new List<NpcEntry>();
        /// <summary>The balance numbers that an experiment may change.</summary>
        public List<(NpcEntry Rule, double Default)> Rules { get; } = new List<(NpcEntry, double)>();

        public LabSpec(string name) => Name = name;

        /// <summary>Describes a game with this export's names, in the order of their enums, and so many NPCs of each class.</summary>
        public static LabSpec FromCatalog(string name, Func<NpcClass, int> count)
        {
            var spec = new LabSpec(name) { DecisionsPerSecond = NpcCatalog.DecisionsPerSecond };
            for (int i = 0; i < NpcCatalog.Classes.Count; i++) spec.Classes.Add((NpcCatalog.Classes[i], count((NpcClass)i)));
            spec.Emotions.AddRange(NpcCatalog.Emotions);
            spec.Senses.AddRange(NpcCatalog.Senses);
            spec.Actions.AddRange(NpcCatalog.Actions);
            spec.Events.AddRange(NpcCatalog.Events);
            return spec;
        }
    }
}
