package eval_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

func TestAnObserverChangesNoResult(t *testing.T) {
	labtest.EachArena(t, func(t *testing.T, name string) {
		e := labtest.Load(t, name)
		trials, evaluator := trialsOfAPlay(t, e, 10, eval.Scores|eval.Traits), newEvaluator(t, e, result.Options{Workers: 1})
		for i, want := range evaluate(t, e, 1, trials) {
			frames, decisions := 0, 0
			got, err := evaluator.Observe(t.Context(), trials[i], eval.Observer{
				Frame:    func(*arenas.Frame) { frames++ },
				Decision: func(int, *arenas.Situation, int, dtree.Explanation) { decisions++ },
			})
			if err != nil || !reflect.DeepEqual(got, want) || float64(frames-1)/10 != got.Seconds || decisions == 0 {
				t.Errorf("seed %d: %v, %d frames, and %+v for %+v", trials[i].Seed, err, frames, got, want)
			}
		}
	})
}

func TestPlayEpisodeIsThatOfThePlay(t *testing.T) {
	var seeds []int32
	var readings [][]arenas.Life
	e := labtest.LoadGauge(t, func(episode *arenas.Episode, result *arenas.Result) error {
		seeds, readings = append(seeds, episode.Seed), append(readings, nil)
		for _, life := range result.Lives {
			life.Events = slices.Clone(life.Events)
			readings[len(readings)-1] = append(readings[len(readings)-1], life)
		}
		return nil
	})
	labtest.Play(t, e, measure.PlayOptions{Options: result.Options{Workers: 1}, Episodes: 5, SkipVariety: true})
	f, err := eval.PlayEpisode(e, nil, nil, 3)
	if err != nil {
		t.Fatal(err)
	}
	if r, err := labtest.Observe(t, e, f.Trial, eval.Observer{}); err != nil || f.Seed != seeds[3] || !reflect.DeepEqual(r.Lives, readings[3]) {
		t.Errorf("got %v and %v, for %v", r.Lives, err, readings[3])
	}
}

func TestAnObserverCanCutAnEpisodeShort(t *testing.T) {
	e := labtest.Load(t, "town")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	frames := 0
	_, err := newEvaluator(t, e, result.Options{}).Observe(ctx, trialsOfAPlay(t, e, 1, 0)[0], eval.Observer{Frame: func(*arenas.Frame) {
		frames++
		if frames == 3 {
			stop()
		}
	}})
	if !errors.Is(err, context.Canceled) || frames != 3 {
		t.Errorf("got %v after %d frames", err, frames)
	}
}

func TestNoDecisionFollowsAFinalEvent(t *testing.T) {
	t.Parallel()
	for name, finals := range map[string]int{"fps": 4, "stealth": 2, "rpg": 3, "roguelike": 3} {
		e, seen := labtest.Load(t, name), map[string]bool{}
		evaluator := newEvaluator(t, e, result.Options{})
		for _, trial := range trialsOfAPlay(t, e, 100, 0) {
			ended := map[int]string{}
			if _, err := evaluator.Observe(t.Context(), trial, eval.Observer{
				Notice: func(slot int, notice arenas.Notice) {
					if event := e.Arena.Spec.Events[notice.Event]; event.Final {
						ended[slot], seen[event.Name] = event.Name, true
					}
				},
				Action: func(slot int, _ *arenas.Situation, _ int) {
					if ended[slot] != "" {
						t.Errorf("%s: a decision follows %s", name, ended[slot])
					}
				},
			}); err != nil {
				t.Fatal(err)
			}
		}
		if len(seen) != finals {
			t.Errorf("%s: saw the final events %v", name, seen)
		}
	}
}
