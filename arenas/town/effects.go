package town

import (
	"maps"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

const maxEffect = 10

// An effect is the change in an hour to each state value, and then to a companion's opinion.
type effect [states + 1]float64

const opinion = states

// classRules are a class's rules, with the effect of each condition and action.
type classRules struct {
	*rules
	awake, asleep, inWant effect
	actions               [len(actions)]effect
}

var conditionTexts = map[string]string{"awake": "while awake", "asleep": "while asleep", "in_want": "while starving, parched or exhausted"}

// eachEffect visits the effects that rules.yaml lists, which are those that users may change.
func eachEffect(visit func(cause string, state int, rule arenas.Rule)) {
	names := append(arenas.Names(senses[:states]), "opinion")
	for _, cause := range defaultEffects.Children {
		for _, value := range cause.Children {
			rule := arenas.Rule{PerClass: true, Entry: arenas.Entry{
				Name: "effects." + cause.Key + "." + value.Key, Unit: "share/h", Range: &arenas.Range{Min: -maxEffect, Max: maxEffect},
			}}
			when, what := "during "+cause.Key, value.Key
			if about, isCondition := conditionTexts[cause.Key]; isCondition {
				when = about
			}
			if what == "opinion" {
				what = "the other's opinion of it"
			}
			var err error
			if rule.Default, err = value.Number(-maxEffect, maxEffect); err != nil {
				panic(err)
			}
			rule.About = "the change in " + what + " " + when
			visit(cause.Key, slices.Index(names, value.Key), rule)
		}
	}
}

func effectRules() (list []arenas.Rule) {
	eachEffect(func(_ string, _ int, rule arenas.Rule) { list = append(list, rule) })
	return list
}

// resolve lays the changes over the defaults: the effects first, and then the other rules.
func resolve(changes map[string]float64) (w *classRules, err error) {
	w = &classRules{}
	changed := maps.Clone(changes) // each rule is deleted once it is used
	effects := map[string]*effect{"awake": &w.awake, "asleep": &w.asleep, "in_want": &w.inWant}
	for i, a := range actions {
		effects[a.name] = &w.actions[i]
	}
	eachEffect(func(cause string, state int, rule arenas.Rule) {
		value, isChanged := changed[rule.Name]
		delete(changed, rule.Name)
		if !isChanged {
			value = rule.Default
		}
		effects[cause][state] = value
		if !(value >= -maxEffect && value <= maxEffect) {
			err = input.Errorf("the rule %s cannot be %v", rule.Name, value)
		}
	})
	if err == nil {
		w.rules, err = rulebook.Resolve(changed)
	}
	return w, err
}
