package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/version"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

// Options pick an episode of a play.
type Options struct {
	Cast    config.Cast        // nil plays random genomes
	Pin     map[string]float64 // as in [measure.PlayOptions]
	Episode int                // counted from 0
}

// Record traces the episode that [measure.Play] plays with the same options.
func Record(ctx context.Context, e *config.Experiment, o Options) (*Trace, error) {
	episodeSpec, err := eval.PlayEpisode(e, o.Cast, o.Pin, o.Episode)
	if err != nil {
		return nil, err
	}
	return RecordEpisode(ctx, e, episodeSpec)
}

// RecordEpisode traces an episode. If it fails part of the way through, the error comes
// with the trace up to then, which is how one sees what went wrong.
func RecordEpisode(ctx context.Context, e *config.Experiment, episodeSpec *eval.EpisodeSpec) (*Trace, error) {
	return eval.With(e, result.Options{Workers: 1}, func(evaluator *eval.Evaluator) (*Trace, error) { return RecordOn(ctx, evaluator, episodeSpec) })
}

// RecordOn is [RecordEpisode] with an evaluator whose game may already be running.
func RecordOn(ctx context.Context, evaluator *eval.Evaluator, episodeSpec *eval.EpisodeSpec) (*Trace, error) {
	e, trial := evaluator.Experiment, episodeSpec.Trial
	if err := checkSize(ctx, evaluator, trial); err != nil {
		return nil, err
	}
	r := newRecorder(newTrace(e, episodeSpec), slices.Index(arenas.Names(e.Spec().Senses), e.Spec().Clock))
	trial.Collect = eval.Scores
	r.isOutside = evaluator.IsOutside()
	played, err := r.observe(ctx, evaluator, trial)
	if r.isTooLong() {
		return nil, input.Errorf("a trace holds at most %d ticks, and this episode has more; watch one that is shorter", maxTicks)
	}
	isBlank := r.tick == 0 && !r.tickIsBegun
	if err != nil && (isBlank || ctx.Err() != nil) {
		return nil, err
	}
	t := r.finish(played.Result)
	if errors.Is(err, eval.ErrAbandoned) {
		t.Outcome = "abandoned"
		return t, nil
	}
	if err != nil {
		t.Outcome, t.Failure = "failed", err.Error()
		return t, err
	}
	t.Outcome = played.Outcome.String()
	for slot, life := range played.Lives {
		n := &t.NPCs[slot]
		n.Reached, n.Lifespan = life.Reached, life.Lifespan
		n.Score = played.NPCs[slot].Score.Points
	}
	return t, nil
}

// observe plays a trial, and gives up as soon as it is too long to trace.
func (r *recorder) observe(ctx context.Context, evaluator *eval.Evaluator, trial eval.Trial) (eval.Result, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	decision := func(slot int, situation *arenas.Situation, action int, why dtree.Explanation) {
		r.decision(slot, situation, action, why)
		if r.isTooLong() {
			stop()
		}
	}
	playerAction := func(_ *arenas.Situation, action int) {
		r.playerDecision(evaluator.Experiment.Arena.Spec.PlayerActions[action].Name)
	}
	return evaluator.Observe(ctx, trial, eval.Observer{
		Frame: r.frame, Decision: decision, PlayerAction: playerAction, MindState: r.mindState, Notice: r.notice, Chronicle: r.chronicle, Log: r.log,
	})
}

// isTooLong leaves room for the tick that finish may add.
func (r *recorder) isTooLong() bool { return r.tick >= maxTicks }

func newTrace(e *config.Experiment, episodeSpec *eval.EpisodeSpec) *Trace {
	roster := e.Stage.Roster
	spec, plan := e.Spec(), e.Plan()
	t := &Trace{
		Format: traceFormat, Kind: traceKind, Version: version.String(), Arena: spec.Name, About: episodeSpec.About, Seed: episodeSpec.Seed,
		Emotions: plan.Emotions, Senses: arenas.Names(spec.Senses), Actions: arenas.Names(spec.Actions), Events: arenas.Names(spec.Events),
		Signed: plan.Signed, Needs: spec.Needs,
		States: []string{""}, Sights: [][]int{{}}, Conditions: []condition{}, Rows: []string{}, Props: []prop{}, Cues: []cue{},
	}
	if spec.HasPlayer() {
		t.Opponent = fmt.Sprintf("%s, skill %v", spec.Styles[episodeSpec.Player.Style].Name, episodeSpec.Player.Skill)
	}
	if episodeSpec.Person != nil {
		t.Opponent = "a person"
	}
	names := padded(e.Names(), len(roster))
	for slot, class := range roster {
		n := npc{Class: plan.Classes[class], Name: names[slot], Genome: slices.Clone(episodeSpec.Genomes[slot]), Steps: []step{}}
		if episodeSpec.IDs != nil {
			n.ID = new(episodeSpec.IDs[slot])
		}
		t.NPCs = append(t.NPCs, n)
	}
	return t
}

// These keep a page usable, and a town's trace within maxTraceBytes.
const maxNPCs, maxNPCTicks = 1000, 500_000

// checkSize refuses an episode that is too large to trace. One with a clock may last for
// days, so a dry run counts its frames first, at a fraction of the cost of recording.
func checkSize(ctx context.Context, evaluator *eval.Evaluator, trial eval.Trial) error {
	npcs := len(trial.Genomes)
	if npcs > maxNPCs {
		return input.Errorf("a trace holds at most %d NPCs, and this episode has %d; watch a smaller one", maxNPCs, npcs)
	}
	if evaluator.Experiment.Spec().Clock == "" {
		return nil
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	frames, limit := 0, maxNPCTicks/npcs
	_, err := evaluator.Observe(ctx, trial, eval.Observer{Frame: func(*arenas.Frame) {
		frames++
		if frames > limit+1 {
			stop()
		}
	}})
	if frames > limit+1 {
		return input.Errorf("a trace of %d NPCs holds at most %d ticks, and this episode has more; watch one that is shorter, or has fewer NPCs", npcs, limit)
	}
	if errors.Is(err, context.Canceled) {
		return err
	}
	return nil // any other failure is worth recording
}

// MaxEpisodesSearched is how many episodes to search before giving up on an ending.
const MaxEpisodesSearched = 1000

// FindEnding plays the episodes from first up to end, and returns the number of the first to have an ending.
func FindEnding(ctx context.Context, e *config.Experiment, name string, first, end int, episodeAt func(episode int) (*eval.EpisodeSpec, error)) (int, error) {
	endings := e.Plan().Endings
	if len(endings) == 0 {
		return 0, input.Errorf("this experiment has no endings, so none is %s", input.Quote(name))
	}
	index := input.Index(endings, name)
	if index < 0 {
		return 0, input.Errorf("%s", input.Unknown("ending", name, endings))
	}
	name = endings[index] // as the experiment spells it
	return eval.With(e, result.Options{Workers: 1}, func(evaluator *eval.Evaluator) (int, error) {
		for episode := first; episode < end; episode++ {
			episodeSpec, err := episodeAt(episode)
			if err != nil {
				return 0, err
			}
			found := false
			if _, err := evaluator.Observe(ctx, episodeSpec.Trial, eval.Observer{Chronicle: func(c *people.Chronicle) { found = c.Ending == name }}); err != nil || found {
				return episode, err
			}
		}
		return 0, input.Errorf("none of the episodes %d to %d has the ending %s", first, end-1, name)
	})
}
