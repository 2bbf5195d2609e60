package playtest

import (
	"context"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// The paper does not list its pairs, so they are measured. An action pairs with an emotion if it takes at least
// leastShare of the marked NPCs' decisions in that condition, and leastRise times its mean share in the others.
const (
	pairEpisodes = 60 // in each condition
	leastShare   = 0.01
	leastRise    = 1.5
)

func (p *Playtest) findPairs(ctx context.Context, s *Study) (pairs []Pair, err error) {
	shares := make([][]float64, len(s.Emotions))
	for i, emotion := range s.Emotions {
		if shares[i], err = p.markedShares(ctx, s, emotion.Name); err != nil {
			return nil, err
		}
	}
	for i, emotion := range s.Emotions {
		for action, entry := range p.Experiment.Spec().Actions {
			var elsewhere stats.Moments
			for other := range shares {
				if other != i {
					elsewhere.Add(shares[other][action])
				}
			}
			if share := shares[i][action]; share >= leastShare && share >= leastRise*elsewhere.Mean {
				pairs = append(pairs, Pair{emotion.Name, Described{entry.Name, entry.About}})
			}
		}
	}
	if len(pairs) == 0 {
		return nil, input.Errorf("no emotion brings about an action of its own, so the form %s has nothing to ask; genie probe shows what each does", Pairs)
	}
	return pairs, nil
}

// markedShares plays the script in one condition, and returns each action's share of the marked NPCs' decisions.
func (p *Playtest) markedShares(ctx context.Context, s *Study, emotion string) ([]float64, error) {
	sampler := eval.NewSampler(p.Experiment, p.casts[0], eval.SeedSequence{Seed: random.Derive(p.Experiment.Seed, forPairs), Use: eval.Aiming})
	trials, results := make([]eval.Trial, pairEpisodes), make([]eval.Result, pairEpisodes)
	for i := range trials {
		sampler.Next(&trials[i])
		p.applyCondition(s, emotion, trials[i].Genomes)
	}
	if err := p.evaluator.Evaluate(ctx, trials, results); err != nil {
		return nil, err
	}
	shares, total := make([]float64, len(p.Experiment.Spec().Actions)), 0
	for _, played := range results {
		for slot, npc := range played.NPCs {
			if !isMarked(slot) || !played.Lives[slot].Reached {
				continue
			}
			for action, count := range npc.Actions {
				shares[action] += float64(count)
				total += count
			}
		}
	}
	for action := range shares {
		shares[action] /= float64(max(total, 1))
	}
	return shares, nil
}
