package playtest

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// A marked NPC must be in view for this many game seconds before its emotion is asked for.
const leastMarkedSeconds = 2

// An Episode is a playthrough under way.
type Episode struct {
	*eval.Session
	Playthrough *Playthrough

	playtest      *Playtest
	markedSeconds float64
}

// Begin starts a participant's next episode, against one of the casts. The caller must end it before another begins.
func (p *Playtest) Begin(participant, cast int) (*Episode, error) {
	t, err := p.next(participant, cast)
	if err != nil {
		return nil, err
	}
	return &Episode{Session: p.evaluator.Begin(p.trialOf(t)), Playthrough: t, playtest: p}, nil
}

// Play plays one tick.
func (e *Episode) Play(in arenas.Input) error {
	if err := CheckInput(in); err != nil {
		return err
	}
	before := e.View().Time
	e.Step(in)
	if slices.ContainsFunc(e.View().Bodies, func(b arenas.Body) bool { return e.IsMarked(b.Actor) && !b.Down }) {
		e.markedSeconds += e.View().Time - before
	}
	if len(e.Inputs) >= MaxTicks {
		e.Abandon()
	}
	return nil
}

// IsMarked reports whether the page should mark an NPC, as one that the blind form asks about.
func (e *Episode) IsMarked(actor arenas.Actor) bool {
	slot, isNPC := actor.Place()
	return isNPC && e.playtest.Study.Has(Blind) && isMarked(slot)
}

// End adds the episode to the playtest, as abandoned if it is not over. One left before its first tick is dropped.
func (e *Episode) End() error {
	e.Abandon()
	t := e.Playthrough
	t.Inputs, t.SawMarked = encodeInputs(e.Inputs), e.markedSeconds >= leastMarkedSeconds
	switch {
	case e.Err == nil:
		e.playtest.add(t, &e.Result)
	case !errors.Is(e.Err, eval.ErrAbandoned):
		return e.Err
	case len(e.Inputs) > 0:
		t.Seconds = e.View().Time
		e.playtest.add(t, nil)
	}
	return nil
}

// next chooses the seed and the genomes of a participant's next episode.
func (p *Playtest) next(participant, cast int) (*Playthrough, error) {
	if err := CheckCode(participant); err != nil {
		return nil, err
	}
	step := p.StepOf(participant)
	switch {
	case cast < 0 || cast >= len(p.Casts):
		return nil, input.Errorf("there is no cast %d", cast)
	case step.Kind != PlayStep:
		return nil, input.Errorf("participant %d has no episode to play now", participant)
	}
	t := &Playthrough{Format: format, Participant: participant, Number: 1, Group: p.group(), Scripted: p.Scripted, Cast: cast, Emotion: step.emotion}
	if own := p.Of(participant); len(own) > 0 {
		t.Number = own[len(own)-1].Number + 1
	}
	var trial eval.Trial
	seeds := eval.SeedSequence{Seed: random.Derive(p.Experiment.Seed, forEpisode, uint64(participant), uint64(t.Number))}
	eval.NewSampler(p.Experiment, p.casts[cast], seeds).Next(&trial)
	t.Seed, t.Level, t.Genomes = trial.Seed, trial.Level, trial.Genomes
	if p.Study != nil {
		p.applyCondition(p.Study, t.Emotion, t.Genomes)
	}
	if p.WinRate > 0 {
		return t, p.spawnFromPool(t)
	}
	return t, nil
}

// CheckCode refuses what is not a participant's code. A code is a number, so that it cannot be a name.
func CheckCode(participant int) error {
	if participant < 1 || participant > MaxCode {
		return input.Errorf("a participant's code is a number from 1 to %d", MaxCode)
	}
	return nil
}

func (p *Playtest) group() string {
	if p.Scripted {
		return strings.TrimSpace(p.options.Group + " script")
	}
	return cmp.Or(p.options.Group, "players")
}

func (p *Playtest) trialOf(t *Playthrough) eval.Trial {
	trial := t.trial(p.Experiment)
	if p.WinRate > 0 {
		trial.Collect = eval.Scores
	}
	return trial
}

// add keeps a playthrough until the next save. It was abandoned if it has no result.
func (p *Playtest) add(t *Playthrough, played *eval.Result) {
	t.Outcome = Abandoned
	if played != nil {
		t.Outcome, t.Seconds = played.Outcome.String(), played.Seconds
	}
	if played != nil && p.WinRate > 0 {
		t.Scores = map[int]float64{}
		for slot, life := range played.Lives {
			if life.Reached {
				t.Scores[slot] = played.NPCs[slot].Score.Points
			}
		}
	}
	p.Playthroughs = append(p.Playthroughs, t)
	p.unsaved = append(p.unsaved, record{t.File(), t})
}
