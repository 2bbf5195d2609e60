package workbench

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/ui/outline"
)

// A draft is the browser's unsaved changes. It can hold minds, a scoring table,
// people and endings, and never an experiment's text, which could name a program to run.
type draft struct {
	Trees   map[string]treeDraft `json:"trees"` // by path
	Scoring *scoringDraft        `json:"scoring"`
	Story   *storyDraft          `json:"story"`
}

type treeDraft struct {
	Base    string           `json:"base"` // the version that was edited
	Outline *outline.Outline `json:"outline"`
	Text    string           `json:"text"` // if there is no outline
	Form    *formValue       `json:"form"` // what the text is changed to hold
}

// A project is the folder's experiment with a draft applied. It parses only what
// the editors need, so they keep working while the experiment has errors.
type project struct {
	arena      arenas.Arena
	experiment *file
	own        *document.Node // the experiment's file
	merged     *document.Node // that, over the preset
	preset     *document.Node
	trees      []*file // and minds of other kinds, which have no outline
	classes    []class
	// isDelegated is set if Go code scores every life, whatever table the experiment has.
	isDelegated bool
}

// A file is one that the workbench may write.
type file struct {
	path     string
	version  string // on disk now
	base     string // the version that the draft was made from
	original string
	text     string
	hasBOM   bool
	hasCRLF  bool
	// presetUsers are the classes that get this tree from the preset. Once it is edited, they must name its copy.
	presetUsers []mindKey
}

func (f *file) isChanged() bool { return f.text != f.original }

// bytes keeps the file's own byte-order mark and line endings.
func (f *file) bytes() []byte {
	text := f.text
	if f.hasCRLF {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if f.hasBOM {
		text = "\ufeff" + text
	}
	return []byte(text)
}

func (f folder) open(name string) (*file, error) {
	data, err := f.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return &file{path: name, version: absent, base: absent}, nil
	}
	if err := cmp.Or(err, input.CheckSize(name, data, document.MaxYAMLBytes)); err != nil {
		return nil, input.Errorf("%v", err)
	}
	text, err := input.Text(name, data)
	return &file{
		path: name, version: versionOf(data), base: versionOf(data), original: text, text: text,
		hasBOM: bytes.HasPrefix(data, []byte("\ufeff")), hasCRLF: bytes.Contains(data, []byte("\r\n")),
	}, err
}

// project reads the folder afresh, and applies a draft in memory.
func (s *Server) project(changes draft) (_ *project, err error) {
	f, p := s.folder, &project{isDelegated: s.loader.base.Score != nil}
	if p.experiment, err = f.open(store.ExperimentFile); err != nil {
		return nil, err
	}
	if err := p.parse(s.loader.base); err != nil {
		return nil, err
	}
	entries, err := p.merged.Get("classes").Entries()
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if count := entry.Get("count"); count == nil || count.Text != "0" {
			if err := p.addClass(f, entry); err != nil {
				return nil, err
			}
		}
	}
	if len(p.classes) == 0 {
		return nil, p.own.Place.Errorf("no class is left to play")
	}
	return p, p.apply(changes)
}

func (p *project) parse(base config.Loader) (err error) {
	if p.experiment.version == absent {
		return input.Errorf("this folder has no %s; genie init fps DIR writes one", store.ExperimentFile)
	}
	if p.own, err = document.Parse(store.ExperimentFile, []byte(p.experiment.text)); err != nil {
		return err
	}
	if arena := p.own.Get("arena"); arena != nil && arena.Kind == document.Map {
		return arena.KeyPlace.Errorf("the workbench never starts an outside game; edit these files as text, and use genie check")
	}
	if p.arena, err = base.FindArena(p.own); err != nil {
		return err
	}
	if p.preset, err = base.Preset(p.arena, input.Place{}); err != nil {
		return err
	}
	p.merged = p.preset.Clone()
	p.merged.Merge(p.own.Clone())
	return nil
}

func (p *project) tree(name string) *file {
	if i := slices.IndexFunc(p.trees, func(f *file) bool { return f.path == name }); i >= 0 {
		return p.trees[i]
	}
	return nil
}

func (p *project) apply(changes draft) (err error) {
	for name := range changes.Trees {
		if p.tree(name) == nil {
			return &conflictError{name, "is not, or is no longer, a tree of this experiment"}
		}
	}
	for _, tree := range p.trees {
		change, isDrafted := changes.Trees[tree.path]
		if !isDrafted {
			continue
		}
		tree.base, tree.text = change.Base, change.Text
		if change.Outline != nil {
			tree.text = change.Outline.Text(tree.path)
		} else if change.Form != nil {
			if tree.text, err = document.PatchWhole(tree.path, change.Text, change.Form.node()); err != nil {
				return err
			}
		}
		for _, user := range tree.presetUsers {
			if !tree.isChanged() {
				break
			}
			if err := p.set(&document.Node{Kind: document.Scalar, Text: tree.path}, "classes", user.class, user.key); err != nil {
				return err
			}
		}
	}
	if changes.Scoring != nil {
		p.experiment.base = changes.Scoring.Base
		err = p.setScoring(changes.Scoring.scoring)
	}
	if err != nil || changes.Story == nil {
		return err
	}
	return p.setStory(*changes.Story)
}

// set patches one value in the experiment's text, and keeps its comments and layout. A nil value removes the key.
func (p *project) set(value *document.Node, keys ...string) (err error) {
	p.experiment.text, err = document.Patch(store.ExperimentFile, p.experiment.text, keys, value)
	return err
}

// changed lists the files to write. The experiment is last, so that it never names a file that is not there.
func (p *project) changed() []*file {
	return slices.DeleteFunc(append(slices.Clone(p.trees), p.experiment), func(f *file) bool { return !f.isChanged() })
}

// A conflictError says that a draft does not match what is now on disk. It becomes HTTP 409.
type conflictError struct{ path, cause string }

func (e *conflictError) Error() string { return e.path + " " + e.cause }

// save writes every changed file or, if any has changed on disk since it was edited, none.
func (f folder) save(p *project) error {
	for _, file := range p.changed() {
		if now, err := f.version(file.path); err != nil {
			return err
		} else if now != file.base && now != absent {
			return &conflictError{file.path, "has changed on disk since you began to edit it, so nothing was saved"}
		}
	}
	for _, file := range p.changed() {
		if err := f.write(filepath.FromSlash(file.path), file.bytes()); err != nil {
			return err
		}
	}
	return nil
}
