package schema

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

func points(about string) *Schema { return number(about, -config.MaxPoints, config.MaxPoints) }

func (g Game) scoring() *Schema {
	s := table("Points for a life, as a table or a CSV file; higher is better. It replaces the preset's whole table.", keys{
		"events":     g.eventPoints(),
		"per_second": points("Points for each second of lifespan"),
		"bands":      band().orList(),
		"bar":        g.bar(),
	}).orSheet()
	s.Pattern += "|^delegate$" // in the saved copy of an experiment that Go code scored
	return s
}

func (g Game) eventPoints() *Schema {
	events := table("Points for each unit of an event", keys{}).orSheet()
	for _, event := range g.Spec.Events {
		term := points("")
		term.Description = describe(event)
		events.Properties[event.Name] = term
	}
	if !g.isKnown() {
		events.AdditionalProperties = points("")
	}
	return events
}

func band() *Schema {
	const longestLife = 1e6
	s := table("Points from the first band that holds the lifespan. The last may have no limit.", keys{
		"under":  number("Lives shorter than this, in seconds", 0, longestLife),
		"up_to":  number("Lives of at most this, in seconds", 0, longestLife),
		"points": points("What such a life earns"),
	})
	s.Required = []string{"points"}
	s.Dependencies = map[string]any{"under": checking(keys{"up_to": refused("A band has under or up_to, not both.")})}
	return s
}

func (g Game) bar() *Schema {
	s := &Schema{Description: "Events that bar a genome from breeding", Type: types{"array", "string", "null"}, Items: text("")}
	if len(g.Spec.Events) > 0 {
		event := " *" + alternatives(arenas.Names(g.Spec.Events)) + " *"
		s.Items, s.Pattern, s.PatternErrorMessage = choice("", g.Spec.Events...), "^"+event+"(,"+event+")*$", "Expected a list of the arena's events."
	}
	return s
}
