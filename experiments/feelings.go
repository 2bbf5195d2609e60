package experiments

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

const (
	presetFeelingsFile = "feelings.yaml"
	noFeelings         = "none"
	presetFeelings     = "preset"
)

func namesFeelingsFile(node *document.Node) bool {
	return input.Index([]string{noFeelings, presetFeelings}, node.Text) < 0
}

// readFeelings leaves the senses of a preset's feelings in place, at 0, when they
// are turned off, so that the same minds serve on both sides of an ablation.
func (r *reader) readFeelings(file *document.Node) {
	node := file.Get("feelings")
	if node == nil {
		return
	}
	var source sourceFile
	var err error
	isOff := input.Fold(node.Text) == noFeelings
	switch {
	case namesFeelingsFile(node):
		source, err = r.file(node, document.MaxYAMLBytes)
	case r.presetHasFeelings():
		source, err = r.presetFile(presetFeelingsFile)
	case isOff:
		return
	default:
		err = node.Place.Errorf("the arena %s has no feelings of its own; give the path of a file", r.arena.Spec.Name)
	}
	if !r.OK(err) {
		return
	}
	root, err := document.Parse(source.name, source.data)
	if !r.OK(err) {
		return
	}
	words := minds.Vocabulary{Genes: slices.Concat(r.emotions.Names(), r.absent), Senses: r.arena.Spec.Senses, Hint: r.hint()}
	model, err := feelings.Read(root, words, r.arena.Spec.Events)
	switch {
	case !r.OK(node.Place.Claim(err)):
	case isOff:
		r.feelings = model.Numb()
	default:
		r.feelings, r.feelingsFile = model, source
	}
}

func (r *reader) presetHasFeelings() bool {
	if r.arena.Preset == nil {
		return false
	}
	_, err := fs.Stat(r.arena.Preset, presetFeelingsFile)
	return err == nil
}

// senses are all that a mind may read.
func (e *Experiment) senses() []arenas.Entry {
	if e.feelings == nil {
		return e.arena.Spec.Senses
	}
	return slices.Concat(e.arena.Spec.Senses, feelings.Senses())
}

func (e *Experiment) hasFeelings() bool { return e.feelings != nil && !e.feelings.IsNumb() }

// genesFelt lists those that reach a class's decisions through its feelings.
func (e *Experiment) genesFelt(c *class) []string {
	if !e.hasFeelings() || c.isSocial() || c.tree != nil && !treeMentions(c.tree, arenas.Names(feelings.Senses())) {
		return nil
	}
	return feelings.Factors[:]
}

func treeMentions(tree *dtree.Tree, names []string) bool {
	return slices.ContainsFunc(tree.Nodes(), func(node dtree.Node) bool {
		words := strings.FieldsFunc(node.Condition, func(r rune) bool { return !input.InWord(r) })
		return slices.ContainsFunc(words, func(word string) bool { return input.Index(names, word) >= 0 })
	})
}

func (e *Experiment) feelingsText(files *copies) string {
	if e.feelings == nil {
		return ""
	}
	var y yamlText
	name := noFeelings
	if e.hasFeelings() {
		name = files.add(e.feelingsFile.name, e.feelingsFile.data)
	}
	y.line("emotions that move during a life, or none", "feelings: %s", yamlString(name))
	y.line("of random genomes: uniform, or traits", "draw: %s", e.draw)
	return y.String()
}

func (e *Experiment) hashFeelings(inputs map[string]string) {
	if e.hasFeelings() {
		inputs["feelings"] = hash(sameOnEverySystem(e.feelingsFile.data))
	}
	if e.draw == drawTraits {
		inputs["draw"] = hash(e.draw)
	}
}
