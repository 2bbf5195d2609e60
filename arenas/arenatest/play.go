package arenatest

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

const anyAction = -1

var errCrash = errors.New("the arena crashed")

// A subject is an arena, prepared for checking.
type subject struct {
	spec   arenas.Spec
	stage  arenas.Stage
	levels int
}

// A trial is an episode whose NPCs all choose one action, or act at random.
type trial struct {
	seed   int32
	level  int
	player arenas.Player
	action int
	trace  func(*arenas.Frame)
}

// A record is all that could be observed of a trial.
type record struct {
	result    arenas.Result
	decisions int
	senses    uint64 // a digest of every situation
}

func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: %v", errCrash, cause)
	}
}

func prepare(arena arenas.Arena, setup arenas.Setup) (_ *subject, err error) {
	defer catch(&err)
	stage, err := arena.Prepare(setup)
	if err != nil {
		return nil, err
	}
	if len(stage.Roster) == 0 || slices.Min(stage.Roster) < 0 || slices.Max(stage.Roster) >= len(setup.Classes) {
		return nil, fmt.Errorf("%w: the roster %v must list positions among the %d classes", errCrash, stage.Roster, len(setup.Classes))
	}
	return &subject{spec: arena.Spec, stage: stage, levels: max(1, len(setup.Levels))}, nil
}

// play plays trials in turn on one new game.
func (s *subject) play(trials ...trial) (records []record, err error) {
	defer catch(&err)
	game, err := s.stage.NewGame()
	if err != nil {
		return nil, err
	}
	if closer, ok := game.(io.Closer); ok {
		defer func() { err = errors.Join(err, closer.Close()) }()
	}
	records = make([]record, len(trials))
	for i, t := range trials {
		if err := s.playOne(game, t, &records[i]); err != nil {
			return nil, fmt.Errorf("seed %d: %w", t.seed, err)
		}
	}
	return records, nil
}

func (s *subject) playOne(game arenas.Game, t trial, into *record) error {
	episode := arenas.Episode{Seed: t.seed, Level: t.level, Player: t.player, Trace: t.trace}
	witnesses := make([]*witness, len(s.stage.Roster))
	for place := range witnesses {
		witnesses[place] = &witness{subject: s, record: into, fixed: t.action}
		witnesses[place].Reset(uint64(place))
		episode.Minds = append(episode.Minds, witnesses[place])
	}
	into.result.Reset(len(witnesses), len(s.spec.Events))
	if err := game.Play(&episode, &into.result); err != nil {
		return err
	}
	result := &into.result
	decided := result.Outcome == arenas.PlayerWon || result.Outcome == arenas.PlayerLost
	if result.Outcome != arenas.TimedOut && decided != s.spec.HasPlayer() {
		return fmt.Errorf("the outcome %q does not fit whether the arena has a player", result.Outcome)
	}
	if len(result.Lives) != len(witnesses) {
		return fmt.Errorf("%d lives for a roster of %d", len(result.Lives), len(witnesses))
	}
	for place, w := range witnesses {
		if err := errors.Join(w.fault, w.checkLife(result.Lives[place], result.Seconds)); err != nil {
			return fmt.Errorf("NPC %d: %w", place, err)
		}
	}
	return nil
}

// A witness is a mind that checks what it is told.
type witness struct {
	*subject
	record  *record
	fixed   int
	luck    random.Stream
	action  int
	time    float64
	noticed []float64 // nil until the arena gives a notice, which it need not
	fault   error
}

func (w *witness) Reset(seed uint64) {
	w.luck = random.New(seed)
	w.action = w.luck.Intn(len(w.spec.Actions))
}

func (w *witness) Explain() []arenas.Reason { return nil }

func (w *witness) complain(format string, args ...any) {
	if w.fault == nil {
		w.fault = fmt.Errorf(format, args...)
	}
}

func (w *witness) Notice(notice arenas.Notice) {
	if place, _ := notice.Source.Place(); notice.Event < 0 || notice.Event >= len(w.spec.Events) || place >= len(w.stage.Roster) {
		w.complain("the notice %+v names no event of the spec, or no actor", notice)
		return
	}
	if w.noticed == nil {
		w.noticed = make([]float64, len(w.spec.Events))
	}
	w.noticed[notice.Event] += notice.Amount
}

func (w *witness) Decide(situation *arenas.Situation) arenas.Decision {
	w.record.decisions++
	if len(situation.Senses) != len(w.spec.Senses) || situation.Time < w.time {
		w.complain("got %d senses for the spec's %d, at time %v after %v", len(situation.Senses), len(w.spec.Senses), situation.Time, w.time)
		return arenas.Decision{}
	}
	w.time = situation.Time
	for i, value := range situation.Senses {
		if !within(w.spec.Senses[i].Range, value) {
			w.complain("the sense %s read %v, outside its range", w.spec.Senses[i].Name, value)
		}
		w.record.senses = w.record.senses*31 + math.Float64bits(value)
	}
	if w.fixed != anyAction {
		return arenas.Decision{Action: w.fixed}
	}
	const fickleness = 0.05 // low enough that an action gets somewhere
	if w.luck.Chance(fickleness) {
		w.action = w.luck.Intn(len(w.spec.Actions))
	}
	decision := arenas.Decision{Action: w.action}
	if len(situation.Nearby) > 0 {
		decision.Target = random.Pick(&w.luck, situation.Nearby)
	}
	return decision
}

func (w *witness) checkLife(life arenas.Life, seconds float64) error {
	switch {
	case !(life.Lifespan >= 0 && life.Lifespan <= seconds):
		return fmt.Errorf("a lifespan of %v s in an episode of %v s", life.Lifespan, seconds)
	case !life.Reached && life.Lifespan > 0:
		return errors.New("it has a lifespan, but was never reached")
	case len(life.Events) != len(w.spec.Events):
		return fmt.Errorf("%d kinds of event for the spec's %d", len(life.Events), len(w.spec.Events))
	}
	for event, amount := range life.Events {
		if !within(nil, amount) {
			return fmt.Errorf("%v of the event %s", amount, w.spec.Events[event].Name)
		}
		if w.noticed != nil && math.Abs(amount-w.noticed[event]) > 1e-9*(1+math.Abs(amount)) {
			return fmt.Errorf("its life has %v of %s, but its mind was told of %v", amount, w.spec.Events[event].Name, w.noticed[event])
		}
	}
	return nil
}
