package workbench

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

type class struct {
	Name string `json:"name"`
	Tree string `json:"tree"` // the path of its mind, of whatever kind; "" if an outside game decides for it
}

// A mindKey is where the experiment names a class's mind: the class, and "tree" or "mind".
type mindKey struct{ class, key string }

func isFromExperiment(node *document.Node) bool { return node.Place.File == store.ExperimentFile }

// mindOf returns a class's tree or mind, or nil. If it has both, the experiment's overrides the preset's.
func mindOf(entry *document.Node) *document.Node {
	tree, mind := entry.Get("tree"), entry.Get("mind")
	if tree == nil || mind != nil && isFromExperiment(mind) {
		return mind
	}
	return tree
}

// presetFileOf returns the name of the preset's file that a value stands for, or "".
func presetFileOf(named *document.Node) string {
	switch {
	case input.Fold(named.Key) == "mind" && !strings.ContainsAny(named.Text, `./\`):
		return input.Fold(named.Text) + ".yaml"
	case !isFromExperiment(named):
		return named.Text
	}
	return ""
}

// addClass opens the file of a class's mind, following "like" to the class that names it.
// A mind from the preset is copy-on-write: it gets a file in the folder only once it is edited.
func (p *project) addClass(f folder, entry *document.Node) error {
	classes, owner := p.merged.Get("classes"), entry
	for range classes.Children {
		if like := owner.Get("like"); mindOf(owner) == nil && like != nil {
			owner = classes.Get(like.Text)
		}
	}
	named := mindOf(owner)
	if named == nil && p.game != nil {
		p.classes = append(p.classes, class{Name: strings.TrimSpace(entry.Key)})
		return nil
	}
	if named == nil {
		return entry.KeyPlace.Errorf("the class %s has no tree", entry.Key)
	}
	name, fromPreset := path.Clean(strings.ReplaceAll(named.Text, `\`, "/")), presetFileOf(named)
	if fromPreset != "" {
		name = f.unusedName(fromPreset)
	}
	local, err := f.localPath(filepath.FromSlash(name))
	if err != nil {
		return named.Place.Locate(err)
	}
	name = filepath.ToSlash(local)
	if strings.EqualFold(name, store.ExperimentFile) {
		return named.Place.Errorf("the experiment cannot be its own tree")
	}
	tree := p.tree(name)
	if tree == nil {
		if tree, err = f.open(name); err != nil {
			return named.Place.Locate(err)
		}
		if tree.version == absent {
			tree.hasCRLF = p.experiment.hasCRLF // a new file follows the folder's habit
		}
		p.trees = append(p.trees, tree)
	}
	if fromPreset != "" {
		if !config.PresetHas(p.arena.Preset, fromPreset) {
			return named.Place.Errorf("the preset has no mind %s (a file needs its extension)", input.Quote(named.Text))
		}
		data, _ := fs.ReadFile(p.arena.Preset, fromPreset) // loading reports one that cannot be read
		if tree.original, err = textIn(fromPreset, data); err != nil {
			return err
		}
		tree.text = tree.original
		tree.presetUsers = append(tree.presetUsers, mindKey{owner.Key, named.Key})
	}
	p.classes = append(p.classes, class{Name: strings.TrimSpace(entry.Key), Tree: name})
	return nil
}

// addPlayerTree opens the file that player.tree names. Loading reports one that cannot be opened.
func (p *project) addPlayerTree(f folder) {
	named := textOf(p.own.Get("player").Get("tree"))
	local, err := f.localPath(filepath.FromSlash(strings.ReplaceAll(named, `\`, "/")))
	name := filepath.ToSlash(local)
	if err != nil || strings.EqualFold(name, store.ExperimentFile) || p.tree(name) != nil {
		return
	}
	if tree, err := f.open(name); err == nil {
		p.trees, p.playerTree = append(p.trees, tree), name
	}
}

// kindOfMind returns what a file's key "mind" says, which for a tree is nothing.
// While an edit does not parse, the file is what it was.
func kindOfMind(f *file) string {
	for _, text := range []string{f.text, f.original} {
		if root, err := document.Parse(f.path, []byte(text)); err == nil {
			return textOf(root.Get("mind"))
		}
	}
	return ""
}
