package sim

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// AssignClasses fills a group whose size a rule gives, and returns the class of each slot. A
// class with a count gets that many, and the others share the rest round-robin.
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

// ResolveClasses returns the rules that all share, and each class's own, which
// are the shared ones with the class's changes laid over them. The function
// resolve is usually [Rulebook.Resolve].
func ResolveClasses[T any](setup arenas.Setup, resolve func(changes map[string]float64) (*T, error)) (shared *T, byClass []*T, err error) {
	if shared, err = resolve(setup.Rules); err != nil {
		return nil, nil, err
	}
	for _, class := range setup.Classes {
		changes := map[string]float64{}
		maps.Copy(changes, setup.Rules)
		maps.Copy(changes, class.Rules)
		own, err := resolve(changes)
		if err != nil {
			return nil, nil, err
		}
		byClass = append(byClass, own)
	}
	return shared, byClass, nil
}

// BaseClass returns the position, among an arena's own classes, of the one that class.Like
// names.
func BaseClass(class arenas.Class, own []arenas.Entry) (int, error) {
	index := slices.Index(arenas.Names(own), class.Like)
	if index < 0 {
		return 0, input.Errorf("%s is like an %s", class.Name, input.Unknown("class", class.Like, arenas.Names(own)))
	}
	return index, nil
}

// Levels are an experiment's levels, each laid out as an arena's type L.
type Levels[L any] struct {
	Layouts  []L
	warnings []string
	readers  []*LevelReader
}

// LayOut reads each level, and calls layOut to turn it into the arena's own type.
func LayOut[L any](files []arenas.Level, minFloor int, layOut func(*LevelReader) (L, error)) (*Levels[L], error) {
	if len(files) == 0 {
		return nil, input.Errorf("this arena needs a level; name one under map")
	}
	levels := &Levels[L]{}
	for _, file := range files {
		reader, err := NewLevelReader(file, minFloor)
		if err != nil {
			return nil, err
		}
		layout, err := layOut(reader)
		if err != nil {
			return nil, err
		}
		reader.Nav = nil // large, and needed no longer
		levels.Layouts, levels.readers = append(levels.Layouts, layout), append(levels.readers, reader)
		levels.warnings = append(levels.warnings, reader.Warnings()...)
	}
	return levels, nil
}

// Stage returns the stage that plays these levels.
func (l *Levels[L]) Stage(roster []int, warnings []string, newGame func() arenas.Game) arenas.Stage {
	return arenas.Stage{
		Roster:   roster,
		Warnings: slices.Concat(warnings, l.warnings),
		NewGame:  func() (arenas.Game, error) { return newGame(), nil },
		Levels:   len(l.readers),
		Layout:   func(level int) []byte { return l.readers[level].Layout() },
	}
}

// FlagSense describes a sense that is 1 or 0.
func FlagSense(name, about string) arenas.Entry { return Sense(name, "flag", 1, about) }

// ShareSense describes a sense that runs from 0 to 1.
func ShareSense(name, about string) arenas.Entry { return Sense(name, "share", 1, about) }

// Sense describes a sense that runs from 0 to most.
func Sense(name, unit string, most float64, about string) arenas.Entry {
	return arenas.Entry{Name: name, About: about, Unit: unit, Range: &arenas.Range{Max: most}}
}

// Action describes an action. Each lasts a tick, and goes on if chosen again.
func Action(name, about string) arenas.Entry {
	return arenas.Entry{Name: name, About: about, Duration: TickSeconds}
}

// Wait is an [Action] whose purpose is to stay put.
func Wait(name, about string) arenas.Entry {
	entry := Action(name, about)
	entry.Waits = true
	return entry
}

// Preset returns the folder "preset" of an arena's embedded files.
func Preset(files fs.FS) fs.FS {
	preset, err := fs.Sub(files, "preset")
	if err != nil {
		panic(err)
	}
	return preset
}

// Flag returns 1 for true and 0 for false, as senses give them.
func Flag(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
