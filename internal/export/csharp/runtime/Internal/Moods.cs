namespace Genie.Internal
{
    using System;
    using static Exact;

    /// <summary>One NPC's emotions as they move. The steps and their order are the lab's.</summary>
    sealed class Moods
    {
        const double Ln2 = 0.6931471805599453, Settled = 1e-6;

        readonly double[] pending = new double[NpcCatalog.Emotions.Count], lastSensed = new double[MoodData.Pushes.Length];
        double lastTime;

        /// <summary>Unlike any other genome it changes, so it is never handed out.</summary>
        public NpcGenome Levels { get; } = new NpcGenome(new double[NpcCatalog.Emotions.Count]);
        public bool HasDecided { get; private set; }

        public void Reset()
        {
            HasDecided = false;
            Array.Clear(pending, 0, pending.Length);
        }

        public void Notice(NpcEvent npcEvent, double amount)
        {
            foreach (var push in MoodData.Pushes)
            {
                if (push.Sign == 0 && push.Index == (int)npcEvent) pending[push.Emotion] += Times(push.Amount, amount);
            }
        }

        public void Move(NpcGenome genome, NpcSenses senses, double time)
        {
            double[] rest = genome.Genes, levels = Levels.Genes;
            if (!HasDecided) rest.CopyTo(levels, 0);
            Watch(senses.Values);
            double left = Left(time - lastTime), reactivity = MoodData.Reactivity(genome);
            for (int i = 0; i < levels.Length; i++)
            {
                double away = Times(levels[i] - rest[i], left) + Times(reactivity, pending[i]);
                if (!(Math.Abs(away) >= Settled)) away = 0;
                (levels[i], pending[i]) = (Clamp(rest[i] + away, 0, 1), 0);
            }
            (lastTime, HasDecided) = (time, true);
        }

        void Watch(double[] senses)
        {
            for (int i = 0; i < lastSensed.Length; i++)
            {
                var push = MoodData.Pushes[i];
                if (push.Sign == 0) continue;
                double change = push.Sign * (senses[push.Index] - lastSensed[i]);
                if (HasDecided && change > 0) pending[push.Emotion] += Times(push.Amount, change);
                lastSensed[i] = senses[push.Index];
            }
        }

        /// <summary>Nearly 2 to the power of -seconds / fade. It is a series, because Math.Exp differs between CPUs.</summary>
        static double Left(double seconds)
        {
            if (!(seconds > 0)) return 1;
            double x = Times(seconds, Ln2) / MoodData.Fade;
            return 6 / (6 + Times(x, 6 + Times(x, 3 + x)));
        }
    }
}
