package measure

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// mostCompared bounds the work. A larger population gives evenly spaced genomes.
const mostCompared = 500

// A Variety measures behavioural diversity: the chance that two members of a class
// pick different actions in the same situation.
type Variety struct {
	Experiment *config.Experiment
	Situations SituationSample
	Workers    int
}

// NewVariety plays the episodes of the sample, unless the game makes every decision itself.
func NewVariety(ctx context.Context, evaluator *eval.Evaluator) (*Variety, error) {
	return NewVarietyOf(ctx, evaluator, evaluator.Experiment)
}

// NewVarietyOf is [NewVariety] for a variant of the evaluator's experiment.
func NewVarietyOf(ctx context.Context, evaluator *eval.Evaluator, e *config.Experiment) (*Variety, error) {
	kept, episodes := NewReservoir(e), 0
	if slices.ContainsFunc(e.Classes, (*config.Class).Decides) {
		episodes = e.SampleEpisodes()
	}
	trials := SituationSampler(e).Take(episodes).Adjust(func(_ int, t *eval.Trial) { t.Variant = e })
	var err error
	if evaluator.IsOutside() {
		if e.Outside.Listen != 0 && episodes > 0 { // a game in its editor may play in real time
			e.Warn(fmt.Sprintf("the game first plays other episodes than those asked for: %d, to sample the situations for variety", episodes))
		}
		// As results, the episodes are played in parallel, retried and journalled.
		err = evaluator.Play(ctx, trials.Adjust(func(_ int, t *eval.Trial) { t.Situations = math.MaxInt }), kept.AddResult)
	} else {
		// A fast game decides too often for every situation to be copied.
		observer := eval.Observer{Action: func(slot int, situation *arenas.Situation, _ int) { kept.offer(slot, situation) }}
		for trial := (eval.Trial{}); err == nil && trials(&trial); {
			_, err = evaluator.Observe(ctx, trial, observer)
		}
	}
	if err != nil {
		return nil, evaluator.NameGenomes(err, eval.ByPosition)
	}
	variety := kept.Variety(evaluator)
	variety.Experiment = e
	return variety, nil
}

// A PendingVariety waits until the situations are sampled.
type PendingVariety func() (*Variety, error)

// WithVariety does some work that will need a variety. The sample's episodes must be
// played in order, so where a game can be spared they are played beside that work.
func WithVariety(ctx context.Context, evaluator *eval.Evaluator, work func(PendingVariety) error) error {
	if !evaluator.CanSpareGame() {
		variety, err := NewVariety(ctx, evaluator)
		if err != nil {
			return err
		}
		return work(func() (*Variety, error) { return variety, nil })
	}
	pending := sync.OnceValues(func() (*Variety, error) {
		// It starts only the first of its workers.
		return eval.With(evaluator.Experiment, result.Options{Workers: evaluator.Workers()}, func(spare *eval.Evaluator) (*Variety, error) {
			return NewVariety(ctx, spare)
		})
	})
	go func() { _, _ = pending() }()
	failure := work(pending)
	_, err := pending()
	return cmp.Or(err, failure) // the same error as with one worker
}

// OfCast is [Variety.Of] for a cast or, if that is nil, for random genomes.
func (v *Variety) OfCast(cast config.Cast) (mean float64, byClass map[string]float64, err error) {
	genomes, err := v.Experiment.PopulationsOf(cast, nil, v.Experiment.PlaySeed())
	mean, byClass = v.Of(genomes)
	return mean, byClass, err
}

// Of returns the variety of each class for which the lab decides, and the mean of those.
func (v *Variety) Of(genomes config.Populations) (mean float64, byClass map[string]float64) {
	var all stats.Moments
	byClass = map[string]float64{}
	for class, population := range genomes {
		if chance, ok := v.OfClass(class, population); ok {
			byClass[v.Experiment.Classes[class].Name] = chance
			all.Add(chance)
		}
	}
	return all.Mean, byClass
}

// OfClass returns the variety of one population. There is none if its class never decides.
func (v *Variety) OfClass(class int, population []genome.Genome) (chance float64, ok bool) {
	situations, sample := v.Situations[class], EvenlySpaced(population, mostCompared)
	if len(situations) == 0 || len(sample) < 2 {
		return 0, len(situations) > 0
	}
	return v.Votes(class, sample).Variety(), true
}

// Choices returns the action that a genome picks in each of its class's situations.
func (v *Variety) Choices(class int, genes genome.Genome) []int {
	choices := make([]int, len(v.Situations[class]))
	if len(choices) == 0 {
		return choices // the class may have no mind
	}
	eval.NewMind(v.Experiment, class, nil).Answer(genes, v.Situations[class], func(situation, action int) { choices[situation] = action })
	return choices
}

// EvenlySpaced returns at most that many genomes of a population.
func EvenlySpaced(population []genome.Genome, most int) []genome.Genome {
	sample := make([]genome.Genome, min(len(population), most))
	for i := range sample {
		sample[i] = population[i*len(population)/len(sample)]
	}
	return sample
}

// newRows returns a blank table in one piece of memory.
func newRows[T any](rows, columns int) [][]T {
	cells, table := make([]T, rows*columns), make([][]T, rows)
	for i := range table {
		table[i] = cells[i*columns:][:columns:columns]
	}
	return table
}
