namespace Genie.Internal
{
    /// <summary>A genome of a pool's cast, with what it has earned. It outlives its place while an NPC that has it is out.</summary>
    sealed class Member
    {
        public const double MaxScore = 1e100;

        public readonly Troupe Troupe;
        public readonly double[] Genes;
        public int Lives;
        public double Score; // the mean

        public Member(Troupe troupe, double[] genes) => (Troupe, Genes) = (troupe, genes);

        public double Expected => Lives == 0 ? Troupe.Lesson.Mean : Score;

        public void Earn(double score)
        {
            Lives++;
            Score += (score - Score) / Lives;
            Troupe.Lesson.Learn(Genes, Troupe.Mean, score);
        }
    }
}
