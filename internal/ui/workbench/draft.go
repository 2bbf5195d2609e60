package workbench

import (
	"errors"
	"maps"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A draft is the browser's unsaved changes. Its parts are minds, a scoring table, and people
// with endings. It never holds an experiment's text, which could name a program to run.
type draft struct {
	Trees   map[string]treeDraft `json:"trees"` // by path
	Scoring *scoringDraft        `json:"scoring"`
	Story   *storyDraft          `json:"story"`
}

// The names of the parts that are in the experiment. A mind's is its path, which never starts with a slash.
const scoringPart, storyPart = "/scoring", "/story"

type treeDraft struct {
	Base    string           `json:"base"` // the version that was edited
	Outline *outline.Outline `json:"outline"`
	Text    string           `json:"text"` // if there is no outline
	Form    *formValue       `json:"form"` // what the text is changed to hold
}

// A conflictError says that a request does not match what is now on disk. It becomes HTTP 409.
type conflictError struct{ path, cause string }

func (e *conflictError) Error() string { return e.path + " " + e.cause }

// A conflict is a part of a draft that cannot be saved. It holds up no other part.
type conflict struct {
	part string
	err  error
	// isStale is set if all that is wrong is that its file has changed on disk. Such a part is still shown and played.
	isStale bool
}

func changedOnDisk(path string) error {
	return &conflictError{path, "has changed on disk since you began to edit it, so your edits to it are not saved"}
}

// apply lays each part of a draft over its file.
func (p *project) apply(changes draft) {
	for _, name := range slices.Sorted(maps.Keys(changes.Trees)) {
		tree, change := p.tree(name), changes.Trees[name]
		if tree == nil {
			p.edited = append(p.edited, name)
			p.conflicts = append(p.conflicts, conflict{part: name, err: &conflictError{name, "is not, or is no longer, a tree of this experiment"}})
			continue
		}
		p.applyPart(name, tree, change.Base, func() error { return p.setTree(tree, change) })
	}
	if changes.Scoring != nil {
		p.applyPart(scoringPart, p.experiment, changes.Scoring.Base, func() error { return p.setScoring(changes.Scoring.scoring) })
	}
	if changes.Story != nil {
		p.applyPart(storyPart, p.experiment, changes.Story.Base, func() error { return p.setStory(changes.Story.Form) })
	}
}

// applyPart makes one part's change whole or not at all, and notes whether it is in conflict.
func (p *project) applyPart(part string, f *file, base string, change func() error) {
	text, experiment := f.text, p.experiment.text
	err := change()
	switch {
	case err != nil:
		f.text, p.experiment.text = text, experiment
		p.conflicts = append(p.conflicts, conflict{part: part, err: err})
	case f.text == text:
		return
	case base != f.version && f.version != absent:
		p.conflicts = append(p.conflicts, conflict{part: part, err: changedOnDisk(f.path), isStale: true})
	}
	p.edited = append(p.edited, part)
}

func (p *project) setTree(tree *file, change treeDraft) (err error) {
	text := change.Text
	if change.Outline != nil {
		text = change.Outline.Text(tree.path)
	} else if change.Form != nil {
		if text, err = document.PatchWhole(tree.path, change.Text, change.Form.node()); err != nil {
			return err
		}
	}
	// What is saved must open again, and as the same text.
	if tree.text, err = textIn(tree.path, []byte(text)); err != nil || !tree.isChanged() {
		return err
	}
	for _, user := range tree.presetUsers {
		if err := p.set(&document.Node{Kind: document.Scalar, Text: tree.path}, "classes", user.class, user.key); err != nil {
			return err
		}
	}
	return nil
}

// set patches one value in the experiment's text, and keeps its comments and layout. A nil value removes the key.
func (p *project) set(value *document.Node, keys ...string) (err error) {
	p.experiment.text, err = document.Patch(store.ExperimentFile, p.experiment.text, keys, value)
	return err
}

// leftOut says which parts of the draft the project lacks, and why. It is nil if there are none.
func (p *project) leftOut() (err error) {
	for _, c := range p.conflicts {
		if !c.isStale {
			err = errors.Join(err, c.err)
		}
	}
	return err
}

func (d draft) without(conflicts []conflict) draft {
	d.Trees = maps.Clone(d.Trees)
	for _, c := range conflicts {
		delete(d.Trees, c.part)
		switch c.part {
		case scoringPart:
			d.Scoring = nil
		case storyPart:
			d.Story = nil
		}
	}
	return d
}
