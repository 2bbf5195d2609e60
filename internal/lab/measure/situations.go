package measure

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

const situationsPerClass = 512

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
