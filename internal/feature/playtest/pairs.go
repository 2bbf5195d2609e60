package playtest

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// The paper does not list its pairs, so they are found by a counterfactual. The script plays each condition, and
// each marked NPC is asked again in every situation that it met, once with the emotion and once without. The
// emotion brings about an action if, in enough lives, the NPC would at some time have chosen it only with the emotion.
const (
	pairEpisodes   = 30 // in each condition
	pairSituations = 5000
	leastLives     = 0.15
)

func (p *Playtest) findPairs(ctx context.Context, s *Study) (pairs []Pair, err error) {
	for _, emotion := range s.Emotions {
		shares, err := p.broughtAbout(ctx, s, emotion.Name)
		if err != nil {
			return nil, err
		}
		for action, entry := range p.Experiment.Spec().Actions {
			if shares[action] >= leastLives {
				pairs = append(pairs, Pair{emotion.Name, Described{entry.Name, entry.About}})
			}
		}
	}
	if len(pairs) == 0 {
		return nil, input.Errorf("no emotion brings about an action of its own, so the form %s has nothing to ask; leave it out with --forms blind,ratings", Pairs)
	}
	return pairs, nil
}

// broughtAbout returns, for each action, the share of marked lives in which an emotion brought it about.
func (p *Playtest) broughtAbout(ctx context.Context, s *Study, emotion string) ([]float64, error) {
	e := p.Experiment
	sampler := eval.NewSampler(e, p.casts[0], eval.SeedSequence{Seed: random.Derive(e.Seed, forPairs), Use: eval.Aiming})
	trials, results := make([]eval.Trial, pairEpisodes), make([]eval.Result, pairEpisodes)
	for i := range trials {
		sampler.Next(&trials[i])
		trials[i].Situations = pairSituations
		p.applyCondition(s, emotion, trials[i].Genomes)
	}
	if err := p.evaluator.Evaluate(ctx, trials, results); err != nil {
		return nil, err
	}
	shares, lives := make([]float64, len(e.Spec().Actions)), 0
	for i, trial := range trials {
		without := slices.Clone(trial.Genomes)
		p.applyCondition(s, "", without)
		for slot, class := range e.Stage.Roster {
			if !isMarked(slot) || !results[i].Lives[slot].Reached || e.Classes[class].Tree == nil {
				continue
			}
			lives++
			for action := range onlyWith(eval.NewMind(e, class, nil), trial.Genomes[slot], without[slot], situationsOf(&results[i], slot)) {
				shares[action]++
			}
		}
	}
	for action := range shares {
		shares[action] /= float64(max(lives, 1))
	}
	return shares, nil
}

func situationsOf(played *eval.Result, slot int) (own []arenas.Situation) {
	for _, situation := range played.Situations {
		if situation.Slot == slot {
			own = append(own, situation.Situation)
		}
	}
	return own
}

// onlyWith returns the actions that one genome picks in some situation in which the other does not.
func onlyWith(mind *eval.Mind, with, without genome.Genome, situations []arenas.Situation) map[int]bool {
	otherwise, actions := make([]int, len(situations)), map[int]bool{}
	mind.Answer(without, situations, func(situation, action int) { otherwise[situation] = action })
	mind.Answer(with, situations, func(situation, action int) {
		if action != otherwise[situation] {
			actions[action] = true
		}
	})
	return actions
}
