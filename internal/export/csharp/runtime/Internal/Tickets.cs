namespace Genie.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The NPCs that await a report.</summary>
    sealed class Tickets
    {
        /// <summary>How many spawns back a report is taken. It bounds the memory of a game that never sends some.</summary>
        public const ulong Remembered = 1 << 16;

        readonly Dictionary<ulong, Member> waiting = new Dictionary<ulong, Member>();

        public ulong Spawned;

        public ulong Issue(Member member)
        {
            if (++Spawned > Remembered) waiting.Remove(Spawned - Remembered);
            Keep(Spawned, member);
            return Spawned;
        }

        public void Keep(ulong id, Member member) => waiting[id] = member;

        /// <summary>Returns null for an NPC that is not awaited.</summary>
        public Member Redeem(ulong id) => waiting.TryGetValue(id, out Member member) && waiting.Remove(id) ? member : null;

        public IEnumerable<KeyValuePair<ulong, Member>> OldestFirst => waiting.OrderBy(ticket => ticket.Key);
    }
}
