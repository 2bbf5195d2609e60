package config

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/planning"
	"github.com/npc-emotion-lab/genie/internal/minds/social"
	"github.com/npc-emotion-lab/genie/internal/minds/utility"
)

// mindKinds are what a file's key "mind" may say. A file without one is a tree.
var mindKinds = []struct {
	name string
	read func(*document.Node, minds.Vocabulary) (minds.Design, error)
}{
	{"utility", utility.Read},
	{"planning", planning.Read},
	{"social", social.Read},
}

// A compiledMind is a class's file, compiled. An outside game that decides for itself has neither part.
type compiledMind struct {
	Tree   *dtree.Tree
	Design minds.Design
}

// Decides is false if an outside game decides for the class.
func (mind compiledMind) Decides() bool { return mind.Tree != nil || mind.Design != nil }

func (mind compiledMind) genesRead() []string {
	if mind.Design != nil {
		return mind.Design.Genes()
	}
	return mind.Tree.Emotions()
}

// IsSocial reports whether the mind is social. Those have emotions of their own,
// in place of the experiment's feelings.
func (mind compiledMind) IsSocial() bool {
	_, is := mind.Design.(*social.Design)
	return is
}

// key is the one under which a saved experiment names the file.
func (mind compiledMind) key() string {
	if mind.Design != nil {
		return "mind"
	}
	return "tree"
}

// readMindFile reads whichever of a class's tree and mind was given later. It returns no name if neither was.
func (r *reader) readMindFile(class *document.Node) (sourceFile, error) {
	tree, mind := class.Get("tree"), class.Get("mind")
	switch {
	case tree == nil && mind == nil:
		return sourceFile{}, nil
	case tree != nil && mind != nil && r.layerOf(tree) == r.layerOf(mind):
		return sourceFile{}, mind.KeyPlace.Errorf("a class has a tree or a mind, not both")
	case mind == nil || tree != nil && r.layerOf(tree) > r.layerOf(mind):
		return r.file(tree, document.MaxYAMLBytes)
	case !namesPresetMind(mind):
		return r.file(mind, document.MaxYAMLBytes)
	}
	names := slices.DeleteFunc([]string{"utility", "planning", "social", "tree"}, func(name string) bool { return !PresetHas(r.Arena.Preset, name+".yaml") })
	index := input.Index(names, mind.Text)
	if index < 0 {
		return sourceFile{}, mind.Place.Errorf("%s in the preset (a file needs its extension)", input.Unknown("mind", mind.Text, names))
	}
	return r.presetFile(r.latestMind(names[index] + ".yaml"))
}

func namesPresetMind(node *document.Node) bool {
	return node.Kind == document.Scalar && !strings.ContainsAny(node.Text, `./\`)
}

// vocabulary is what a class's mind may mention.
func (e *Experiment) vocabulary() minds.Vocabulary {
	spec, senses := &e.Arena.Spec, e.senses()
	return minds.Vocabulary{
		Genes: slices.Concat(e.Emotions.Names(), e.Absent), Senses: senses, Actions: spec.Actions, Places: spec.Places,
		Events: spec.Events, Clock: spec.Clock, FeelingSenses: len(senses) - len(spec.Senses),
	}
}

// compileMind reads a tree or another kind of mind. If an emotion is named like a
// sense, the error points at the list of emotions, since the file is not at fault.
func (r *reader) compileMind(file sourceFile, emotions input.Place) (mind compiledMind) {
	root, err := parse(file)
	if !r.OK(err) {
		return mind
	}
	words := r.vocabulary()
	words.Hint = r.hint()
	kind := root.Get("mind")
	if kind == nil {
		if mind.Tree, err = dtree.Parse(file.name, file.data, words.ForTree()); r.OK(emotions.Locate(err)) {
			r.warnings = append(r.warnings, mind.Tree.Warnings()...)
		}
		return mind
	}
	var names []string
	for _, known := range mindKinds {
		names = append(names, known.name)
	}
	if chosen, err := kind.Choice("mind", names); r.OK(err) {
		if design, err := mindKinds[chosen].read(root, words); r.OK(err) {
			mind.Design, r.warnings = design, append(r.warnings, design.Warnings()...)
		}
	}
	return mind
}
