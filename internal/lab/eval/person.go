package eval

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
)

// ErrAbandoned ends an episode that its person has left.
var ErrAbandoned = errors.New("the player left before the end")

// A View is all that a person is shown of one tick.
type View struct {
	arenas.Frame           // only what the player perceives
	Senses       []float64 // the player's latest, or nil
}

// A Person is the player's mind in an episode that someone plays, or played. It gives one input for each tick.
//
// An arena does not say that a frame is its last. So the person is asked for an input only once the arena
// needs one or shows another frame, and is never asked after the last.
type Person struct {
	ask   func(*View) (in arenas.Input, goesOn bool)
	view  View
	isDue bool // the view has had no answer
	input arenas.Input
}

// Replaying returns a person who gives the inputs of an earlier episode, and then leaves.
func Replaying(inputs []arenas.Input) *Person {
	return &Person{ask: func(*View) (in arenas.Input, goesOn bool) {
		if len(inputs) == 0 {
			return in, false
		}
		in, inputs = inputs[0], inputs[1:]
		return in, true
	}}
}

// Watch implements [arenas.Person].
func (p *Person) Watch(f *arenas.Frame) {
	p.answer()
	p.view.Frame = arenas.Frame{
		Time: f.Time, Ground: f.Ground, Night: f.Night, Bodies: slices.Clone(f.Bodies), Props: slices.Clone(f.Props), Cues: slices.Clone(f.Cues),
	}
	p.isDue = true
}

// Input implements [arenas.Person].
func (p *Person) Input() arenas.Input {
	p.answer()
	return p.input
}

func (p *Person) answer() {
	if !p.isDue {
		return
	}
	in, goesOn := p.ask(&p.view)
	if !goesOn {
		panic(ErrAbandoned) // an arena has no other way to be stopped, and playOn recovers
	}
	p.input, p.isDue = in, false
}

// Decide implements [arenas.Mind]. It only keeps the senses.
func (p *Person) Decide(situation *arenas.Situation) arenas.Decision {
	p.view.Senses = append(p.view.Senses[:0], situation.Senses...)
	return arenas.Decision{}
}

// Reset implements [arenas.Mind]. A person plays one episode.
func (*Person) Reset(uint64) {}

// Notice implements [arenas.Mind].
func (*Person) Notice(arenas.Notice) {}

// Explain implements [arenas.Mind].
func (*Person) Explain() []arenas.Reason { return nil }

// A Session is an episode that goes on one tick at a time, as its person's inputs arrive. It runs the arena as a coroutine.
type Session struct {
	// Inputs are those so far, one for each tick.
	Inputs []arenas.Input
	// IsOver is set once the episode has ended or failed. Result and Err then say how.
	IsOver bool
	Result Result
	Err    error

	person Person
	next   func() (struct{}, bool)
	stop   func()
}

// Begin plays a trial up to its first input. The evaluator may play nothing else until the session is over or abandoned.
func (e *Evaluator) Begin(trial Trial) *Session {
	s := &Session{}
	trial.Person = &s.person
	s.next, s.stop = iter.Pull(func(yield func(struct{}) bool) {
		s.person.ask = func(*View) (in arenas.Input, goesOn bool) {
			if !yield(struct{}{}) {
				return in, false
			}
			return s.Inputs[len(s.Inputs)-1], true
		}
		s.Result, s.Err = e.Observe(context.Background(), trial, Observer{})
		s.IsOver = true
	})
	s.next()
	return s
}

// View returns what the person sees now. It is valid until the next step.
func (s *Session) View() *View { return &s.person.view }

// Step plays one tick, unless the episode is over.
func (s *Session) Step(in arenas.Input) {
	if !s.IsOver {
		s.Inputs = append(s.Inputs, in)
		s.next()
	}
}

// Abandon ends an episode that is not over with [ErrAbandoned].
func (s *Session) Abandon() { s.stop() }
