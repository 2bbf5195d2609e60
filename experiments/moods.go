package experiments

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
)

const reactivityGene, evolvedReactivity = "reactivity", "evolve"

// moodSettings are the key "moods". They are kept while off, so that a saved experiment shows them.
type moodSettings struct {
	enabled          bool
	fade, reactivity float64
	evolves          bool
	addsGene         bool // the list of emotions does not name it
	pushes           []writtenPush
	felt             *moods.Table // the pushes that play; nil while off
}

type writtenPush struct {
	emotion, causeName string
	cause              moods.Cause
	amount             float64
	node               *document.Node
}

// withMoods wraps the mind of a class that has a tree, if moods are on.
func (e *Experiment) withMoods(m *npcMind) minds.Mind {
	if e.moods.felt == nil || m.tree == nil {
		return m.Mind
	}
	moody := e.moods.felt.Around(m.Mind, m.tree)
	if e.outside != nil {
		return &clockedMind{Mind: moody, spec: &e.arena.Spec, warn: e.outside.Warn}
	}
	return moody
}

// A clockedMind keeps time for an outside game that sends none, from the pace that its spec declares.
type clockedMind struct {
	minds.Mind
	spec      *arenas.Spec
	warn      func(string)
	situation arenas.Situation
	due       float64 // the time of the next decision
	untimed   int
}

func (m *clockedMind) Reset(seed uint64) {
	m.Mind.Reset(seed)
	m.due, m.untimed = 0, 0
}

func (m *clockedMind) Decide(situation *arenas.Situation) arenas.Decision {
	const mostAtOneMoment = 3
	m.situation = *situation
	m.situation.Time = cmp.Or(situation.Time, m.due)
	decision := m.Mind.Decide(&m.situation)
	if duration := m.spec.Actions[decision.Action].Duration; duration > 0 {
		m.due += duration
	} else if m.spec.DecisionsPerSecond > 0 {
		m.due += 1 / m.spec.DecisionsPerSecond
	} else if m.untimed++; situation.Time == 0 && m.untimed == mostAtOneMoment {
		m.warn("moods cannot fade: the game sends no time with a decide, and its spec has no decisions_per_second")
	}
	return decision
}

// listedEmotions leaves out a gene that moods add, so that it goes when they stop adding it.
func (e *Experiment) listedEmotions() []string {
	return slices.DeleteFunc(e.emotions.Names(), func(name string) bool { return e.moods.addsGene && name == reactivityGene })
}

func (s *moodSettings) text() string {
	if !s.enabled && !s.evolves && len(s.pushes) == 0 && s.fade == defaultFade && s.reactivity == 1 {
		return ""
	}
	var y yamlText
	reactivity := number(s.reactivity)
	if s.evolves {
		reactivity = evolvedReactivity
	}
	y.line("a gene is a resting level, and what happens pushes the emotion", "moods:")
	y.line("", "  enabled: %t", s.enabled)
	y.line("seconds in which an emotion comes halfway back", "  fade: %s", number(s.fade))
	y.line("multiplies every push; evolve makes it a gene", "  reactivity: %s", reactivity)
	if len(s.pushes) == 0 {
		y.line("as in {EMOTION: {EVENT: 0.2, SENSE_falls: 0.5}}", "  pushes: {}")
		return y.String()
	}
	y.line("for each unit of an event, of SENSE_rises or of SENSE_falls", "  pushes:")
	var terms []string
	for i, push := range s.pushes {
		terms = append(terms, yamlString(push.causeName)+": "+number(push.amount))
		if i+1 == len(s.pushes) || s.pushes[i+1].emotion != push.emotion {
			y.line("", "    %s: {%s}", yamlString(push.emotion), strings.Join(terms, ", "))
			terms = nil
		}
	}
	return y.String()
}

// addHash adds nothing while moods are off, so that a baseline holds whatever their table.
func (s *moodSettings) addHash(inputs map[string]string) {
	if s.felt == nil {
		return
	}
	values := []any{s.fade, s.reactivity, s.evolves}
	for _, push := range s.pushes {
		values = append(values, push.emotion, push.causeName, push.amount)
	}
	inputs["moods"] = hash(values...)
}

// adjustSettings lets a run resume after a change to moods that are off.
func (s *moodSettings) adjustSettings(settings map[string]string) {
	maps.DeleteFunc(settings, func(key, value string) bool {
		return !s.enabled && strings.HasPrefix(key, "moods.") && value != evolvedReactivity
	})
}
