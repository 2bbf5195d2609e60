package eval_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// attempt evaluates trials with the journal at a path, and returns the results as text.
func attempt(t testing.TB, e *config.Experiment, path string, workers int, trials []eval.Trial) (string, eval.Pace) {
	t.Helper()
	log, err := store.OpenLog(path)
	if err != nil {
		t.Fatal(err)
	}
	journal := eval.NewJournal(log)
	results, err := eval.With(e, result.Options{Workers: workers}, func(evaluator *eval.Evaluator) ([]eval.Result, error) {
		results := make([]eval.Result, len(trials))
		return results, evaluator.Evaluate(eval.WithJournal(t.Context(), journal), trials, results)
	})
	if closeErr := log.Close(); err != nil || closeErr != nil {
		t.Fatal(err, closeErr)
	}
	return fmt.Sprint(results), journal.Pace()
}

func TestAJournalAnswersForEveryEarlierAttempt(t *testing.T) {
	e, path := labtest.Load(t, "stealth"), filepath.Join(t.TempDir(), "journal")
	trials := trialsOfAPlay(t, e, 30, eval.Scores|eval.Traits|eval.Branches)
	trials[3].Situations, trials[29] = 5, trials[0] // a trial may come twice
	want := fmt.Sprint(evaluate(t, e, 1, trials))
	attempt(t, e, path, 3, trials[:10])
	if _, pace := attempt(t, e, path, 1, trials[5:20]); pace.Played != 10 || pace.Timed != 9 {
		t.Errorf("the episode that started the game should not be timed: %+v", pace)
	}
	if got, pace := attempt(t, e, path, 2, trials); got != want || pace.Recalled != 20 || pace.Played != 10 {
		t.Errorf("%+v; the results are the same: %v", pace, got == want)
	}
	trials[1].Player.Skill, trials[2].Collect = 0.9, 0
	if _, pace := attempt(t, e, path, 2, trials); pace.Played != 2 {
		t.Errorf("with two trials changed, %+v", pace)
	}
	if _, pace := attempt(t, labtest.Load(t, "stealth", "rules.light.dark=0.5"), path, 2, trials); pace.Recalled != 0 {
		t.Errorf("with a rule changed, %+v", pace)
	}
}

// BenchmarkJournal shows what a journal costs a fast arena.
func BenchmarkJournal(b *testing.B) {
	e := labtest.Load(b, "fps")
	for _, hasJournal := range []bool{false, true} {
		b.Run(fmt.Sprint(hasJournal), func(b *testing.B) {
			evaluator, _ := eval.New(e, result.Options{Workers: 1})
			sampler, _ := eval.SampleCast(e, nil, eval.SeedSequence{})
			ctx := b.Context()
			if hasJournal {
				log, _ := store.OpenLog(filepath.Join(b.TempDir(), "journal"))
				ctx = eval.WithJournal(ctx, eval.NewJournal(log))
			}
			if err := evaluator.Play(ctx, sampler.Take(b.N), func(*eval.Trial, *eval.Result) {}); err != nil {
				b.Fatal(err)
			}
		})
	}
}
