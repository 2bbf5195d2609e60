package experiments_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A townWatch holds what a watcher of replays would notice. Each tally is of 0 or 1, so its mean is a share.
type townWatch struct {
	earlyNights  []float64 // by villager and night: it got up between midnight and 04:00, for whatever reason
	earlyLives   []float64 // by villager: it did so on any night
	nightWork    []float64 // by villager and night: it worked in those hours
	doorwaySleep []float64 // by sleep
	sharedTicks  []float64 // by tick: any two who are awake stand on one cell
	jitter       []float64 // by villager: it hopped between two cells for over 2 game seconds

	earlyOpenness, lateOpenness []float64 // of the early birds, who ever set off for work before 05:00, and of the rest
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func percent(tally []float64) float64 { return 100 * stats.Of(tally).Mean }

// A sighting is one villager in one frame.
type sighting struct {
	at              grid.Point
	hour            float64
	asleep, working bool
}

func watchTown(t *testing.T, e *config.Experiment, episodes int) *townWatch {
	text, err := e.Layout(0)
	if err != nil {
		t.Fatal(err)
	}
	level, err := grid.Parse("village.level", text)
	if err != nil {
		t.Fatal(err)
	}
	w, villagers, work := &townWatch{}, len(e.Stage.Roster), slices.Index(arenas.Names(e.Spec().Actions), "work_diligently")
	for episode := range uint64(episodes) {
		trial := eval.Trial{Seed: int32(episode) + 1, Genomes: e.Emotions.Random(villagers, episode+1)}
		lives, actions := make([][]sighting, villagers), make([]int, villagers)
		_, err := labtest.Observe(t, e, trial, eval.Observer{
			Action: func(slot int, _ *arenas.Situation, action int) { actions[slot] = action },
			Frame: func(f *arenas.Frame) {
				awake, isShared := map[arenas.Point]bool{}, false
				for slot, body := range f.Bodies {
					s := sighting{at: grid.Point{X: int(body.At.X), Y: int(body.At.Y)}, hour: f.Time + 6, asleep: strings.Contains(body.State, "asleep"), working: actions[slot] == work}
					lives[slot] = append(lives[slot], s)
					if !s.asleep {
						isShared, awake[body.At] = isShared || awake[body.At], true
					}
				}
				w.sharedTicks = append(w.sharedTicks, oneIf(isShared))
			},
		})
		if err != nil {
			t.Fatal(err)
		}
		for slot, life := range lives {
			w.addLife(life, trial.Genomes[slot], level)
		}
	}
	t.Logf("up between 00:00 and 04:00: %.1f%% of villagers' nights, and %.1f%% of villagers on either night; at work then: %.1f%% of nights", percent(w.earlyNights), percent(w.earlyLives), percent(w.nightWork))
	t.Logf("sleeps in a doorway %.2f%%; ticks with a shared cell %.2f%%; lives that jitter %.2f%%", percent(w.doorwaySleep), percent(w.sharedTicks), percent(w.jitter))
	t.Logf("early birds: %d of %d, with an openness of %.2f against %.2f", len(w.earlyOpenness), len(w.earlyLives), 2*stats.Of(w.earlyOpenness).Mean-1, 2*stats.Of(w.lateOpenness).Mean-1)
	return w
}

func (w *townWatch) addLife(life []sighting, genes genome.Genome, level *grid.Level) {
	var early, worked [2]bool // by night
	isEarlyBird := false
	for i := 1; i < len(life); i++ {
		before, now := life[i-1], life[i]
		day := int(now.hour / 24)
		clock := now.hour - float64(24*day)
		isEarlyBird = isEarlyBird || now.working && clock < 5
		if clock < 4 {
			early[day-1] = early[day-1] || before.asleep && !now.asleep
			worked[day-1] = worked[day-1] || now.working
		}
		if now.asleep && !before.asleep {
			isWall := func(x, y int) bool { return level.At(grid.Point{X: now.at.X + x, Y: now.at.Y + y}) == grid.Wall }
			w.doorwaySleep = append(w.doorwaySleep, oneIf(isWall(-1, 0) && isWall(1, 0) || isWall(0, -1) && isWall(0, 1)))
		}
	}
	w.earlyNights = append(w.earlyNights, oneIf(early[0]), oneIf(early[1]))
	w.nightWork = append(w.nightWork, oneIf(worked[0]), oneIf(worked[1]))
	w.earlyLives = append(w.earlyLives, oneIf(early[0] || early[1]))
	w.jitter = append(w.jitter, oneIf(jitters(life)))
	if isEarlyBird {
		w.earlyOpenness = append(w.earlyOpenness, genes[0])
	} else {
		w.lateOpenness = append(w.lateOpenness, genes[0])
	}
}

// jitters reports whether a life has over 20 ticks of steps back to the cell before, with no rest of over 10.
func jitters(life []sighting) bool {
	var cameFrom grid.Point
	began, moved := 0, 0
	for i := 1; i < len(life); i++ {
		if life[i].at == life[i-1].at {
			continue
		}
		if life[i].at != cameFrom || i-moved > 10 {
			began = i
		}
		if i-began > 20 {
			return true
		}
		cameFrom, moved = life[i-1].at, i
	}
	return false
}

func TestOnlyTheBareTownSleepsThroughTheNightIndoors(t *testing.T) {
	t.Parallel()
	released, latest := watchTown(t, labtest.Load(t, labtest.Released(t, "town")), 5), watchTown(t, labtest.Load(t, "town"), 5)
	if !(percent(released.earlyLives) > 50 && percent(released.doorwaySleep) > 0 && percent(released.sharedTicks) > 5) {
		t.Error("a file that names the town no longer plays as released")
	}
	if !(percent(latest.earlyLives) < 25 && percent(latest.doorwaySleep) < 1 && percent(latest.sharedTicks) < 2) {
		t.Error("the preset's villagers get up at night, sleep in doorways or stand on one another")
	}
}

func TestJitterIsToldFromWalking(t *testing.T) {
	var hopping, walking []sighting
	for tick := range 30 {
		hopping, walking = append(hopping, sighting{at: grid.Point{X: tick / 2 % 2}}), append(walking, sighting{at: grid.Point{X: tick}})
	}
	if !jitters(hopping) || jitters(hopping[:15]) || jitters(walking) {
		t.Error("only a long spell of hopping is jitter")
	}
}
