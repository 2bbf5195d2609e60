package sim

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// AssignClasses fills a group whose size a rule gives, and returns the class of
// each place. A class with a count gets that many, and the others share the rest.
func AssignClasses(classes []arenas.Class, rule string, size int) (group []int, warnings []string, err error) {
	var uncounted []int
	for i, class := range classes {
		if class.Count == 0 {
			uncounted = append(uncounted, i)
		}
		group = append(group, slices.Repeat([]int{i}, class.Count)...)
	}
	if len(uncounted) == 0 {
		if len(group) != size {
			warnings = append(warnings, input.Place{}.Sprintf("every class has a count, so there are %d NPCs, not the %d of rules.%s", len(group), size, rule))
		}
		return group, warnings, nil
	}
	if needed := len(group) + len(uncounted); needed > size {
		return nil, nil, input.Errorf("the counts of the other classes leave no place for %s among %d; raise rules.%s to %d or more",
			classes[uncounted[len(uncounted)-1]].Name, size, rule, needed)
	}
	for i := range size - len(group) {
		group = append(group, uncounted[i%len(uncounted)])
	}
	return group, nil, nil
}

// ResolveClasses returns the rules that all share, and each class's own.
func (b *Rulebook[T]) ResolveClasses(setup arenas.Setup) (shared *T, byClass []*T, err error) {
	if shared, err = b.Resolve(setup.Rules); err != nil {
		return nil, nil, err
	}
	for _, class := range setup.Classes {
		own, err := b.Resolve(setup.Rules, class.Rules)
		if err != nil {
			return nil, nil, err
		}
		byClass = append(byClass, own)
	}
	return shared, byClass, nil
}

// BaseClass returns the position, among an arena's own classes, of the one that a class is like.
func BaseClass(class arenas.Class, own []arenas.Entry) (int, error) {
	index := slices.IndexFunc(own, func(entry arenas.Entry) bool { return entry.Name == class.Like })
	if index < 0 {
		return 0, input.Errorf("%s is like an %s", class.Name, input.Unknown("class", class.Like, arenas.Names(own)))
	}
	return index, nil
}
