package sim

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A Rulebook fills an arena's rules struct T by reflection, from the data file of its defaults
// and the user's changes.
//
// Fields are float64, int, Ticks (given in seconds) or structs of those. Their tags are rule
// (the key), range ("min max"), unit, about, scope ("class" if each class may have its own
// value) and added ("true", for [arenas.Rule.Added]). A struct passes its range, unit, scope and
// added on to its fields, and its about comes before theirs.
type Rulebook[T any] struct {
	Rules  []arenas.Rule
	fields [][]int // where each rule is in T
}

// NewRulebook panics if the struct and the file disagree, as both are built in.
func NewRulebook[T any](defaults []byte) *Rulebook[T] {
	book := &Rulebook[T]{}
	file, err := document.Parse("rules.yaml", defaults)
	if err == nil {
		err = book.add(reflect.TypeFor[T](), file, arenas.Rule{}, nil)
	}
	if err != nil {
		panic(err)
	}
	return book
}

// add appends a rule for each field of the struct type group, and recurses into nested
// structs.
func (b *Rulebook[T]) add(group reflect.Type, defaults *document.Node, parent arenas.Rule, path []int) error {
	if len(defaults.Children) != group.NumField() {
		return defaults.Place.Errorf("%s has %d fields, but %d are given", group, group.NumField(), len(defaults.Children))
	}
	for field := range group.Fields() {
		rule, err := describe(field, parent)
		if err != nil {
			return err
		}
		value, index := defaults.Get(field.Tag.Get("rule")), slices.Concat(path, field.Index)
		switch {
		case value == nil:
			return defaults.Place.Errorf("%s has no default", rule.Name)
		case field.Type.Kind() == reflect.Struct:
			err = b.add(field.Type, value, rule, index)
		default:
			rule.Default, err = value.Number(rule.Range.Min, rule.Range.Max)
			b.Rules, b.fields = append(b.Rules, rule), append(b.fields, index)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// describe reads a field's tags. What they leave out comes from the parent.
func describe(field reflect.StructField, parent arenas.Rule) (arenas.Rule, error) {
	rule := parent
	rule.Name = strings.TrimPrefix(parent.Name+"."+field.Tag.Get("rule"), ".")
	rule.About = strings.Trim(parent.About+", "+field.Tag.Get("about"), ", ")
	rule.PerClass = parent.PerClass || field.Tag.Get("scope") == "class"
	rule.Added = parent.Added || field.Tag.Get("added") == "true"
	rule.Whole = field.Type == reflect.TypeFor[int]()
	rule.Unit = cmp.Or(field.Tag.Get("unit"), parent.Unit)
	if bounds := field.Tag.Get("range"); bounds != "" {
		rule.Range = &arenas.Range{}
		if _, err := fmt.Sscan(bounds, &rule.Range.Min, &rule.Range.Max); err != nil {
			return rule, fmt.Errorf("the range of %s: %w", rule.Name, err)
		}
	}
	return rule, nil
}

// Resolve returns the defaults with the changes laid over them. An unknown rule,
// or a value out of its range, is an error.
func (b *Rulebook[T]) Resolve(changes map[string]float64) (*T, error) {
	changed := maps.Clone(changes) // each rule is deleted once it is used
	rules := new(T)
	for i, rule := range b.Rules {
		value, isChanged := changed[rule.Name]
		if !isChanged {
			value = rule.Default
		}
		delete(changed, rule.Name)
		if !(value >= rule.Range.Min && value <= rule.Range.Max) || rule.Whole && value != math.Trunc(value) {
			return nil, input.Errorf("the rule %s cannot be %v", rule.Name, value)
		}
		switch field := reflect.ValueOf(rules).Elem().FieldByIndex(b.fields[i]).Addr().Interface().(type) {
		case *float64:
			*field = value
		case *int:
			*field = int(value)
		case *Ticks:
			*field = ToTicks(value)
		}
	}
	if len(changed) > 0 {
		return nil, input.Errorf("unknown rule %q", slices.Min(slices.Collect(maps.Keys(changed))))
	}
	return rules, nil
}

// BySkill is a number of the player's, interpolated linearly between skill 0 and skill 1.
type BySkill struct {
	Novice float64 `rule:"novice" about:"at skill 0"`
	Expert float64 `rule:"expert" about:"at skill 1"`
}

// At returns the number for a skill.
func (b BySkill) At(skill float64) float64 { return b.Novice + float64((b.Expert-b.Novice)*skill) }
