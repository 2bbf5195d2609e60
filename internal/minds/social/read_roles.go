package social

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

func (r *reader) readRoles(file *document.Node) {
	entries, names := r.Entries(file.Get("roles")), namesOf(r.roles)
	r.readInOrder("role", "is like", entries, func(i int, visit func(int, input.Place)) {
		entry, own := entries[i], &r.roles[i]
		r.OK(entry.Only("about", "like", "actions", "goals", "values", "hears", "importance", "during", "becomes"))
		own.is.add(i)
		own.actions = r.setOf("action", r.Words(entry.Get("actions")), namesOf(r.actions))
		own.goals = r.setOf("goal", r.Words(entry.Get("goals")), namesOf(r.goals))
		own.hears = r.setOf("message", r.Words(entry.Get("hears")), namesOf(r.messages))
		own.values, own.during = r.readValues(entry.Get("values")), r.conditions(entry.Get("during"), true)
		if len(entry.Get("like").Items()) == 0 {
			own.importance = 1
		}
		for _, word := range r.Words(entry.Get("like")) {
			model := r.find("role", word, names)
			visit(model, word.Place)
			own.inherit(&r.roles[model])
		}
		r.Number(&own.importance, entry.Get("importance"), 0, 1)
		for _, next := range r.Entries(entry.Get("becomes")) {
			own.becomes = append(own.becomes, r.readTransitions(next, i)...)
		}
	})
}

// inherit leaves out the context and the transitions, or a spouse would turn back into a lover.
func (own *role) inherit(model *role) {
	own.is.include(model.is)
	own.actions.include(model.actions)
	own.goals.include(model.goals)
	own.hears.include(model.hears)
	own.importance = max(own.importance, model.importance)
	for _, value := range model.values {
		if !slices.ContainsFunc(own.values, func(c change) bool { return c.index == value.index }) {
			own.values = append(own.values, value)
		}
	}
}

func (r *reader) readValues(table *document.Node) (values []change) {
	for _, entry := range r.section(table, "values") {
		if input.Index(r.valueNames, entry.Key) < 0 {
			r.valueNames = append(r.valueNames, entry.Key)
		}
		values = append(values, change{input.Index(r.valueNames, entry.Key), r.NumberOr(entry, 0, -1, 1)})
	}
	return values
}

// readTransitions reads the ways, one or a list, in which a role becomes another.
func (r *reader) readTransitions(ways *document.Node, from int) (all []transition) {
	to := r.find("role", keyOf(ways), namesOf(r.roles))
	if to == from {
		r.OK(ways.KeyPlace.Errorf("a role cannot become itself"))
	}
	for _, way := range ways.Items() {
		r.OK(way.Only("after", "when", "keeps"))
		t := transition{role: to, after: r.setOf("action", r.Words(way.Get("after")), namesOf(r.actions)), when: r.conditions(way.Get("when"), true)}
		t.keeps = r.FlagOr(way.Get("keeps"), false)
		all = append(all, t)
	}
	if len(all) == 0 || slices.ContainsFunc(all, func(t transition) bool { return t.after == set{} && len(t.when) == 0 }) {
		r.OK(ways.KeyPlace.Errorf("say when it becomes %s, as in {after: marry} or {when: {tie: [0.5, 1]}}", ways.Key))
	}
	return all
}
