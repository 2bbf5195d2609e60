namespace Genie.Internal
{
    /// <summary>The lab's generator, SplitMix64.</summary>
    sealed class SplitMix
    {
        const ulong Golden = 0x9e3779b97f4a7c15;

        public ulong State { get; private set; }

        public SplitMix(ulong state) => State = state;

        public static SplitMix Seeded(ulong seed) => new SplitMix(Derive(seed));

        public static ulong Derive(ulong seed) => Mix(unchecked(seed + Golden));

        /// <summary>The number in [0,1) at a position of a stream, without drawing those before it.</summary>
        public static double At(ulong state, ulong position) => Unit(Mix(unchecked(state + (position + 1) * Golden)));

        public ulong Next() => Mix(State = unchecked(State + Golden));

        public bool Chance(double probability) => Unit(Next()) < probability;

        /// <summary>A number in [0,count): the high word of a 128-bit product.</summary>
        public int Below(int count)
        {
            ulong word = Next(), factor = (ulong)count;
            return (int)(((word >> 32) * factor + ((word & uint.MaxValue) * factor >> 32)) >> 32);
        }

        public T Pick<T>(T[] items) => items[Below(items.Length)];

        public void Shuffle<T>(T[] items)
        {
            for (int i = items.Length - 1; i > 0; i--)
            {
                int j = Below(i + 1);
                (items[i], items[j]) = (items[j], items[i]);
            }
        }

        static ulong Mix(ulong z)
        {
            z = unchecked((z ^ (z >> 30)) * 0xbf58476d1ce4e5b9);
            z = unchecked((z ^ (z >> 27)) * 0x94d049bb133111eb);
            return z ^ (z >> 31);
        }

        static double Unit(ulong word) => (long)(word >> 11) / 9007199254740992.0;
    }
}
