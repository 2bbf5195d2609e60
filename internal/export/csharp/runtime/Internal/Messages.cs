namespace Genie.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The messages that a game sends to the lab, and the rules in those that it gets.</summary>
    static class Messages
    {
        public static JsonObject Spec(LabSpec spec) => new JsonObject
        {
            ["type"] = "spec",
            ["name"] = spec.Name,
            ["version"] = spec.Version,
            ["deterministic"] = spec.Deterministic,
            ["player"] = spec.HasPlayer,
            ["decisions_per_second"] = Positive(spec.DecisionsPerSecond),
            ["classes"] = spec.Classes.Select(item => Entry(item.Class).With("count", item.Count)),
            ["emotions"] = spec.Emotions.Select(Entry),
            ["senses"] = spec.Senses.Select(Entry),
            ["actions"] = spec.Actions.Select(Entry),
            ["events"] = spec.Events.Select(Entry),
            ["styles"] = spec.Styles.Select(Entry),
            ["rules"] = spec.Rules.Select(item => Entry(item.Rule).With("default", item.Default)),
        };

        static JsonObject Entry(NpcEntry entry) => new JsonObject
        {
            ["name"] = entry.Name,
            ["about"] = string.IsNullOrEmpty(entry.About) ? null : entry.About,
            ["unit"] = string.IsNullOrEmpty(entry.Unit) ? null : entry.Unit,
            ["range"] = entry.Min == null && entry.Max == null ? null : new JsonObject { ["min"] = entry.Min, ["max"] = entry.Max },
            ["duration"] = Positive(entry.Duration),
        };

        static double? Positive(double value) => value > 0 ? value : (double?)null;

        public static JsonObject Decide(LabSpec spec, LabNpc npc, IReadOnlyList<double> senses)
        {
            if (senses.Count != spec.Senses.Count) throw new ArgumentException($"The spec has {spec.Senses.Count} senses, not {senses.Count}.", nameof(senses));
            var named = new JsonObject();
            for (int i = 0; i < senses.Count; i++) named[spec.Senses[i].Name] = senses[i];
            return new JsonObject { ["type"] = "decide", ["npc"] = npc.Place, ["senses"] = named };
        }

        public static JsonObject Result(LabEpisode episode) => new JsonObject
        {
            ["type"] = "result",
            ["seed"] = episode.Seed,
            ["player_won"] = episode.PlayerWon,
            ["timed_out"] = episode.TimedOut,
            ["seconds"] = episode.Seconds,
            ["npcs"] = episode.Npcs.Select(npc =>
                new JsonObject { ["reached"] = npc.Reached, ["lifespan"] = npc.Lifespan, ["events"] = npc.Events, ["actions"] = npc.Actions }),
        };

        public static JsonObject Error(string message) => new JsonObject { ["type"] = "error", ["message"] = message };

        /// <summary>Finds a dotted name as one key, or as a path through groups.</summary>
        public static JsonValue Rule(JsonValue rules, string name)
        {
            int dot = name.IndexOf('.');
            if (!(rules.Raw is JsonObject)) return default;
            return dot < 0 || !rules[name].IsMissing ? rules[name] : Rule(rules[name.Substring(0, dot)], name.Substring(dot + 1));
        }
    }
}
