package motion

import (
	"cmp"
	"fmt"
	"slices"
)

// A cause is worth a warning once it shows in this many lives, and in this share of those with the same mind.
const (
	warningLives = 3
	warningShare = 0.05
)

// A Warning is a cause that many lives have in common.
type Warning struct {
	// Text gives the place, the fault and how often it came, and Remedy what may mend it.
	Text, Remedy string
	Example      Fault // the longest
}

// A mind is a tree's file, which classes may share, or else a class.
type mind struct {
	name    string
	classes []int
}

func (r *Report) minds() (minds []mind) {
	for _, file := range r.experiment.TreeFiles() {
		minds = append(minds, mind{file.Name, file.Classes})
	}
	for i, class := range r.experiment.Classes {
		if class.Tree == nil {
			minds = append(minds, mind{"the mind of " + class.Name, []int{i}})
		}
	}
	return minds
}

// Warnings lists the common causes of faults, mind by mind.
func (r *Report) Warnings() (warnings []Warning) {
	for _, mind := range r.minds() {
		lives := 0
		for _, class := range mind.classes {
			lives += r.classLives[class]
		}
		var groups [][]Fault
		for _, fault := range r.Faults {
			if !slices.Contains(mind.classes, fault.Class) {
				continue
			}
			if i := slices.IndexFunc(groups, func(group []Fault) bool { return isAlike(group[0], fault) }); i >= 0 {
				groups[i] = append(groups[i], fault)
			} else {
				groups = append(groups, []Fault{fault})
			}
		}
		slices.SortStableFunc(groups, func(a, b []Fault) int { return len(b) - len(a) })
		for _, group := range groups {
			if len(group) >= warningLives && float64(len(group)) >= warningShare*float64(lives) {
				warnings = append(warnings, newWarning(mind.name, group, lives))
			}
		}
	}
	return warnings
}

// isAlike counts all the flips at one condition together, since one change mends them.
func isAlike(a, b Fault) bool {
	if a.Flips() && b.Flips() && a.Condition.Line > 0 {
		return (a.Kind == Stuck) == (b.Kind == Stuck) && a.Condition == b.Condition
	}
	return a.Kind == b.Kind && a.Cause == b.Cause
}

func newWarning(place string, group []Fault, lives int) Warning {
	var causes tally
	for _, fault := range group {
		causes.add(fault.Cause, 1)
	}
	var example Fault
	for _, fault := range group {
		if fault.Cause == causes.commonest && fault.Seconds > example.Seconds {
			example = fault
		}
	}
	if line := cmp.Or(example.Condition.Line, example.Action.Line); line > 0 {
		place += fmt.Sprint(":", line)
	}
	effect := fmt.Sprintf("hop back and forth for over %d s", jitterSeconds)
	if example.Kind == Stuck {
		effect = fmt.Sprintf("stand stuck for over %d s", stuckSeconds)
	}
	cause, remedy := describe(example)
	return Warning{Text: fmt.Sprintf("%s: %s NPCs %s, in %d of %d lives", place, cause, effect, len(group), lives), Remedy: remedy, Example: example}
}

// describe gives the start of a sentence about a fault, and a remedy.
func describe(f Fault) (cause, remedy string) {
	cause = "in " + f.Action.Name + ","
	if f.Condition.Line > 0 {
		cause = fmt.Sprintf("%q flips between %s and %s, so", f.Condition.Condition, f.Action, f.Other)
	} else if f.Flips() {
		cause = fmt.Sprintf("it flips between %s and %s, so", f.Action, f.Other)
	}
	switch {
	case f.Flips() && f.Kind != Stuck:
		return cause, "Test something that neither action changes, or add a middle range in which the NPC stays put."
	case f.Flips():
		return cause, "Test something that changes more slowly, so that each action has time to work."
	case f.Kind == Jitter:
		return cause, "Choose it only where it can make headway."
	}
	return cause, "Choose it only while it has something to do, and give the NPC another action for afterwards."
}

// String reads like "attack (line 12)".
func (l Leaf) String() string {
	if l.Line == 0 {
		return l.Name
	}
	return fmt.Sprintf("%s (line %d)", l.Name, l.Line)
}
