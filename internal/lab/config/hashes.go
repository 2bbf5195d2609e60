package config

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// FirstRulesSuffix ends the name of an input that holds the hash which genie's first release gave another
// input, where that differs. By it a comparison tells a change of genie from a change by the user.
const FirstRulesSuffix = ".first_rules"

// NewSummary starts the summary of a run or a play.
func (e *Experiment) NewSummary(kind *store.Kind) *result.Summary {
	return &result.Summary{Format: store.SummaryFormat, Kind: kind.Name, Plan: e.Plan(), Inputs: e.hashInputs(kind), Behaviour: e.describeBranches(kind)}
}

// hashInputs hashes plain lists of values, never our structs, so that a
// committed baseline outlives changes to the code. A setting added later must
// enter its list only when it differs from its default.
func (e *Experiment) hashInputs(kind *store.Kind) map[string]string {
	var emotions, scoring, classes []any
	for _, name := range e.Emotions.Names() {
		pin, isPinned := e.Emotions.Pinned(name)
		emotions = append(emotions, name, isPinned, pin)
	}
	for _, term := range e.Scoring.Events {
		scoring = append(scoring, term.Event, term.Points)
	}
	for _, band := range e.Scoring.Bands {
		scoring = append(scoring, band.Limit, band.Inclusive, band.Points)
	}
	var players []any
	for _, player := range append([]arenas.Player{e.Player}, e.Opponents...) {
		players = append(players, player.Skill, player.Style)
	}
	if e.PlayerTree != nil {
		players = append(players, normalised(e.playerFile.data))
	}
	inputs := map[string]string{}
	for _, c := range e.Classes {
		classes = append(classes, c.Name, c.Like, c.Count, c.Rules)
		if bounds := e.boundsText(c.Genes, genome.Set{}); bounds != "" {
			emotions = append(emotions, c.Name, bounds)
		}
		if c.Decides() {
			inputs[c.key()+"."+c.Name] = Hash(normalised(c.mindFile.data))
		}
	}
	maps.Copy(inputs, map[string]string{
		"emotions": Hash(emotions), "rules": Hash(e.hashedRules()), "classes": Hash(classes), "map": hashLevels(e.Levels),
		"player": Hash(players), "scoring": Hash(scoring, e.Scoring.PerSecond, e.Scoring.Bar),
	})
	e.hashFirstRules(inputs)
	e.hashMoods(inputs)
	e.hashFeelings(inputs)
	e.hashPeople(inputs)
	if e.Outside != nil {
		e.Outside.addHashes(inputs)
	}
	if e.Delegate != nil {
		inputs["scoring"] = delegated
	}
	if e.Goal != nil && kind == store.Run {
		inputs["goal"] = Hash(e.Goal.WinRate, e.Goal.Variety, e.GoalEpisodes)
	}
	e.hashKeys(inputs, e.keyTable(), kind == store.Run)
	e.hashAsReleased(inputs, kind)
	return inputs
}

// hashedRules leaves out each added rule that has its default.
func (e *Experiment) hashedRules() map[string]float64 {
	rules := e.allRules()
	for _, rule := range e.Arena.Spec.Rules {
		if rule.Added && rules[rule.Name] == rule.Default {
			delete(rules, rule.Name)
		}
	}
	return rules
}

func hashLevels(levels []arenas.Level) string {
	var values []any
	for _, level := range levels {
		values = append(values, level.Seed, normalised(level.Data))
	}
	return Hash(values)
}

// hashKeys adds the keys of the table. Those of evolution do not bear on a play.
func (e *Experiment) hashKeys(inputs map[string]string, table []Key, evolves bool) {
	evolution := map[int]any{}
	for _, key := range table {
		switch {
		case key.hashAt > 0:
			evolution[key.hashAt] = valueAt(cmp.Or(key.effective, key.value))
		case key.hashAt == addedLater && !key.isDefault() && (evolves || key.section != "evolution"):
			inputs[key.path()] = Hash(valueAt(key.value))
		}
	}
	if !evolves {
		return
	}
	values := make([]any, len(evolution))
	for position, value := range evolution {
		values[position-1] = value
	}
	inputs["evolution"] = Hash(append(values, e.Start)...)
}

// Hash returns a short SHA-256 digest of values as they print.
func Hash(values ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%v", values)) // fmt prints maps in key order
	return fmt.Sprintf("%x", sum[:8])
}

// normalised removes what differs between copies of one file, so that a hash ignores
// it: the line endings, the line that names the file's schema, and our own note in a level.
func normalised(data []byte) string {
	if text, err := input.Text("", document.BlankModeline(data)); err == nil {
		return strings.TrimLeft(firstRulesLine.ReplaceAllString(text, ""), "\n")
	}
	return string(data)
}
