namespace Genie.Internal
{
    /// <summary>The draws of one decision. Each chance() has its own, whatever path leads to it.</summary>
    readonly struct Luck
    {
        readonly ulong state, decision;

        public Luck(ulong state, ulong decision) => (this.state, this.decision) = (state, decision);

        public bool Chance(ulong draw, ulong drawsInTree, double probability) =>
            SplitMix.At(state, unchecked(decision * drawsInTree + draw)) < probability;
    }
}
