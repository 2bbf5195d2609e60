package measure

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// PlayOptions say who plays, and for how long. Those of package experiments explain the fields.
type PlayOptions struct {
	result.Options
	Episodes    int
	Cast        config.Cast
	Pin         map[string]float64
	Out         string // the caller has claimed it
	Tables      bool   // Out also gets a row for each episode and each life
	SkipVariety bool
	// Each, if set, is told of each result, which it must not keep.
	Each func(*eval.Result)
}

// Play measures a cast without evolving it, with an evaluator of its own.
func Play(ctx context.Context, e *config.Experiment, options PlayOptions) (*result.Summary, error) {
	return eval.With(e, options.Options, func(evaluator *eval.Evaluator) (*result.Summary, error) { return PlayOn(ctx, evaluator, options) })
}

// PlayOn measures a cast without evolving it. The summary has one replicate.
func PlayOn(ctx context.Context, evaluator *eval.Evaluator, options PlayOptions) (*result.Summary, error) {
	e := evaluator.Experiment
	subject := Subject{Fixed: e.FixedUnder(options.Pin), Seed: e.PlaySeed(), Episodes: cmp.Or(options.Episodes, e.FreshEpisodes)}
	if subject.Episodes < 1 || subject.Episodes > config.MaxEpisodes {
		return nil, input.Errorf("the number of episodes must be from 1 to %d, not %d", config.MaxEpisodes, subject.Episodes)
	}
	var err error
	if subject.Genomes, err = e.PopulationsOf(options.Cast, options.Pin, subject.Seed); err != nil {
		return nil, err
	}
	subject.IsRandom = options.Cast == nil && e.Villagers == nil
	summary := e.NewSummary(store.Play)
	summary.Inputs["cast"] = config.Hash(options.Cast, options.Pin) // random genomes follow from the seed, and are no input

	var tables *playTables
	if options.Tables {
		if tables, err = createPlayTables(e, options.Out); err != nil {
			return nil, err
		}
		defer tables.discard()
	}
	play := func(variety PendingVariety) error {
		parts := blocks{size: subject.Episodes / blockCount}
		figures, err := Figures(ctx, evaluator, subject, variety, func(t *eval.Trial, r *eval.Result, totals *Accumulator) {
			if tables != nil {
				tables.add(t, r)
			}
			parts.add(totals)
			if options.Progress != nil {
				options.Progress(result.Progress{Done: totals.Episodes(), Total: subject.Episodes})
			}
			if options.Each != nil {
				options.Each(r)
			}
		})
		summary.Replicates = []result.Replicate{{Seed: subject.Seed, Figures: figures, Blocks: parts.metrics(figures)}}
		return evaluator.NameGenomes(err, eval.ByPosition)
	}
	if options.SkipVariety {
		err = play(func() (*Variety, error) { return &Variety{Situations: make(SituationSample, len(e.Classes))}, nil })
	} else {
		err = WithVariety(ctx, evaluator, play)
	}
	if err != nil {
		return nil, err
	}
	if options.Out == "" {
		return summary, nil
	}
	if tables != nil {
		if err := tables.commit(); err != nil {
			return nil, err
		}
	}
	if err := WriteSchedule(ctx, evaluator, options.Out, Routine{Name: "as played", Subject: subject}); err != nil {
		return nil, err
	}
	return summary, output.WriteJSON(filepath.Join(options.Out, store.SummaryFile), summary)
}
