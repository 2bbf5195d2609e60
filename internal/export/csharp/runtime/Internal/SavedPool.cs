namespace Genie.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;

    /// <summary>A pool as the JSON that genome.Pool saves in Go.</summary>
    static class SavedPool
    {
        const int Format = 1;
        const double Wildest = 2 * Member.MaxScore;

        public static string Write(PoolState pool)
        {
            NpcPoolOptions options = pool.Steering.Options;
            ILookup<Member, ulong> ages = pool.Tickets.OldestFirst.ToLookup(ticket => ticket.Value, ticket => pool.Tickets.Spawned - ticket.Key);
            return JsonWriter.Write(new JsonObject
            {
                ["format"] = Format,
                ["options"] = new JsonObject
                {
                    ["win_rate"] = options.WinRate, ["size"] = options.Size, ["pace"] = options.Pace, ["turnover"] = options.Turnover, ["seed"] = Word(options.Seed),
                },
                ["generator"] = Word(pool.Luck.State),
                ["spawned"] = Word(pool.Tickets.Spawned),
                ["encounters"] = pool.Encounters,
                ["lean"] = pool.Steering.Lean,
                ["form"] = pool.Steering.Form,
                ["classes"] = SavedLadder.ByClass(npcClass => WriteTroupe(pool.Troupes[npcClass], ages)),
                ["ladder"] = SavedLadder.Write(pool.Ladder),
            });
        }

        // Whole numbers of 64 bits are strings, since many JSON readers keep only 53.
        static string Word(ulong value) => value.ToString(CultureInfo.InvariantCulture);

        // The members are the cast, and then those who have left it but still have NPCs out.
        static JsonObject WriteTroupe(Troupe troupe, ILookup<Member, ulong> ages)
        {
            Lesson lesson = troupe.Lesson;
            IEnumerable<Member> members = troupe.Cast.Union(ages.Select(npcs => npcs.Key).Where(member => member.Troupe == troupe));
            return new JsonObject
            {
                ["lesson"] = new JsonObject { ["reports"] = lesson.Reports, ["mean"] = lesson.Mean, ["spread"] = lesson.Spread, ["trend"] = lesson.Trend },
                ["members"] = members.Select(member => new JsonObject
                {
                    ["genome"] = member.Genes, ["lives"] = member.Lives, ["score"] = member.Score, ["ages"] = ages.Contains(member) ? ages[member] : null,
                }),
            };
        }

        public static PoolState Read(string json)
        {
            JsonValue saved = JsonReader.Read(json, "pool");
            if (saved["format"].Whole != Format) throw saved["format"].Wrong($"{Format}, the format that this export reads");
            var pool = new PoolState(SavedLadder.Read(saved["ladder"]), ReadOptions(saved["options"]), new SplitMix(saved["generator"].Word));
            (pool.Tickets.Spawned, pool.Encounters) = (saved["spawned"].Word, saved["encounters"].Whole);
            (pool.Steering.Lean, pool.Steering.Form) = (saved["lean"].Number, Exact.Clamp(saved["form"].Number, -1, 1));
            JsonValue[] troupes = SavedLadder.ByClass(saved["classes"], troupe => troupe);
            for (int i = 0; i < troupes.Length; i++) ReadTroupe(troupes[i], pool.Troupes[i], pool);
            return pool;
        }

        public static NpcPoolOptions ReadOptions(JsonValue saved)
        {
            var options = new NpcPoolOptions
            {
                WinRate = saved["win_rate"].Number, Size = saved["size"].Whole, Pace = saved["pace"].Number, Turnover = saved["turnover"].Number, Seed = saved["seed"].Word,
            };
            try
            {
                return options.CheckedCopy();
            }
            catch (ArgumentException fault)
            {
                throw new FormatException($"{saved.Path}: {fault.Message}", fault);
            }
        }

        static void ReadTroupe(JsonValue saved, Troupe troupe, PoolState pool)
        {
            troupe.Lesson = ReadLesson(saved["lesson"]);
            Member[] members = Array.ConvertAll(saved["members"].Items, member => ReadMember(member, troupe, pool.Tickets));
            int size = pool.Steering.Options.Size;
            if (members.Length < size) throw saved["members"].Wrong($"enough to fill a cast of {size}");
            troupe.Seat(members.Take(size).ToArray());
        }

        static Lesson ReadLesson(JsonValue saved)
        {
            double[] trend = Array.ConvertAll(saved["trend"].Items, Score);
            if (trend.Length != NpcCatalog.Emotions.Count) throw saved["trend"].Wrong("a number for each emotion");
            return new Lesson { Reports = saved["reports"].Whole, Mean = Score(saved["mean"]), Spread = Score(saved["spread"]), Trend = trend };
        }

        static Member ReadMember(JsonValue saved, Troupe troupe, Tickets tickets)
        {
            var member = new Member(troupe, SavedLadder.ReadGenome(saved["genome"])) { Lives = saved["lives"].Whole, Score = Score(saved["score"]) };
            foreach (JsonValue age in saved["ages"].IsMissing ? new JsonValue[0] : saved["ages"].Items)
            {
                if ((ulong)age.Whole >= Math.Min(tickets.Spawned, Tickets.Remembered)) throw age.Wrong("the age of an NPC that is out");
                tickets.Keep(tickets.Spawned - (ulong)age.Whole, member);
            }
            return member;
        }

        static double Score(JsonValue saved) => saved.Within(-Wildest, Wildest);
    }
}
