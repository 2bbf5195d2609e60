//go:build integration

package experiments_test

import (
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// timeChases returns, for each thief who was caught, the seconds since it was first spotted, and since the
// sighting that began its last chase. Both are sorted.
func timeChases(t *testing.T, name string) (sinceFirst, sinceLast []float64) {
	const episodes, lostAfter = 500, 3 // seconds out of every guard's sight
	e := labtest.Load(t, name)
	sampler, trial := testenv.Must(eval.SampleCast(e, nil, eval.SeedSequence{Seed: e.PlaySeed()})), eval.Trial{}
	evaluator := testenv.Must(eval.New(e, result.Options{Workers: 1}))
	defer func() { _ = evaluator.Close() }()
	isWatcher := func(b arenas.Body) bool { return b.Actor != arenas.ThePlayer && len(b.Sees) > 0 }
	for range episodes {
		var starts []float64
		var seenAt float64
		sampler.Next(&trial)
		played := testenv.Must(evaluator.Observe(t.Context(), trial, eval.Observer{Frame: func(f *arenas.Frame) {
			if !slices.ContainsFunc(f.Bodies, isWatcher) {
				return
			}
			if starts == nil || f.Time-seenAt > lostAfter {
				starts = append(starts, f.Time)
			}
			seenAt = f.Time
		}}))
		if played.Outcome == arenas.PlayerLost {
			sinceFirst, sinceLast = append(sinceFirst, played.Seconds-starts[0]), append(sinceLast, played.Seconds-starts[len(starts)-1])
		}
	}
	slices.Sort(sinceFirst)
	slices.Sort(sinceLast)
	return sinceFirst, sinceLast
}

func TestASpottedThiefGetsAChase(t *testing.T) {
	measure := func(label, name string) (median, shareUnderASecond float64) {
		sinceFirst, sinceLast := timeChases(t, name)
		quick, _ := slices.BinarySearch(sinceLast, 0.95)
		median, shareUnderASecond = sinceLast[len(sinceLast)/2], float64(quick)/float64(len(sinceLast))
		t.Logf("%s: the median catch is %.1f s after the first sighting, and ends a chase of %.1f s; %.1f%% of %d chases last under a second",
			label, sinceFirst[len(sinceFirst)/2], median, 100*shareUnderASecond, len(sinceLast))
		return median, shareUnderASecond
	}
	released, _ := measure("as released", labtest.Released(t, "stealth"))
	if median, quick := measure("the preset", "stealth"); !(median > released && quick < 0.02) {
		t.Error("the preset's chases are too short")
	}
}
