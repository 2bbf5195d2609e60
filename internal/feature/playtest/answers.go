package playtest

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Answers are one participant's.
type Answers struct {
	Format      int `json:"format"`
	Participant int `json:"participant"`
	// Blind gives, for each condition so far, the emotion that was named.
	Blind map[string]string `json:"blind,omitempty"`
	// Pairs say of every pair, by name, whether it was noticed.
	Pairs map[string]bool `json:"pairs,omitempty"`
	// Ratings give every emotion one of the [Grades].
	Ratings map[string]string `json:"ratings,omitempty"`
}

func (a *Answers) file() string {
	return filepath.Join(answersFolder, fmt.Sprint(a.Participant, ".json"))
}

// check refuses answers to questions that the study does not ask, and a form that is half filled in.
func (s *Study) check(a *Answers) error {
	for _, condition := range slices.Sorted(maps.Keys(a.Blind)) {
		if named := a.Blind[condition]; s.position(condition) < 0 || s.position(named) < 0 {
			return input.Errorf("the blind form takes only the study's emotions, not %s for %s", input.Quote(named), input.Quote(condition))
		}
	}
	isUnanswered := func(p Pair) bool {
		_, isAnswered := a.Pairs[p.Name()]
		return !isAnswered
	}
	if a.Pairs != nil && (len(a.Pairs) != len(s.Pairs) || slices.ContainsFunc(s.Pairs, isUnanswered)) {
		return input.Errorf("the pairs form needs an answer for each of its %d pairs, and no other", len(s.Pairs))
	}
	isUngraded := func(d Described) bool { return !slices.Contains(Grades, a.Ratings[d.Name]) }
	if a.Ratings != nil && (len(a.Ratings) != len(s.Emotions) || slices.ContainsFunc(s.Emotions, isUngraded)) {
		return input.Errorf("the ratings form needs one of %s for each of its %d emotions, and no other", strings.Join(Grades, ", "), len(s.Emotions))
	}
	return nil
}

// The kinds of step, besides the forms.
const (
	PlayStep = "play"
	DoneStep = "done"
)

// A Step is what a participant does next.
type Step struct {
	Kind string `json:"kind"` // a form, [PlayStep] or [DoneStep]
	// In a study, it is the Round'th of that many Rounds.
	Round  int `json:"round,omitempty"`
	Rounds int `json:"rounds,omitempty"`
	// IsRepeat is set if the round was played before, but was left or showed too little of a marked NPC.
	IsRepeat bool `json:"is_repeat,omitempty"`

	emotion string // the round's condition, which the page is never told
}

// StepOf returns what a participant does next. It follows from the stored files alone, so a study goes on where it stopped.
func (p *Playtest) StepOf(participant int) Step {
	step := Step{Kind: PlayStep}
	if p.Study != nil {
		step = p.studyStep(participant)
	}
	if step.Kind == PlayStep && p.IsSpent() {
		return Step{Kind: DoneStep}
	}
	return step
}

func (p *Playtest) studyStep(participant int) Step {
	s, own, answers := p.Study, p.Of(participant), cmp.Or(p.Answers[participant], &Answers{})
	for round, condition := range order(p.Experiment.Seed, participant, len(s.Emotions)) {
		step := Step{Kind: PlayStep, Round: round + 1, Rounds: len(s.Emotions), emotion: s.Emotions[condition].Name}
		counts := func(t *Playthrough) bool {
			return t.Emotion == step.emotion && t.isFinished() && (t.SawMarked || !s.Has(Blind))
		}
		if !slices.ContainsFunc(own, counts) {
			step.IsRepeat = slices.ContainsFunc(own, func(t *Playthrough) bool { return t.Emotion == step.emotion })
			return step
		}
		if s.Has(Blind) && answers.Blind[step.emotion] == "" {
			step.Kind = string(Blind)
			return step
		}
	}
	switch {
	case s.Has(Pairs) && answers.Pairs == nil:
		return Step{Kind: string(Pairs)}
	case s.Has(Ratings) && answers.Ratings == nil:
		return Step{Kind: string(Ratings)}
	}
	return Step{Kind: DoneStep}
}

// A Reply is a filled-in form. It has the one field that the form asks for.
type Reply struct {
	Blind   string            `json:"blind"`
	Pairs   map[string]bool   `json:"pairs"`
	Ratings map[string]string `json:"ratings"`
}

// Answer keeps a participant's reply to the form that is due, until the next save. No answer is ever replaced.
func (p *Playtest) Answer(participant int, reply Reply) error {
	if err := CheckCode(participant); err != nil {
		return err
	}
	a := *cmp.Or(p.Answers[participant], &Answers{Format: format, Participant: participant})
	switch step := p.StepOf(participant); {
	case Form(step.Kind) == Blind && p.Study.position(reply.Blind) >= 0:
		if a.Blind == nil {
			a.Blind = map[string]string{}
		}
		a.Blind[step.emotion] = reply.Blind
	case Form(step.Kind) == Pairs && reply.Pairs != nil:
		a.Pairs = reply.Pairs
	case Form(step.Kind) == Ratings && reply.Ratings != nil:
		a.Ratings = reply.Ratings
	default:
		return input.Errorf("that is no answer to what participant %d is asked now", participant)
	}
	if err := p.Study.check(&a); err != nil {
		return err
	}
	p.Answers[participant] = &a
	p.unsaved = append(p.unsaved, record{a.file(), &a})
	return nil
}
