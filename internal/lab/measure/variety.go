package measure

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

const (
	situationsPerClass = 512
	// mostCompared bounds the work. A larger population gives evenly spaced genomes.
	mostCompared = 500
)

// A Variety measures behavioural diversity: the chance that two members of a class
// pick different actions in the same situation.
type Variety struct {
	Experiment *config.Experiment
	Situations SituationSample
	Workers    int
}

// A SituationSample holds, for each class, the situations over which variety is measured.
type SituationSample [][]arenas.Situation

// SituationSeeds are those of the episodes that give the sample.
var SituationSeeds = eval.SeedSequence{Seed: config.ForSituations}

// SituationSampler makes those episodes, of random genomes. It ignores the experiment's
// seed, bounds and player, so that variety means the same across a study.
func SituationSampler(e *config.Experiment) *eval.Sampler {
	unbounded, _ := genome.NewSet(e.Emotions.Names()...) // these names have made a set before
	genomes := config.RandomPopulations(slices.Repeat([]genome.Set{unbounded}, len(e.Classes)), config.RandomCastSize, config.ForSituations)
	sampler := eval.NewSampler(e, genomes, SituationSeeds)
	sampler.Player = arenas.Player{Skill: 0.5, Scripted: true}
	return sampler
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

// A Reservoir keeps every situation with the same chance, by reservoir sampling.
type Reservoir struct {
	roster     []int
	situations SituationSample
	seen       []int // by class
	rng        random.Stream
}

// NewReservoir returns an empty one.
func NewReservoir(e *config.Experiment) *Reservoir {
	return &Reservoir{roster: e.Stage.Roster, situations: make(SituationSample, len(e.Classes)), seen: make([]int, len(e.Classes)), rng: random.New(config.ForSituations)}
}

// AddResult offers the situations that a trial kept.
func (r *Reservoir) AddResult(_ *eval.Trial, played *eval.Result) {
	for _, s := range played.Situations {
		r.offer(s.Slot, &s.Situation)
	}
}

func (r *Reservoir) offer(slot int, s *arenas.Situation) {
	class := r.roster[slot]
	position := r.seen[class]
	r.seen[class]++
	if position < situationsPerClass {
		r.situations[class] = append(r.situations[class], arenas.Situation{})
	} else {
		position = r.rng.Intn(r.seen[class])
	}
	if position < situationsPerClass {
		r.situations[class][position] = eval.CopySituation(s)
	}
}

// Variety measures over the situations that are kept.
func (r *Reservoir) Variety(evaluator *eval.Evaluator) *Variety {
	return &Variety{Experiment: evaluator.Experiment, Situations: r.situations, Workers: evaluator.Workers()}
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
// It counts the votes for each action, which gives the agreeing pairs without comparing any.
func (v *Variety) OfClass(class int, population []genome.Genome) (chance float64, ok bool) {
	situations, sample := v.Situations[class], EvenlySpaced(population, mostCompared)
	if len(situations) == 0 || len(sample) < 2 {
		return 0, len(situations) > 0
	}
	actions := len(v.Experiment.Arena.Spec.Actions)
	votes := newRows[int](min(v.Workers, runtime.GOMAXPROCS(0), len(sample)), len(situations)*actions)
	var group sync.WaitGroup
	for share, own := range votes {
		group.Go(func() {
			mind := eval.NewMind(v.Experiment, class, nil)
			for member := share; member < len(sample); member += len(votes) {
				mind.Answer(sample[member], situations, func(situation, action int) { own[situation*actions+action]++ })
			}
		})
	}
	group.Wait()
	agreeing := 0
	for choice := range votes[0] {
		alike := 0
		for _, own := range votes {
			alike += own[choice]
		}
		agreeing += alike * (alike - 1) / 2
	}
	pairs := len(sample) * (len(sample) - 1) / 2 * len(situations)
	return float64(pairs-agreeing) / float64(pairs), true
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
