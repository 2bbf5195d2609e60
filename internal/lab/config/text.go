package config

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// text writes the whole experiment, and notes in files what must go beside it.
func (e *Experiment) text(files *copies) string {
	var y yamlText
	spec := &e.Arena.Spec
	described, defaults := spec.Name, "Only arena is required: a key that you delete takes the preset's value."
	if len(e.latestHeld()) > 0 {
		defaults = "Only arena is required: a key that you delete takes its value in the preset as first released."
	}
	if e.Outside != nil {
		described, defaults = store.ExperimentFile, "Only arena and scoring are required: a key that you delete takes its default."
	}
	y.comment("A genie experiment. Try it with `genie check`, `genie play` and `genie run`.",
		defaults,
		"`genie describe "+described+"` lists the senses, actions, events and rules.")
	y.line("", "format: %d", experimentFormat)
	levelsText := e.levelsText
	if g := e.Outside; g != nil {
		e.outsideText(&y, files)
		levelsText = g.mapsText
	} else {
		y.line("", "arena: %s", yamlString(spec.Name))
	}
	y.keys(slices.DeleteFunc(e.Keys(""), func(key Key) bool { return key.Name == "draw" })) // it goes with the feelings
	y.line("", "evaluate:")
	y.keys(e.Keys("evaluate"))
	if len(e.Opponents) > 0 {
		y.line("further opponents for the final figures", "  players:")
	}
	for _, opponent := range e.Opponents {
		y.line("", "    - {skill: %s, style: %s}", number(opponent.Skill), yamlString(spec.Styles[opponent.Style].Name))
	}
	y.line("", "record:")
	y.keys(e.Keys("record"))
	if spec.HasPlayer() {
		y.line("", "player:")
		y.line("from 0 to 1", "  skill: %s", number(e.Player.Skill))
		y.line(strings.Join(arenas.Names(spec.Styles), ", "), "  style: %s", yamlString(spec.Styles[e.Player.Style].Name))
	}
	if e.PlayerTree != nil {
		y.line("chooses in place of the style's script", "  tree: %s", yamlString(files.add(e.playerFile.name, e.playerFile.data)))
	}
	if e.Start != nil {
		y.line("generation 0 is drawn from these genomes", "start: {file: %s}", yamlString(files.add(e.startFile.name, e.startFile.data)))
	}
	sections := []string{y.String() + levelsText(files), e.emotionsText() + e.feelingsText(files), e.classesText(files) + e.peopleText(files), e.scoringText(), e.evolutionText() + e.goalText(), e.rulesText()}
	if len(e.axes) > 0 {
		sections = slices.Insert(sections, 1, e.sweepText(files))
	}
	return strings.Join(sections, "\n")
}

func (e *Experiment) emotionsText() string {
	var y yamlText
	var pins []string
	for _, name := range e.Emotions.Names() {
		if value, _ := e.Emotions.Pinned(name); slices.Contains(e.pinned, name) {
			pins = append(pins, yamlString(name)+": "+number(value))
		}
	}
	y.comment("To add an emotion, list it here and use it in a tree.")
	if len(e.Plan().Signed) > 0 {
		y.comment("Here a trait runs from 0 to 1, and 0.5 is neutral. Reports show it from -1 to 1.")
	}
	y.line("", "emotions: %s", yamlList(e.listedEmotions()))
	y.line("held fixed, as in {"+e.Emotions.Names()[0]+": 0}", "pin: {%s}", strings.Join(pins, ", "))
	y.line("kept in a range, as in {"+e.Emotions.Names()[0]+": [0, 0.2]}; a class may have its own", "bounds: {%s}", e.boundsText(e.Emotions, genome.Set{}))
	return y.String() + e.moodsText()
}

// boundsText lists the bounds of a set that are neither pins nor those of its base.
func (e *Experiment) boundsText(set, base genome.Set) string {
	var entries []string
	for _, name := range set.Names() {
		low, high := set.Bounds(name)
		if baseLow, baseHigh := base.Bounds(name); (low != baseLow || high != baseHigh) && !slices.Contains(e.pinned, name) {
			entries = append(entries, fmt.Sprintf("%s: [%s, %s]", yamlString(name), number(low), number(high)))
		}
	}
	return strings.Join(entries, ", ")
}

func (e *Experiment) classesText(files *copies) string {
	var y yamlText
	y.comment("Each class has its own tree and its own population. To add one:",
		"  veteran: {like: "+e.Classes[0].Like+", count: 1, tree: veteran.yaml, rules: {}}")
	y.line("", "classes:")
	for _, c := range slices.Concat(e.Classes, e.inactive) {
		y.line("", "  %s:", yamlString(c.Name))
		if c.Name != c.Like {
			y.line("", "    like: %s", yamlString(c.Like))
		}
		if c.Count > 0 || slices.Contains(e.inactive, c) {
			y.line("", "    count: %d", c.Count)
		}
		if c.mindFile.name != "" {
			y.line("", "    %s: %s", c.key(), yamlString(files.add(c.mindFile.name, c.mindFile.data)))
		}
		if e.Outside.passesRules() {
			passedRulesText(&y, "    ", e.Outside.classRules[c])
		}
		if bounds := e.boundsText(c.Genes, e.inheritedGenes(c)); bounds != "" {
			y.line("", "    bounds: {%s}", bounds)
		}
		if len(c.Rules) > 0 {
			y.line("", "    rules:")
		}
		for _, name := range slices.Sorted(maps.Keys(c.Rules)) {
			y.line("", "      %s: %s", name, number(c.Rules[name]))
		}
	}
	return y.String()
}

// inheritedGenes returns the bounds that a class has when its text gives none.
func (e *Experiment) inheritedGenes(derived *Class) genome.Set {
	for _, c := range slices.Concat(e.Classes, e.inactive) {
		if c != derived && c.Name == derived.Like {
			return c.Genes
		}
	}
	return e.Emotions
}

func (e *Experiment) scoringText() string {
	var y yamlText
	if e.Delegate != nil {
		y.line("Go code scored this experiment", "scoring: %s", delegated)
		return y.String()
	}
	y.line("points for a life; higher is better", "scoring:")
	y.line("points for each unit of an event", "  events:")
	for _, term := range e.Scoring.Events {
		y.line("", "    %s: %s", yamlString(term.Event), number(term.Points))
	}
	y.line("points for each second survived", "  per_second: %s", number(e.Scoring.PerSecond))
	var bands []string
	for _, band := range e.Scoring.Bands {
		limit := "under: " + number(band.Limit) + ", "
		if band.Inclusive {
			limit = "up_to: " + number(band.Limit) + ", "
		} else if math.IsInf(band.Limit, 1) {
			limit = ""
		}
		bands = append(bands, "{"+limit+"points: "+number(band.Points)+"}")
	}
	y.line("by lifespan, as in [{under: 3, points: -2}, {points: 1}]", "  bands: [%s]", strings.Join(bands, ", "))
	y.line("events that bar an NPC from breeding", "  bar: %s", yamlList(e.Scoring.Bar))
	return y.String()
}

func (e *Experiment) evolutionText() string {
	var y yamlText
	y.line("", "evolution:")
	y.keys(e.Keys("evolution"))
	return y.String()
}

func (e *Experiment) rulesText() string {
	var y yamlText
	if e.Outside.passesRules() {
		passedRulesText(&y, "", e.Outside.rules)
		return y.String()
	}
	y.line("the arena's balance numbers", "rules:")
	var open []string // the groups that the last rule was in
	held := e.latestHeld()
	for _, rule := range e.Arena.Spec.Rules {
		if rule.Added && e.ruleValue(rule) == rule.Default {
			continue // so that the text and the settings of a run from before the rule stay as they were
		}
		path := strings.Split(rule.Name, ".")
		groups := path[:len(path)-1]
		for depth, group := range groups {
			if depth >= len(open) || !slices.Equal(open[:depth+1], groups[:depth+1]) {
				y.line("", "%s%s:", strings.Repeat("  ", depth+1), group)
			}
		}
		open = groups
		about := rule.About
		if rule.Unit != "" {
			about += " (" + rule.Unit + ")"
		}
		if change := findChange(held, rule); change != nil {
			about += "; " + change.released + " if deleted"
		}
		y.line(about, "%s%s: %s", strings.Repeat("  ", len(path)), path[len(groups)], number(e.ruleValue(rule)))
	}
	return y.String()
}

func (e *Experiment) ruleValue(rule arenas.Rule) float64 {
	if value, changed := e.Rules[rule.Name]; changed {
		return value
	}
	return rule.Default
}
