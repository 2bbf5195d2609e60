package config

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A TreeFile is a tree as it was written.
type TreeFile struct {
	Name    string // its path, as it was read
	Data    []byte
	Classes []int // those that use it, or none for the player's
	Words   dtree.Vocabulary
}

// TreeFiles lists the trees of the classes that play. A file that several share comes once.
func (e *Experiment) TreeFiles() (files []TreeFile) {
	for class, c := range e.Classes {
		if c.Tree == nil {
			continue
		}
		if i := slices.IndexFunc(files, func(f TreeFile) bool { return f.Name == c.mindFile.name }); i >= 0 {
			files[i].Classes = append(files[i].Classes, class)
		} else {
			files = append(files, TreeFile{
				Name: c.mindFile.name, Data: c.mindFile.data, Classes: []int{class}, Words: e.vocabulary().ForTree(),
			})
		}
	}
	return files
}

// TreePaths gives, by class, the path of its tree from the experiment's folder. A preset's tree has the name that genie init gives it.
func (e *Experiment) TreePaths() map[string]string {
	paths := map[string]string{}
	folder, _ := filepath.Abs(e.folder) // if either fails, so does Rel
	for _, c := range e.Classes {
		file, _ := filepath.Abs(c.mindFile.name)
		path, err := filepath.Rel(folder, file)
		if err != nil || strings.HasPrefix(c.mindFile.name, presetName(e.Arena, "")) {
			path = c.TreeName()
		}
		if c.Tree != nil {
			paths[c.Name] = filepath.ToSlash(path)
		}
	}
	return paths
}

// TreeName returns the name of a class's tree file, without its folder.
func (c *Class) TreeName() string { return baseName(c.mindFile.name) }

// changeTrees copies each class that it changes, since the experiment shares them with its variants.
func (e *Experiment) changeTrees(texts map[string]string) error {
	if len(texts) == 0 {
		return nil
	}
	changed := 0
	e.Classes = slices.Clone(e.Classes)
	for _, file := range e.TreeFiles() {
		text, isChanged := texts[e.Classes[file.Classes[0]].Name]
		if !isChanged {
			continue
		}
		tree, err := dtree.Parse(file.Name, []byte(text), file.Words)
		if err != nil {
			return err
		}
		for _, class := range file.Classes {
			c := *e.Classes[class]
			c.mindFile.data, c.Tree = []byte(text), tree
			e.Classes[class] = &c
		}
		changed++
	}
	if changed < len(texts) {
		return input.Errorf("a new tree is not for the first class of any tree file")
	}
	return nil
}
