namespace Moody
{
    using System;
    using System.IO;
    using Internal;

    // Checks of an export with moods.
    static class MoodChecks
    {
        static string ReplayLives() => VectorCheck.Run(File.ReadAllText("lives.json"));

        static string Drive()
        {
            var genome = new NpcGenome(0, 0, 0.25, 0, 0, 0.5);
            var driver = new NpcDriver(new NpcMind(NpcClass.Soldier, genome, 1), new CountingBody());
            long allocated = 0;
            for (int life = 0; life < 2; life++) // the first loads the types
            {
                long before = Program.Allocated();
                driver.Reset(genome, 1);
                driver.Mind.Notice(NpcEvent.Hit, 10);
                for (int frame = 0; frame <= 4 * 60; frame++) driver.Update(1 / 60.0);
                allocated = Program.Allocated() - before;
            }
            return $"bold is {Math.Round(100 * driver.Mind.Level(NpcEmotion.Bold))}%, and {allocated} bytes were allocated";
        }
    }
}
