package experiments_test

import (
	"bytes"
	"flag"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/arenatest"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Every arena in the list of games gets these tests.

func eachArenaWithAPlayer(t *testing.T, test func(t *testing.T, name string)) {
	labtest.EachArena(t, func(t *testing.T, name string) {
		if labtest.Load(t, name).Spec().HasPlayer() {
			test(t, name)
		}
	})
}

func TestConformance(t *testing.T) {
	labtest.EachArena(t, func(t *testing.T, name string) {
		e := labtest.Load(t, name)
		if err := arenatest.Check(e.Arena, e.Setup()); err != nil {
			t.Error(err)
		}
	})
}

func TestCastsSpanEasyToHard(t *testing.T) {
	type pins = map[string]float64
	casts := map[string][2]pins{
		"fps":       {{"afraid": 0.8, "angry": 0.9, "bold": 0.3, "yielding": 0}, {"afraid": 0, "angry": 0, "bold": 0, "yielding": 1}},
		"stealth":   {{"bold": 1, "forgetful": 0, "paranoid": 1}, {"bold": 0, "forgetful": 1, "paranoid": 0}},
		"rpg":       {{"cautious": 0.5, "panicked": 0, "self_assured": 1}, {"considerate": 0, "panicked": 1}},
		"roguelike": {{"angry": 1, "coward": 0, "greedy": 1}, {"angry": 0, "greedy": 0}},
	}
	eachArenaWithAPlayer(t, func(t *testing.T, name string) {
		e := labtest.Load(t, name)
		hard := labtest.Play(t, e, measure.PlayOptions{Episodes: 500, Pin: casts[name][0], SkipVariety: true}).Metrics["player_win_rate"]
		easy := labtest.Play(t, e, measure.PlayOptions{Episodes: 200, Pin: casts[name][1], SkipVariety: true}).Metrics["player_win_rate"]
		if !(hard <= 0.25 && easy >= 0.75) {
			t.Errorf("the player wins %v against the hard cast, and %v against the easy one", hard, easy)
		}
	})
}

func TestTheRPGScoresByTableII(t *testing.T) {
	e := labtest.Load(t, "rpg")
	score := func(lifespan float64, event string) float64 {
		life := fitness.Life{Lifespan: lifespan, Events: map[string]float64{}}
		for _, name := range arenas.Names(e.Spec().Events) {
			life.Events[name] = 0
		}
		life.Events[event]++
		got, err := e.Scoring.Score(life)
		if err != nil || got.Barred {
			t.Fatal(got, err)
		}
		return got.Points
	}
	rows := map[string]float64{"kill_player": 2, "cure_ally": 1, "basic_damage": 1, "ability_damage": 1, "recover_life": 1}
	for _, event := range arenas.Names(e.Spec().Events) {
		if got := score(6, event); got != rows[event] {
			t.Errorf("%s scores %v, want %v", event, got, rows[event])
		}
	}
	// Lifespans come in tenths of a second.
	for ticks, want := range map[int]float64{0: -2, 29: -2, 30: -1, 49: -1, 50: 0, 70: 0, 71: 1, 6000: 1} {
		if got := score(float64(ticks)/10, "none"); got != want {
			t.Errorf("%d ticks of combat score %v, want %v", ticks, got, want)
		}
	}
}

var update = flag.Bool("update", false, "rewrite testdata/golden")

// A change that moves any seeded result must show here, and be meant.
func TestGoldenResults(t *testing.T) {
	labtest.EachArena(t, func(t *testing.T, name string) {
		dir, _ := labtest.Evolve(t, labtest.LoadSmall(t, name, "generations=1"), 0)
		got := testenv.Read(t, dir, store.GenerationsFile)
		if *update {
			labtest.WriteFile(t, "testdata/golden", name+".csv", string(got))
		}
		if want := testenv.Read(t, "testdata/golden", name+".csv"); !bytes.Equal(got, want) {
			t.Errorf("got\n%swant (-update accepts the change)\n%s", got, want)
		}
	})
}
