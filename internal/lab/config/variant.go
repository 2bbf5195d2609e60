package config

import (
	"cmp"
	"maps"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds/social"
)

// A Change makes a variant of an experiment. It holds only plain values, since its hash stands for it in a journal.
type Change struct {
	Rules map[string]float64 // new values, by the names that [Experiment.NumericRules] gives
	// Trees hold new texts for some [Experiment.TreeFiles], each by the name of its first class.
	Trees map[string]string
	// PlayerTree, unless it is empty, is the YAML of a tree for the player.
	PlayerTree string
	// ScriptedPlayer takes away the experiment's own tree for the player.
	ScriptedPlayer bool
}

// With returns a variant of the experiment, prepared in memory. It shares all that the change leaves alone,
// so a change to trees is cheap. Any error is a refusal of the change, such as a rule out of its range.
func (e *Experiment) With(change Change) (*Experiment, error) {
	variant := *e
	variant.VariantKey = Hash(e.VariantKey, change)
	if err := cmp.Or(variant.changePlayer(change), variant.changeTrees(change.Trees)); err != nil {
		return nil, err
	}
	if len(change.Rules) == 0 {
		return &variant, nil
	}
	variant.stageKey = variant.VariantKey
	rules := e.NumericRules()
	for _, name := range slices.Sorted(maps.Keys(change.Rules)) {
		i := slices.IndexFunc(rules, func(rule arenas.Rule) bool { return rule.Name == name })
		if i < 0 {
			return nil, input.Errorf("unknown rule %s", input.Quote(name))
		}
		if value := change.Rules[name]; !Allows(rules[i], value) {
			return nil, input.Errorf("the rule %s cannot be %v", name, value)
		}
	}
	if e.Outside != nil {
		game := *e.Outside
		variant.Outside = &game
	}
	if e.Outside.passesRules() {
		variant.Outside.rules = withNumbers(e.Outside.rules, change.Rules)
	} else {
		variant.Rules = map[string]float64{}
		maps.Copy(variant.Rules, e.Rules)
		maps.Copy(variant.Rules, change.Rules)
	}
	if err := variant.prepareAgain(); err != nil {
		return nil, err
	}
	return &variant, nil
}

// SharesStage reports whether a game of this experiment can also play another of its variants.
func (e *Experiment) SharesStage(variant *Experiment) bool { return e.stageKey == variant.stageKey }

func (e *Experiment) prepareAgain() (err error) {
	if e.Outside != nil {
		e.Outside.Maps, e.Outside.Slots = nil, nil
		e.Arena.Prepare = e.prepareOutside
	}
	if e.Stage, err = e.Arena.Prepare(e.Setup()); err != nil {
		return input.Errorf("%v", err)
	}
	if e.Community != nil && len(e.Stage.Roster) > social.MaxMembers {
		return input.Errorf("%d NPCs are past the limit of %d for a social mind", len(e.Stage.Roster), social.MaxMembers)
	}
	for class, slots := range e.Slots() {
		if len(slots) == 0 {
			return input.Errorf("the rules leave no place for the class %s", e.Classes[class].Name)
		}
	}
	return nil
}

// Allows reports whether a rule may have a value.
func Allows(rule arenas.Rule, value float64) bool {
	bounds := BoundsOf(rule)
	return value >= bounds.Min && value <= bounds.Max && (!rule.Whole || value == float64(int(value)))
}

// BoundsOf returns a rule's range, or the widest if it declares none.
func BoundsOf(rule arenas.Rule) arenas.Range {
	if rule.Range != nil {
		return *rule.Range
	}
	return arenas.Range{Min: -MaxPoints, Max: MaxPoints}
}

// NumericRules lists the rules that a [Change] may set, each with the experiment's value as its Default.
// For an outside game that declares none, they are the numbers under the experiment's key "rules", and have no range.
func (e *Experiment) NumericRules() (rules []arenas.Rule) {
	if e.Outside.passesRules() {
		eachNumber(e.Outside.rules, "", func(name string, _ *document.Node, value float64) {
			rules = append(rules, arenas.Rule{Entry: arenas.Entry{Name: name}, Default: value})
		})
		return rules
	}
	rules = slices.Clone(e.Arena.Spec.Rules)
	for i, rule := range rules {
		rules[i].Default = e.ruleValue(rule)
	}
	return rules
}

// eachNumber visits the numbers in nested groups of rules, with their dotted names.
func eachNumber(group *document.Node, prefix string, visit func(name string, node *document.Node, value float64)) {
	if group == nil || group.Kind != document.Map {
		return
	}
	for _, child := range group.Children {
		if value, isNumber := input.Decimal(child.JSON()); isNumber {
			visit(prefix+child.Key, child, value)
		}
		eachNumber(child, prefix+child.Key+".", visit)
	}
}

func withNumbers(group *document.Node, values map[string]float64) *document.Node {
	if group == nil {
		return nil
	}
	group = group.Clone()
	eachNumber(group, "", func(name string, node *document.Node, _ float64) {
		if value, isChanged := values[name]; isChanged {
			node.Text = document.FormatNumber(value)
		}
	})
	return group
}
