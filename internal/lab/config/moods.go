package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
)

const reactivityGene, evolvedReactivity = "reactivity", "evolve"

// moodSettings hold the key "moods". They are kept while off, so that a saved experiment shows them.
type moodSettings struct {
	enabled          bool
	fade, reactivity float64
	evolves          bool
	addsGene         bool // the list of emotions does not name it
	pushes           []writtenPush
}

type writtenPush struct {
	emotion, causeName string
	cause              moods.Cause
	amount             float64
	node               *document.Node
}

// listedEmotions is the saved list of emotions. It omits the gene reactivity if moods
// added it, or that gene would stay when reactivity is later set to a number.
func (e *Experiment) listedEmotions() []string {
	return slices.DeleteFunc(e.Emotions.Names(), func(name string) bool { return e.moods.addsGene && name == reactivityGene })
}

func (e *Experiment) moodsText() string {
	s := &e.moods
	if !s.enabled && !s.evolves && len(s.pushes) == 0 && s.fade == defaultFade && s.reactivity == 1 {
		return ""
	}
	var y yamlText
	reactivity := number(s.reactivity)
	if s.evolves {
		reactivity = evolvedReactivity
	}
	y.line("a gene is a resting level, and what happens pushes the emotion", "moods:")
	y.keys(e.Keys("moods"))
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

// hashMoods adds nothing while moods are off, so that a baseline holds whatever their table.
func (e *Experiment) hashMoods(inputs map[string]string) {
	s := &e.moods
	if e.Moods == nil {
		return
	}
	values := []any{s.fade, s.reactivity, s.evolves}
	for _, push := range s.pushes {
		values = append(values, push.emotion, push.causeName, push.amount)
	}
	inputs["moods"] = Hash(values...)
}

// adjustSettings lets a run resume after a change to moods that are off.
func (s *moodSettings) adjustSettings(settings map[string]string) {
	maps.DeleteFunc(settings, func(key, value string) bool {
		return !s.enabled && strings.HasPrefix(key, "moods.") && value != evolvedReactivity
	})
}
