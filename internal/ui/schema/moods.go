package schema

import (
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
)

const causesName = "causes"

func (g Game) moods() *Schema {
	pushes := g.byEmotion("For each emotion, the events, SENSE_rises and SENSE_falls that move it. It replaces the preset's table.", defined(causesName))
	reactivity := number("Multiplies every push. With evolve it is twice a further gene, reactivity.", 0, config.MaxReactivity)
	reactivity.Type, reactivity.Pattern, reactivity.PatternErrorMessage = types{"number", "string"}, oneOf([]string{"evolve"}), "Expected a number, or evolve."
	s := flag("Emotions that move during a life: a gene is the resting level. true turns the preset's table on.")
	s.Type, s.AdditionalProperties = append(s.Type, "object", "null"), false
	s.Properties = withKeys("moods", keys{"reactivity": reactivity, "pushes": pushes})
	return s
}

// causes is defined once, since every emotion takes them all.
func (g Game) causes() *Schema {
	causes := table("(what pushes it, and by how much for each unit)", keys{})
	if !g.isKnown() {
		causes.AdditionalProperties = number("", -config.MaxPush, config.MaxPush)
	}
	g.Spec.Senses = g.Spec.Senses[:len(g.Spec.Senses)-g.feltSenses]
	_, entries := moods.Causes(&g.Spec)
	for _, entry := range entries {
		entry.Range = nil
		causes.Properties[entry.Name] = number(describe(entry), -config.MaxPush, config.MaxPush)
	}
	return causes
}
