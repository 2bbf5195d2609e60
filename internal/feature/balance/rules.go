package balance

import (
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

const (
	targetReach = 4   // with no range given, a target may multiply or divide a rule by this
	surveyReach = 0.2 // and a survey looks for cliffs within this share of it
)

// A rule is one that may be varied. Its Default is the experiment's value.
type rule struct {
	arenas.Rule
	low, high float64 // the values that are searched
	isRanged  bool    // the user gave those
}

// chooseRules reads the lists of --vary. The name of a group stands for all its rules,
// but a target may turn a switch only if it is named.
func chooseRules(e *config.Experiment, lists []string, hasTarget bool) (chosen []*rule, _ error) {
	known, isDeclared := e.NumericRules(), len(e.Arena.Spec.Rules) > 0
	if len(known) == 0 || !isDeclared && len(lists) == 0 {
		if e.Outside == nil {
			return nil, input.Errorf("the arena %s has no rules to balance", e.Arena.Spec.Name)
		}
		return nil, input.Errorf("the game %s declares no rules; list them in its spec, or give numbers under the experiment's key rules and name them as --vary RULE=LOW..HIGH", e.Arena.Spec.Name)
	}
	if len(lists) == 0 {
		for _, declared := range known {
			chosen = append(chosen, newRule(declared, hasTarget))
		}
		return chosen, nil
	}
	for item := range strings.SplitSeq(strings.Join(lists, ","), ",") {
		rules, err := readItem(strings.TrimSpace(item), known, isDeclared, hasTarget)
		if err != nil {
			return nil, input.Errorf("--vary: %v", err)
		}
		for _, r := range rules {
			if slices.ContainsFunc(chosen, func(earlier *rule) bool { return earlier.Name == r.Name }) {
				return nil, input.Errorf("--vary: %s is given twice", r.Name)
			}
			chosen = append(chosen, r)
		}
	}
	return chosen, nil
}

func readItem(item string, known []arenas.Rule, isDeclared, hasTarget bool) (rules []*rule, _ error) {
	name, bounds, isRanged := strings.Cut(item, "=")
	name = strings.TrimSpace(name)
	var names []string
	for _, declared := range known {
		names = append(names, declared.Name)
		isInGroup := strings.HasPrefix(input.Fold(declared.Name), input.Fold(name)+".")
		if input.Fold(declared.Name) == input.Fold(name) || isInGroup && (!hasTarget || !isSwitch(declared)) {
			rules = append(rules, newRule(declared, hasTarget))
		}
	}
	_, isNumber := input.Decimal(strings.Split(name, "..")[0])
	switch {
	case name == "":
		return nil, input.Errorf("a rule's name is missing; write a list such as health,player.speed=3..4")
	case len(rules) == 0 && isNumber:
		return nil, input.Errorf("%s is no rule; a range is LOW..HIGH, and decimals take a point", input.Quote(item))
	case len(rules) == 0:
		return nil, input.Errorf("%s", input.Unknown("rule", name, names))
	case isRanged && len(rules) > 1:
		return nil, input.Errorf("%s is a group of rules; give a range to one of them, such as %s", name, rules[0].Name)
	case isRanged:
		return rules, rules[0].readRange(bounds, isDeclared)
	case !isDeclared:
		return nil, input.Errorf("the game does not declare %s, so it needs a range, as %[1]s=LOW..HIGH", rules[0].Name)
	case hasTarget && len(rules) == 1 && rules[0].Default == 0 && rules[0].Range == nil:
		return nil, input.Errorf("%s is 0 and has no limits, so it needs a range, as %[1]s=LOW..HIGH", rules[0].Name)
	}
	return rules, nil
}

// isSwitch reports whether a rule is only off or on.
func isSwitch(r arenas.Rule) bool {
	return r.Whole && r.Range != nil && *r.Range == arenas.Range{Min: 0, Max: 1}
}

// newRule gives a rule the range that is searched unless the user names one.
func newRule(declared arenas.Rule, hasTarget bool) *rule {
	r, now := &rule{Rule: declared}, declared.Default
	ends := []float64{now * (1 - surveyReach), now * (1 + surveyReach)}
	if hasTarget {
		ends = []float64{now / targetReach, now * targetReach}
	}
	r.low, r.high = tidy(slices.Min(ends)), tidy(slices.Max(ends))
	if hasTarget && now == 0 && r.Range != nil {
		r.low, r.high = r.Range.Min, r.Range.Max
	}
	if r.Whole {
		r.low, r.high = math.Floor(r.low), math.Ceil(r.high)
	}
	bounds := config.BoundsOf(declared)
	r.low, r.high = max(r.low, bounds.Min), min(r.high, bounds.Max)
	return r
}

// readRange takes LOW..HIGH. A rule that the game does not declare is whole unless a decimal point says otherwise.
func (r *rule) readRange(text string, isDeclared bool) error {
	first, last, _ := strings.Cut(text, "..")
	low, hasLow := input.Decimal(strings.TrimSpace(first))
	high, hasHigh := input.Decimal(strings.TrimSpace(last))
	if !hasLow || !hasHigh || strings.Contains(text, "...") || !(low < high) {
		return input.Errorf("the range of %s must be LOW..HIGH with the lower number first, such as 80..120 or 0.5..1.5, with a decimal point and no comma, not %s", r.Name, input.Quote(text))
	}
	if !isDeclared {
		r.Whole = !strings.Contains(first+last, ".") && r.Default == math.Trunc(r.Default)
	}
	if !config.Allows(r.Rule, low) || !config.Allows(r.Rule, high) {
		bounds, kind := config.BoundsOf(r.Rule), "numbers"
		if r.Whole {
			kind = "whole numbers"
		}
		return input.Errorf("%s takes %s from %s to %s, not %s", r.Name, kind, number(bounds.Min), number(bounds.Max), text)
	}
	r.low, r.high, r.isRanged = low, high, true
	return nil
}

// scale is what a change is measured against: the rule's value or, if that is 0, its range.
func (r *rule) scale() float64 {
	if r.Default == 0 {
		return r.high - r.low
	}
	return math.Abs(r.Default)
}

// isForOtherStyle reports whether a rule is under styles.NAME, for a style that is not the player's.
// An outside game need not follow that convention.
func (r *rule) isForOtherStyle(e *config.Experiment) bool {
	for i, style := range e.Arena.Spec.Styles {
		if e.Outside == nil && i != e.Player.Style && strings.HasPrefix(r.Name, "styles."+style.Name+".") {
			return true
		}
	}
	return false
}
