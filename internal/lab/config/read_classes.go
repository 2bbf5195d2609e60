package config

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

func (r *reader) readClasses(file *document.Node) {
	list := file.Get("classes")
	entries := r.Entries(list)
	if len(entries) > MaxClasses {
		r.OK(list.KeyPlace.Errorf("more classes than the limit of %d", MaxClasses))
		return
	}
	compiled := map[string]compiledMind{}
	for _, entry := range entries {
		c := r.readClass(entries, entry, nil)
		if r.Err != nil {
			return
		}
		count := -1
		r.Whole(&count, entry.Get("count"), 0, MaxCount)
		if count == 0 {
			r.inactive = append(r.inactive, c)
			continue
		}
		if !compiled[c.mindFile.name].Decides() && c.mindFile.name != "" {
			compiled[c.mindFile.name] = r.compileMind(c.mindFile, placeOf(file.Get("emotions")))
		}
		c.Count, c.compiledMind = max(count, 0), compiled[c.mindFile.name]
		r.Classes = append(r.Classes, c)
	}
	if len(r.Classes) == 0 {
		r.OK(placeOf(list).Errorf("no class is left to play"))
	}
}

// readClass starts from the class that this one is like, and lays its own tree, rules and bounds on top.
func (r *reader) readClass(all []*document.Node, entry *document.Node, derived []*document.Node) *Class {
	own := arenas.Names(r.Arena.Spec.Classes)
	c := &Class{Class: arenas.Class{Rules: map[string]float64{}}, Genes: r.Emotions}
	name, like := strings.TrimSpace(entry.Key), entry.Get("like")
	builtIn := input.Index(own, name)
	switch {
	case !r.OK(entry.Only("like", "count", "tree", "mind", "rules", "bounds")):
	case name == "" || utf8.RuneCountInString(name) > MaxClassName || strings.ContainsFunc(name, unicode.IsControl):
		r.OK(entry.KeyPlace.Errorf("a class needs a name of 1 to %d characters on one line", MaxClassName))
	case builtIn >= 0 && like != nil:
		r.OK(like.KeyPlace.Errorf("%s is one of the arena's own classes, so it cannot be like another", name))
	case builtIn >= 0:
		name, c.Like = own[builtIn], own[builtIn]
	case like == nil:
		r.OK(entry.KeyPlace.Errorf("%s (to add a class, say which it is like: {like: %s})", input.Unknown("class", name, own), own[0]))
	case slices.Contains(derived, entry):
		r.OK(like.Place.Errorf("the class %s is like itself", name))
	default:
		others := slices.DeleteFunc(slices.Clone(all), func(other *document.Node) bool { return other == entry })
		var names []string
		for _, other := range others {
			names = append(names, other.Key)
		}
		if model, err := like.Choice("class", names); r.OK(err) {
			c = r.readClass(all, others[model], append(derived, entry))
		}
	}
	c.Name, c.Genes = name, r.readBounds(entry.Get("bounds"), c.Genes)
	if g := r.Outside; g.passesRules() {
		g.classRules[c] = r.passRules(g.classRules[c], entry.Get("rules"))
	} else {
		maps.Copy(c.Rules, r.readRules(entry.Get("rules"), c.Like))
	}
	if file, err := r.readMindFile(entry); r.OK(err) && file.name != "" {
		c.mindFile = file
	}
	if c.mindFile.name == "" && r.Outside == nil {
		r.OK(entry.KeyPlace.Errorf("the class %s has no tree; give it one as classes.%[1]s.tree", name))
	}
	return c
}
