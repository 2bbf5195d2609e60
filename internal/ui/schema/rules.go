package schema

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

const (
	aboutRules      = "The game's balance numbers, as nested or dotted keys, or a CSV file"
	aboutClassRules = "Its own values of the rules that a class may change"
)

func anyRules(about string) *Schema {
	s := table(about, nil).orCSV()
	s.AdditionalProperties = nil
	return s
}

func (g Game) rules() *Schema {
	if !g.checksRules() {
		return anyRules(aboutRules)
	}
	return ruleGroup(aboutRules, propertyPointer("#", "rules"), g.Spec.Rules).orCSV()
}

func classRulesName(class string) string { return class + "_rules" }

// classRules defines, for each class of the arena, the rules of any class that is like it.
func (g Game) classRules() keys {
	definitions := keys{}
	for _, class := range g.Spec.Classes {
		name := classRulesName(class.Name)
		definitions[name] = anyRules(aboutClassRules)
		if g.checksRules() {
			definitions[name] = ruleGroup(aboutClassRules, ref(name).Ref, g.rulesOf(class.Name)).orCSV()
		}
	}
	return definitions
}

// rulesOf lists a class's rules under each name that it may give them: for the
// class melee, "health" is short for "melee.health", and hides any other "health".
func (g Game) rulesOf(class string) (rules []arenas.Rule) {
	var hidden []string
	for _, rule := range g.Spec.Rules {
		if short, isOwn := strings.CutPrefix(rule.Name, class+"."); isOwn {
			hidden = append(hidden, firstPart(short))
			if rule.PerClass {
				rule.Name = short
				rules = append(rules, rule)
			}
		}
	}
	for _, rule := range g.Spec.Rules {
		owner := firstPart(rule.Name)
		isAnothers := owner != class && slices.Contains(arenas.Names(g.Spec.Classes), owner)
		if rule.PerClass && !isAnothers && !slices.Contains(hidden, owner) {
			rules = append(rules, rule)
		}
	}
	return rules
}

func firstPart(name string) string {
	first, _, _ := strings.Cut(name, ".")
	return first
}

// ruleGroup nests rules by the dots in their names. Dotted keys are patterns that
// point at the nested ones, so an editor checks both forms and suggests one.
func ruleGroup(about, pointer string, rules []arenas.Rule) *Schema {
	group := table(about, keys{})
	group.PatternProperties = keys{}
	members := map[string][]arenas.Rule{}
	for _, rule := range rules {
		path := strings.Split(rule.Name, ".")
		if len(path) == 1 {
			group.Properties[rule.Name] = ruleValue(rule)
			continue
		}
		target := propertyPointer(pointer, path[0])
		for depth := 1; depth < len(path); depth++ {
			target = propertyPointer(target, path[depth])
			group.PatternProperties[exactPattern([]string{strings.Join(path[:depth+1], ".")})] = &Schema{Ref: target}
		}
		rule.Name = strings.Join(path[1:], ".")
		members[path[0]] = append(members[path[0]], rule)
	}
	for name, inner := range members {
		group.Properties[name] = ruleGroup("", propertyPointer(pointer, name), inner)
	}
	return group
}

func ruleValue(rule arenas.Rule) *Schema {
	limits, kind := config.BoundsOf(rule), number
	if rule.Whole {
		kind = integer
	}
	s := kind("", limits.Min, limits.Max)
	s.Description, s.Default = describe(rule.Entry), rule.Default
	return s
}
