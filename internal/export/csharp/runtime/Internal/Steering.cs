namespace Genie.Internal
{
    using System;
    using static Exact;

    /// <summary>A difficulty as a place on the ladder.</summary>
    struct Position
    {
        public int Easier, Harder; // the rungs on either side
        public double Share;       // of the way from the one to the other
        public double Beyond;      // how far above the hardest rung, or if negative below the easiest
        public bool High;          // it is above the middle of the ladder
    }

    /// <summary>Turns the player's results into the difficulty that a pool should have.</summary>
    sealed class Steering
    {
        const double Reach = 1.5, LoneReach = 2.25; // from the ladder's middle
        const double FormMemory = 20;               // encounters
        const double NearLimit = 0.25;

        readonly Ladder ladder;
        readonly double least, most;

        public NpcPoolOptions Options { get; private set; }
        public double Lean; // the difficulty that this player needs, over that which the ladder's does
        public double Form; // the recent results, less the target

        public Steering(Ladder ladder, NpcPoolOptions options)
        {
            (this.ladder, Options) = (ladder, options);
            double middle = (ladder.Easiest + ladder.Hardest) / 2;
            least = ladder.IsLone ? middle - LoneReach : Math.Min(ladder.Easiest, middle - Reach);
            most = ladder.IsLone ? middle + LoneReach : Math.Max(ladder.Hardest, middle + Reach);
        }

        double Base => Clamp(-LogOdds(Options.WinRate), least, most);

        public double Difficulty => Clamp(Base + Lean, least, most);

        public bool AtLimit => Difficulty < least + NearLimit || Difficulty > most - NearLimit;

        public void Aim(double winRate)
        {
            NpcPoolOptions changed = Options.CheckedCopy();
            changed.WinRate = winRate;
            Options = changed.CheckedCopy();
        }

        /// <summary>Moves by a result's distance from the target, and hurries when the player's form is further off than luck would put it.</summary>
        public void Follow(double result)
        {
            double miss = result - Options.WinRate;
            double variance = Math.Max(Times(Options.WinRate, 1 - Options.WinRate), 0.16);
            Form += (miss - Form) / FormMemory;
            double surprise = Times(Times(Form, Form), 2 * FormMemory - 1) / variance;
            double hurry = 1 + Math.Min(surprise, 8) / 2;
            Lean = Clamp(Difficulty + Times(Times(Options.Pace, hurry), miss) / variance, least, most) - Base;
        }

        public Position Locate()
        {
            double difficulty = Difficulty, on = Clamp(difficulty, ladder.Easiest, ladder.Hardest);
            var at = new Position { Beyond = difficulty - on, High = 2 * difficulty >= ladder.Easiest + ladder.Hardest };
            while (ladder.Rungs[at.Harder].Difficulty < on) at.Harder++;
            if (at.Harder > 0)
            {
                at.Easier = at.Harder - 1;
                double from = ladder.Rungs[at.Easier].Difficulty, to = ladder.Rungs[at.Harder].Difficulty;
                at.Share = (on - from) / (to - from);
            }
            return at;
        }
    }
}
