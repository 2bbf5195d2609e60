package tune

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// An episode is who played, as a member for each slot, and how it went.
type episode struct {
	team    []int
	won     bool
	seconds float64
}

// A request is a batch to play.
type request struct {
	copies   [][]int // by class, of each member in the cast
	against  condition
	episodes int
	// adjust may change a trial. Its Members are positions in the archives, and decide its genomes.
	adjust func(number int, trial *eval.Trial)
	take   func(*eval.Trial, *eval.Result)
}

// play plays a batch, and notes what each member did.
func (t *tuner) play(ctx context.Context, r request) (outcomes measure.Outcomes, episodes []episode, _ error) {
	members := make([][]int, len(t.archives)) // in the order of the populations
	for class, copies := range r.copies {
		for member, n := range copies {
			members[class] = append(members[class], slices.Repeat([]int{member}, n)...)
		}
	}
	roster := t.experiment.Stage.Roster
	sampler := eval.NewSampler(t.experiment, t.populationsOf(r.copies), eval.SeedSequence{Seed: t.seed(forSearch, uint64(len(t.batches))), Use: eval.Aiming})
	trials := trialsUnder(sampler, t.scripted(t.opponents[r.against.opponent]), r.against.level, r.episodes).Adjust(func(number int, trial *eval.Trial) {
		for slot, class := range roster {
			trial.Members[slot] = members[class][trial.Members[slot]]
		}
		r.adjust(number, trial)
		for slot, class := range roster {
			trial.Genomes[slot] = sampler.Fixed.AsPlayed(t.archives[class].members[trial.Members[slot]].genes, slot)
		}
	})
	err := t.evaluator.Play(ctx, trials, func(trial *eval.Trial, result *eval.Result) {
		outcomes.Add(trial, result)
		t.seconds.Add(result.Seconds)
		episodes = append(episodes, episode{slices.Clone(trial.Members), result.Outcome == arenas.PlayerWon, result.Seconds})
		for slot, class := range roster {
			m := t.archives[class].members[trial.Members[slot]]
			measure.AddTraits(m.traitSums, result.NPCs[slot].Traits)
			t.archives[class].addLife(m, &result.Lives[slot], &result.NPCs[slot])
			if m.lastEpisode != t.seconds.N {
				m.episodes++
				m.lastEpisode = t.seconds.N
			}
		}
		if r.take != nil {
			r.take(trial, result)
		}
	})
	return outcomes, episodes, err
}

// sharedWeight is how much an episode for one target teaches the surrogate of another. It pulls their weights together.
const sharedWeight = 0.15

func (t *tuner) surrogateFor(against condition) *surrogate {
	position := slices.IndexFunc(t.Targets, func(target Target) bool { return t.conditionOf(target) == against })
	return t.surrogates[min(max(position, 0), len(t.surrogates)-1)]
}

// learn gives the differences between a batch's episodes to the surrogate, and keeps its total for the model.
func (t *tuner) learn(b batch, episodes []episode) {
	// Mixed teams differ little, so a large batch is not worth the arithmetic.
	const mostLearned = 500
	slots, samples := t.experiment.Slots(), make([]sample, min(len(episodes), mostLearned))
	for i := range samples {
		samples[i].result = effect{threat: 1, length: episodes[i].seconds / t.lengthUnit}
		if episodes[i].won {
			samples[i].result[threat] = 0
		}
		for class, a := range t.archives {
			mean := make([]float64, len(a.origin))
			for _, slot := range slots[class] {
				linear.AddScaled(mean, a.members[episodes[i].team[slot]].features, 1/float64(len(slots[class])))
			}
			samples[i].features = append(samples[i].features, mean...)
		}
	}
	rate := (float64(b.Wins()) + 1) / (float64(b.Episodes()) + 2)
	for _, s := range t.surrogates {
		weight := 1.0
		if s != t.surrogateFor(b.against) {
			weight = sharedWeight
		}
		s.learn(samples, float64(rate*(1-rate)), weight)
	}
	t.batches = append(t.batches, b)
}

func (t *tuner) populationsOf(copies [][]int) config.Populations {
	genomes := make(config.Populations, len(t.archives))
	for class, a := range t.archives {
		for member, n := range copies[class] {
			genomes[class] = append(genomes[class], slices.Repeat([]genome.Genome{a.members[member].genes}, n)...)
		}
	}
	return genomes
}

func (t *tuner) castOf(copies [][]int) config.Cast {
	return t.experiment.CastOf(t.populationsOf(copies))
}

// mixtureOf describes a cast that has so many copies of each member, by class.
func (t *tuner) mixtureOf(copies [][]int) (m mixture) {
	for class, a := range t.archives {
		shares, mean, size := make([]float64, len(copies[class])), make([]float64, len(a.origin)), 0
		for _, n := range copies[class] {
			size += n
		}
		for member, n := range copies[class] {
			shares[member] = float64(n) / float64(size)
			linear.AddScaled(mean, a.members[member].features, shares[member])
		}
		m.shares, m.features = append(m.shares, shares), append(m.features, mean...)
	}
	return m
}

// fit returns a model of each effect under a condition, which is most exact near a cast. It also rates every member.
func (t *tuner) fit(against condition, near [][]int) (models [2]*model) {
	for kind := range models {
		models[kind] = newModel(t.surrogateFor(against), kind, t.archives, t.batchesAgainst(against), t.mixtureOf(near))
	}
	t.fitAllowingChange(models[threat])
	variance := stats.Squared(max(t.seconds.SD()/t.lengthUnit, 1e-3))
	models[length].fit(1, func(b *batch, _ float64) normal {
		return normal{(b.Seconds.Mean - t.seconds.Mean) / t.lengthUnit, variance / float64(b.Episodes())}
	})
	for _, m := range models {
		m.rate(t.archives)
	}
	return models
}

func (t *tuner) batchesAgainst(against condition) []batch {
	return slices.DeleteFunc(slices.Clone(t.batches), func(b batch) bool { return b.against != against })
}
