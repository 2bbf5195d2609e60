package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/version"
)

// Options pick an episode of a play.
type Options struct {
	Cast    experiments.Cast   // nil plays random genomes
	Pin     map[string]float64 // as in [experiments.PlayOptions]
	Episode int                // counted from 0
}

// Record traces the episode that [experiments.Experiment.Play] plays with the same options.
func Record(ctx context.Context, e *experiments.Experiment, o Options) (*Trace, error) {
	fixture, err := backstage.Of(e).PlayFixture(o.Cast, o.Pin, o.Episode)
	if err != nil {
		return nil, err
	}
	return Follow(ctx, e, fixture)
}

// Follow traces an episode. If it fails part of the way through, the error comes
// with the trace up to then, which is how one sees what went wrong.
func Follow(ctx context.Context, e *experiments.Experiment, fixture *backstage.Fixture) (_ *Trace, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	referee, err := backstage.Of(e).NewReferee(1)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, referee.Close()) }()
	if err := checkSize(ctx, e, referee, fixture.Match); err != nil {
		return nil, err
	}
	r := newRecorder(newTrace(e, referee.Roster, fixture), slices.Index(arenas.Names(e.Spec().Senses), e.Spec().Clock))
	match := fixture.Match
	match.Turns = slices.Clone(match.Turns)
	lives, err := referee.Follow(ctx, &match, backstage.Witness{Frame: r.frame, Decision: r.decision, Thoughts: r.thoughts, Notice: r.notice, Chronicle: r.chronicle})
	if err != nil && (r.isBlank() || ctx.Err() != nil) {
		return nil, err
	}
	t := r.finish(lives)
	if t.Chronicle != nil && r.mostSenses > 0 {
		t.keepSenses(r.mostSenses)
	}
	if err != nil {
		t.Outcome, t.Failure = "failed", err.Error()
		return t, err
	}
	t.Outcome = match.Outcome.String()
	for place, turn := range match.Turns {
		n := &t.NPCs[place]
		n.Reached, n.Score, n.Lifespan = turn.Reached, turn.Score, lives[place].Lifespan
	}
	return t, nil
}

func newTrace(e *experiments.Experiment, roster []int, fixture *backstage.Fixture) *Trace {
	spec, plan := e.Spec(), e.Plan()
	t := &Trace{
		Format: traceFormat, Kind: traceKind, Version: version.String(), Arena: spec.Name, About: fixture.About, Seed: fixture.Seed,
		Emotions: plan.Emotions, Senses: arenas.Names(spec.Senses), Actions: arenas.Names(spec.Actions), Events: arenas.Names(spec.Events),
		Signed: plan.Signed, Needs: spec.Needs,
		States: []string{""}, Sights: [][]int{{}}, Conditions: []condition{}, Rows: []string{}, Props: []prop{}, Cues: []cue{},
	}
	if spec.HasPlayer() {
		t.Opponent = fmt.Sprintf("%s, skill %v", spec.Styles[fixture.Player.Style].Name, fixture.Player.Skill)
	}
	names := lengthened(backstage.Of(e).Names(), len(roster))
	for place, class := range roster {
		n := npc{Class: plan.Classes[class], Name: names[place], Genome: slices.Clone(fixture.Turns[place].Genome), Steps: []step{}}
		if fixture.IDs != nil {
			n.ID = new(fixture.IDs[place])
		}
		t.NPCs = append(t.NPCs, n)
	}
	return t
}
