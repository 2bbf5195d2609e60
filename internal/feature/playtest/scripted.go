package playtest

import (
	"context"
	"errors"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// DefaultScriptedEpisodes is the budget of a dry run.
const DefaultScriptedEpisodes = 300

// scriptedRun is how many episodes a stand-in plays outside a study. It is enough for a pool to settle.
const scriptedRun = 100

// PlayScripted is a dry run. The scripted player stands in for one participant after another, and answers
// every form at random, until the budget is spent. All that it stores is marked as scripted.
func (p *Playtest) PlayScripted(ctx context.Context) error {
	participant := max(1, p.NextCode()-1)
	for {
		var err error
		switch step := p.StepOf(participant); {
		case step.Kind == DoneStep && p.IsSpent():
			return p.Save()
		case step.Kind == DoneStep, p.Study == nil && len(p.Of(participant)) >= scriptedRun:
			participant++
		case step.Kind == PlayStep:
			err = p.playScripted(ctx, participant)
		default:
			err = p.Answer(participant, p.randomReply(participant, step))
		}
		if err != nil {
			return errors.Join(err, p.Save())
		}
	}
}

// playScripted takes the rungs of a ladder in turn.
func (p *Playtest) playScripted(ctx context.Context, participant int) error {
	t, err := p.next(participant, len(p.Playthroughs)%len(p.Casts))
	if err != nil {
		return err
	}
	played, err := p.evaluator.Observe(ctx, p.trialOf(t), eval.Observer{})
	if err != nil {
		return err
	}
	t.SawMarked = p.Study.Has(Blind)
	p.add(t, &played)
	if p.options.Progress != nil {
		p.options.Progress(result.Progress{Done: len(p.Playthroughs), Total: p.options.Budget})
	}
	return nil
}

func (p *Playtest) randomReply(participant int, step Step) Reply {
	rng := random.New(p.Experiment.Seed, forRandomAnswers, uint64(participant), uint64(step.Round))
	reply := Reply{Blind: random.Pick(&rng, p.Study.Emotions).Name, Pairs: map[string]bool{}, Ratings: map[string]string{}}
	for _, pair := range p.Study.Pairs {
		reply.Pairs[pair.Name()] = rng.Chance(0.5)
	}
	for _, emotion := range p.Study.Emotions {
		reply.Ratings[emotion.Name] = random.Pick(&rng, Grades)
	}
	return reply
}
