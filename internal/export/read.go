package export

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/adapt"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
	"github.com/npc-emotion-lab/genie/internal/output"
	"github.com/npc-emotion-lab/genie/internal/sweep"
	"github.com/npc-emotion-lab/genie/internal/tune"
	"github.com/npc-emotion-lab/genie/internal/version"
)

// The commands whose folders can be exported.
const fromRun, fromTune, fromAdapt = "run", "tune", "adapt"

// Read gathers what a folder of run, tune or adapt holds, and starts no game.
// A run's chosen replicates are pooled, or all if none is chosen.
func Read(dir string, replicates []int) (*Bundle, error) {
	source, err := sourceOf(dir)
	if err != nil {
		return nil, err
	}
	if len(replicates) > 0 && source != fromRun {
		return nil, input.Errorf("%s is from genie %s, which has no replicates to choose from", dir, source)
	}
	// Nothing is scored here, but a folder that Go code scored loads only with a delegate.
	options := experiments.LoadOptions{NoCommands: true, Score: fitness.Table{}.Score}
	e, err := experiments.Load(filepath.Join(dir, "experiment.yaml"), options)
	if err != nil {
		return nil, err
	}
	b, err := describe(e)
	if err != nil {
		return nil, err
	}
	b.Source = source
	return b, b.readCasts(e, dir, replicates)
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

func sourceOf(dir string) (string, error) {
	const wanted = "export takes the folder that genie run, tune or adapt wrote"
	info, err := os.Stat(dir)
	switch {
	case err != nil:
		return "", input.Errorf("there is no folder %s; %s", dir, wanted)
	case !info.IsDir():
		return "", input.Errorf("%s is a file; %s", dir, wanted)
	case sweep.Holds(dir):
		return "", input.Errorf("%s is a sweep; export one of its runs, such as %s", dir, filepath.Join(dir, "run-000"))
	case tune.Holds(dir):
		return fromTune, nil
	case adapt.Holds(dir):
		return fromAdapt, nil
	case hasFinalCast(dir):
		return fromRun, nil
	case exists(dir, "run.json"):
		return "", input.Errorf("the run in %s is not finished; genie run %s --resume finishes it", dir, output.ShellWord(dir))
	case exists(dir, "population.json") && tune.Holds(filepath.Join(dir, "..")):
		return "", input.Errorf("%s is one cast of a ladder; export %s, which has them all", dir, filepath.Join(dir, ".."))
	case exists(dir, "experiment.yaml"):
		return "", input.Errorf("%s holds an experiment but no cast; %s", dir, wanted)
	}
	return "", input.Errorf("%s holds nothing to export; %s", dir, wanted)
}

// hasFinalCast accepts a run whose files were edited or pruned after it finished, which resuming would undo.
func hasFinalCast(dir string) bool {
	var run struct{ Status string }
	data, _ := os.ReadFile(filepath.Join(dir, "run.json")) // one that cannot be read is not finished
	return json.Unmarshal(data, &run) == nil && run.Status == "finished" && exists(dir, "population.json") && exists(dir, "summary.json")
}

// describe gives a bundle all but its casts.
func describe(e *experiments.Experiment) (*Bundle, error) {
	spec, plan, parts := e.Spec(), e.Plan(), backstage.Of(e)
	b := &Bundle{
		Schema: schemaFile, Format: format, Version: version.String(), Arena: spec.Name, DecisionsPerSecond: spec.DecisionsPerSecond,
		Senses: listed(spec.Senses), Actions: listed(spec.Actions), Events: listed(spec.Events), Chance: splitMix,
		Trees: []Tree{}, Casts: []Cast{}, Scoring: scoringOf(parts.Scoring, arenas.Names(spec.Events)), table: parts.Scoring,
	}
	if !b.Scoring.givesPoints() {
		b.Warnings = append(b.Warnings, "the experiment has no scoring table that gives points, so the live pool needs a fitness of your own")
	}
	for _, name := range plan.Emotions {
		b.Emotions = append(b.Emotions, arenas.Entry{Name: name, About: aboutOf(spec.Emotions, name)})
	}
	for i, name := range plan.Classes {
		class := Class{Name: name, About: aboutOf(spec.Classes, name), set: parts.Sets[i]}
		for _, emotion := range plan.Emotions {
			low, high := class.set.Bounds(emotion)
			class.Bounds = append(class.Bounds, arenas.Range{Min: low, Max: high})
		}
		b.Classes = append(b.Classes, class)
	}
	slices.SortFunc(b.Classes, func(a, b Class) int { return strings.Compare(a.Name, b.Name) })
	b.setFeelingsAside(parts.Feelings)
	err := b.addTrees(e, parts)
	b.addMoods(parts.Moods)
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

func (b *Bundle) addTrees(e *experiments.Experiment, parts backstage.Experiment) error {
	evolved := arenas.Names(b.Emotions)
	absent := slices.DeleteFunc(arenas.Names(e.Spec().Emotions), func(name string) bool { return input.Index(evolved, name) >= 0 })
	for i, class := range b.Classes {
		compiled := e.Tree(class.Name)
		if compiled == nil {
			if slices.Contains(parts.OtherMinds, class.Name) {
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
			if readsFeelings := len(tree.reads(len(b.Senses))) > len(tree.reads(b.arenaSenses)); readsFeelings && !parts.Feelings.IsNumb() {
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
