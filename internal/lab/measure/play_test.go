package measure_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

func TestGenesReachTheArenaOnlyThroughDecisions(t *testing.T) {
	playAt := func(tree string, strength float64) result.Figures {
		pins := map[string]float64{}
		for _, name := range genome.FPS().Names() {
			pins[name] = strength
		}
		f := labtest.Play(t, labtest.Load(t, "fps", "classes.soldier.tree="+labtest.WriteFile(t, t.TempDir(), "t.yaml", tree)), measure.PlayOptions{Episodes: 60, Pin: pins})
		for name := range pins {
			delete(f.Metrics, "soldier."+name+"_mean")
		}
		return f
	}
	const blind = "[{if: health < 0.5, then: take_cover}, {if: chance(0.1), then: flank}, attack]"
	if low, high := playAt(blind, 0), playAt(blind, 1); !reflect.DeepEqual(low, high) || low.Metrics["variety"] != 0 {
		t.Errorf("a tree that reads no emotion played\n%+v\n%+v", low, high)
	}
	feeling := strings.Replace(blind, "0.5", "afraid", 1)
	if reflect.DeepEqual(playAt(feeling, 0), playAt(feeling, 1)) {
		t.Error("a tree that reads an emotion played the same")
	}
}

func TestTimeOutsAreNeitherWinsNorLosses(t *testing.T) {
	m := labtest.Play(t, labtest.Load(t, "fps", "rules.time_limit=90"), measure.PlayOptions{Episodes: 200}).Metrics
	won, lost, timedOut := m["player_win_rate"], m["player_loss_rate"], m["timeout_rate"]
	if min(won, lost, timedOut) == 0 || !testenv.Near(won+lost+timedOut, 1, 1e-9) {
		t.Errorf("won %v, lost %v, timed out %v", won, lost, timedOut)
	}
}

func TestLevelsAreTakenInTurn(t *testing.T) {
	level := labtest.WriteFile(t, t.TempDir(), "l", "any")
	var played [3]int
	e := labtest.LoadGauge(t, func(episode *arenas.Episode, _ *arenas.Result) error {
		played[episode.Level]++
		return nil
	}, "map=["+strings.Repeat(document.QuoteJSON(level)+",", 3)+"]")
	labtest.Play(t, e, measure.PlayOptions{Options: result.Options{Workers: 1}, Episodes: 90 - e.SampleEpisodes()})
	if slices.Min(played[:]) < 29 {
		t.Errorf("episodes by level: %v", played)
	}
}

func TestAPinMayHoldOneClassOnly(t *testing.T) {
	e := labtest.Load(t, "rpg")
	m := labtest.Play(t, e, measure.PlayOptions{Episodes: 1, SkipVariety: true, Pin: map[string]float64{"shy": 0, "Healer.shy": 1}}).Metrics
	if m["healer.shy_mean"] != 1 || m["mage.shy_mean"] != 0 {
		t.Errorf("got %v", m)
	}
	if _, err := measure.Play(t.Context(), e, measure.PlayOptions{Pin: map[string]float64{"heeler.shy": 1}}); !errors.Is(err, input.ErrBad) {
		t.Errorf("an unknown class: %v", err)
	}
}

func TestCollectingBranchesAllocatesNothing(t *testing.T) {
	e := labtest.Load(t, "fps")
	sampler, err := eval.SampleCast(e, nil, eval.SeedSequence{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	allocations, err := eval.With(e, result.Options{Workers: 1}, func(evaluator *eval.Evaluator) (float64, error) {
		activity, trials, results := measure.NewActivity(e), make([]eval.Trial, 1), make([]eval.Result, 1)
		var failure error
		allocations := testing.AllocsPerRun(20, func() {
			for _, sampler.Collect = range [...]eval.Detail{eval.Branches, 0} {
				sampler.Next(&trials[0])
				failure = errors.Join(failure, evaluator.Evaluate(t.Context(), trials, results))
				activity.Add(&trials[0], &results[0])
			}
		})
		return allocations, failure
	})
	if allocations > 0 || err != nil {
		t.Errorf("%v allocations (%v)", allocations, err)
	}
}
