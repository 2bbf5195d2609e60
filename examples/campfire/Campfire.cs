using System;
using System.Linq;
using Genie;

// Wolves beset a camper until dawn. The lab decides for each wolf, and breeds those that score best.
static class Campfire
{
    enum Move { Bite, Circle, Flee } // in the order of the spec's actions

    const int NightSeconds = 15;
    const double BurnByTorch = 0.6, CutByKnife = 0.08;

    static void Main()
    {
        var lab = new LabClient(new LabSpec("campfire")
        {
            DecisionsPerSecond = 1,
            Classes = { ("wolf", 3) },
            Emotions = { new NpcEntry("afraid", "leaves when hurt"), new NpcEntry("wary", "keeps away from the torch") },
            Senses = { new NpcEntry("health", "its own", "share", 0, 1), new NpcEntry("torch", "the torch points at it", "flag", 0, 1) },
            Actions = { "bite", "circle", "flee" },
            Events = { "bite", "death" },
            Rules = { (new NpcEntry("camper.health", unit: "bites", min: 1, max: 100), 30) },
        });
        while (lab.WaitForEpisode() is LabEpisode night)
        {
            Play(lab, night);
            lab.Finish(night);
        }
    }

    static void Play(LabClient lab, LabEpisode night)
    {
        var luck = new Random(night.Seed);
        var pack = night.Npcs.ToList();
        double[] health = pack.Select(_ => 1.0).ToArray();
        double camper = night.Rule("camper.health", 30);
        for (int second = 0; second < NightSeconds && pack.Count > 0; second++)
        {
            int lit = luck.Next(health.Length);
            foreach (LabNpc wolf in pack.ToArray())
            {
                wolf.Lifespan++;
                var move = (Move)lab.Decide(wolf, new[] { health[wolf.Place], wolf.Place == lit ? 1 : 0 });
                if (move == Move.Bite)
                {
                    camper--;
                    wolf.AddEvent("bite");
                    if (luck.NextDouble() < night.PlayerSkill) health[wolf.Place] -= wolf.Place == lit ? BurnByTorch : CutByKnife;
                }
                if (health[wolf.Place] <= 0) wolf.AddEvent("death");
                if (health[wolf.Place] <= 0 || move == Move.Flee) pack.Remove(wolf);
            }
        }
        night.PlayerWon = camper > 0;
    }
}
