package export

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/version"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

// describe gives a bundle all but its casts.
func describe(e *config.Experiment) (*Bundle, error) {
	spec, plan := e.Spec(), e.Plan()
	b := &Bundle{
		Schema: SchemaFile, Format: format, Version: version.String(), Arena: spec.Name, DecisionsPerSecond: spec.DecisionsPerSecond,
		Senses: listed(spec.Senses), Actions: listed(spec.Actions), Events: listed(spec.Events), Chance: splitMix,
		Trees: []Tree{}, Casts: []Cast{}, Scoring: scoringOf(e.Scoring, arenas.Names(spec.Events)), table: e.Scoring,
	}
	if !b.Scoring.givesPoints() {
		b.Warnings = append(b.Warnings, "the experiment has no scoring table that gives points, so the live pool needs a fitness of your own")
	}
	for _, name := range plan.Emotions {
		b.Emotions = append(b.Emotions, arenas.Entry{Name: name, About: aboutOf(spec.Emotions, name)})
	}
	for i, name := range plan.Classes {
		class := Class{Name: name, About: aboutOf(spec.Classes, name), set: e.Classes[i].Genes}
		for _, emotion := range plan.Emotions {
			low, high := class.set.Bounds(emotion)
			class.Bounds = append(class.Bounds, arenas.Range{Min: low, Max: high})
		}
		b.Classes = append(b.Classes, class)
	}
	slices.SortFunc(b.Classes, func(a, b Class) int { return strings.Compare(a.Name, b.Name) })
	b.setFeelingsAside(e.Feelings)
	err := b.addTrees(e)
	b.addMoods(e.Moods)
	return b, err
}

// setFeelingsAside leaves the senses that feelings add in their places, with no range but 0.
func (b *Bundle) setFeelingsAside(model *feelings.Model) {
	if b.arenaSenses = len(b.Senses); model != nil {
		b.arenaSenses -= len(feelings.Senses())
	}
	for i := b.arenaSenses; i < len(b.Senses); i++ {
		b.Senses[i].Range = &arenas.Range{}
	}
}

func (b *Bundle) addTrees(e *config.Experiment) error {
	evolved := arenas.Names(b.Emotions)
	absent := slices.DeleteFunc(arenas.Names(e.Spec().Emotions), func(name string) bool { return input.Index(evolved, name) >= 0 })
	for i, class := range b.Classes {
		compiled := e.Tree(class.Name)
		if compiled == nil {
			if e.Classes[slices.Index(e.ClassNames(), class.Name)].Decides() {
				b.leaveOut(class, "a mind that is not a tree")
			}
			continue
		}
		position := slices.IndexFunc(b.Trees, func(t Tree) bool { return t.compiled == compiled })
		if position < 0 {
			tree, err := b.treeOf(compiled, absent)
			if err != nil {
				return err
			}
			if readsFeelings := len(tree.reads(len(b.Senses))) > len(tree.reads(b.arenaSenses)); readsFeelings && !e.Feelings.IsDisabled() {
				b.leaveOut(class, "a tree that reads feelings")
				continue
			}
			position, b.Trees = len(b.Trees), append(b.Trees, tree)
		}
		b.Classes[i].Tree = &position
	}
	return nil
}

func (b *Bundle) leaveOut(class Class, mind string) {
	b.Warnings = append(b.Warnings, "the class "+class.Name+" has "+mind+", which cannot be exported; it gets only its casts and the pool, and your game must decide for it")
}

// listed makes sure that no entries are [] in JSON, not null.
func listed(entries []arenas.Entry) []arenas.Entry { return append([]arenas.Entry{}, entries...) }

func aboutOf(entries []arenas.Entry, name string) string {
	if i := input.Index(arenas.Names(entries), name); i >= 0 {
		return entries[i].About
	}
	return ""
}
