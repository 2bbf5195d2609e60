package measure

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

const (
	// forBehaviour stands well clear of the purposes that results depend on.
	forBehaviour uint64 = 90
	// A larger population gives evenly spaced genomes, few enough for each to have
	// several turns. With fewer turns, noise would pass for character.
	leastSampled, mostSampled, turnsToJudge = 12, 120, 8
)

// BehaviourEpisodes keeps a description to a small part of the episodes that came before it.
func BehaviourEpisodes(played int) int { return min(max(played/16, 20), 500) }

// BehaviourSeeds are those of the episodes that [Behaviour] plays.
func BehaviourSeeds(e *config.Experiment) eval.SeedSequence {
	return eval.SeedSequence{Seed: random.Derive(e.Seed, forBehaviour)}
}

// AddSample adds as many of some populations' genomes to others as a description can use.
func AddSample(to, from config.Populations) {
	for class, population := range from {
		to[class] = append(to[class], EvenlySpaced(population, mostSampled)...)
	}
}

// Behaviour describes how some populations act: the branches that they take, and their
// archetypes. It spends a fifth of the episodes on branches, a fifth on the traits
// of random genomes, and the rest on their own traits. Of a large population it measures
// a sample, and only those genomes and their copies are members of an archetype.
func Behaviour(ctx context.Context, evaluator *eval.Evaluator, genomes config.Populations, player arenas.Player, episodes int) (*behaviour.Record, error) {
	e := evaluator.Experiment
	samplerOf := func(genomes config.Populations) *eval.Sampler {
		sampler := eval.NewSampler(e, genomes, BehaviourSeeds(e))
		sampler.Player = player
		return sampler
	}
	record, err := CountBranches(ctx, evaluator, samplerOf(genomes).Take(episodes/5))
	if err != nil {
		return nil, evaluator.NameGenomes(err, eval.ByPosition)
	}
	record.Signed, record.TraitEpisodes = e.Plan().Signed, episodes-2*(episodes/5)

	drawn := e.DrawPopulations(e.Sets(), mostSampled, BehaviourSeeds(e).Seed)
	usual, err := sumTraits(ctx, evaluator, drawn, samplerOf(drawn).Take(episodes/5))
	if err != nil {
		return nil, err
	}
	sample := make(config.Populations, len(genomes))
	for class, slots := range e.Slots() {
		sample[class] = EvenlySpaced(genomes[class], min(max(record.TraitEpisodes*len(slots)/turnsToJudge, leastSampled), mostSampled))
	}
	habits := NewHabits(e)
	trials := samplerOf(sample).Take(record.TraitEpisodes).Adjust(func(_ int, t *eval.Trial) { t.Collect |= eval.Traits })
	casts := make([]behaviour.Cast, len(genomes))
	for class := range casts {
		casts[class] = habits.Cast(class, meansOfTraits(usual[class]))
		casts[class].Members = habits.membersOfSample(class, sample[class], genomes[class])
	}
	if err := evaluator.Play(ctx, trials, habits.Add); err != nil {
		return nil, evaluator.NameGenomes(err, eval.ByPosition)
	}
	for class, cast := range casts {
		if !slices.ContainsFunc(cast.Members, func(m behaviour.Member) bool { return !m.Tally.IsEmpty() }) {
			casts[class].Members = nil
		}
	}
	habits.Describe(record, casts)
	return record, nil
}

// PositionInRun gives, for a position among the genomes that [AddSample] took from each replicate in turn, that among all their genomes.
func PositionInRun(e *config.Experiment) func(position int) int {
	taken := min(e.Population, mostSampled)
	return func(position int) int { return position/taken*e.Population + position%taken*e.Population/taken }
}

// sumTraits plays trials sampled from some populations, and returns sums by class, genome and trait.
func sumTraits(ctx context.Context, evaluator *eval.Evaluator, genomes config.Populations, trials eval.Source) ([][][]eval.TraitSum, error) {
	e := evaluator.Experiment
	sums := make([][][]eval.TraitSum, len(genomes))
	for class, population := range genomes {
		sums[class] = newRows[eval.TraitSum](len(population), len(e.Traits()))
	}
	trials = trials.Adjust(func(_ int, t *eval.Trial) { t.Collect |= eval.Traits })
	err := evaluator.Play(ctx, trials, func(t *eval.Trial, r *eval.Result) {
		for slot, class := range e.Stage.Roster {
			AddTraits(sums[class][t.Members[slot]], r.NPCs[slot].Traits)
		}
	})
	return sums, evaluator.NameGenomes(err, eval.ByPosition)
}

// AddTraits adds further sums to those of each trait.
func AddTraits(to, more []eval.TraitSum) {
	for trait, sum := range more {
		to[trait].Add(sum)
	}
}

// meansOfTraits gives the moments of each trait over the genomes that showed it.
func meansOfTraits(byGenome [][]eval.TraitSum) []stats.Moments {
	means := make([]stats.Moments, len(byGenome[0]))
	for _, sums := range byGenome {
		for trait, sum := range sums {
			if mean, exists := sum.Mean(); exists {
				means[trait].Add(mean)
			}
		}
	}
	return means
}
