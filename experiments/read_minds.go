package experiments

import (
	"io/fs"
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

// A brain is a class's file, compiled. An outside game that decides for itself has neither part.
type brain struct {
	tree   *dtree.Tree
	design minds.Design
}

func (b brain) decides() bool { return b.tree != nil || b.design != nil }

func (b brain) genesRead() []string {
	if b.design != nil {
		return b.design.Genes()
	}
	return b.tree.Emotions()
}

// isSocial minds have emotions of their own, in place of the experiment's feelings.
func (b brain) isSocial() bool {
	_, is := b.design.(*social.Design)
	return is
}

// key is the one under which a saved experiment names the file.
func (b brain) key() string {
	if b.design != nil {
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
	var names []string
	for _, name := range []string{"utility", "planning", "social", "tree"} {
		if r.arena.Preset == nil {
			break
		}
		if _, err := fs.Stat(r.arena.Preset, name+".yaml"); err == nil {
			names = append(names, name)
		}
	}
	index := input.Index(names, mind.Text)
	if index < 0 {
		return sourceFile{}, mind.Place.Errorf("%s in the preset (a file needs its extension)", input.Unknown("mind", mind.Text, names))
	}
	return r.presetFile(names[index] + ".yaml")
}

func namesPresetMind(node *document.Node) bool {
	return node.Kind == document.Scalar && !strings.ContainsAny(node.Text, `./\`)
}

// compileMind blames the list of emotions for a clash of names, which has no place in the file.
func (r *reader) compileMind(file sourceFile, emotions input.Place) (b brain) {
	root, err := document.Parse(file.name, file.data)
	if !r.OK(err) {
		return b
	}
	words := minds.Vocabulary{
		Genes: slices.Concat(r.emotions.Names(), r.absent), Senses: r.senses(), Actions: r.arena.Spec.Actions, Places: r.arena.Spec.Places, Hint: r.hint(),
		Events: r.arena.Spec.Events, Clock: r.arena.Spec.Clock, Felt: len(r.senses()) - len(r.arena.Spec.Senses),
	}
	kind := root.Get("mind")
	if kind == nil {
		if b.tree, err = dtree.Parse(file.name, file.data, words.ForTree()); r.OK(emotions.Claim(err)) {
			r.warnings = append(r.warnings, b.tree.Warnings()...)
		}
		return b
	}
	var names []string
	for _, known := range mindKinds {
		names = append(names, known.name)
	}
	if chosen, err := kind.Choice("mind", names); r.OK(err) {
		if design, err := mindKinds[chosen].read(root, words); r.OK(err) {
			b.design, r.warnings = design, append(r.warnings, design.Warnings()...)
		}
	}
	return b
}
