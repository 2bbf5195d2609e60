package workbench

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A project is the folder's experiment with a draft applied. It parses only what
// the editors need, so they keep working while the experiment has errors.
type project struct {
	arena      arenas.Arena
	game       *gameState // nil unless the arena is an outside game
	experiment *file
	own        *document.Node // the experiment's file
	merged     *document.Node // that, over the preset
	preset     *document.Node
	trees      []*file // and minds of other kinds, which have no outline
	classes    []class
	playerTree string   // its path among the trees, or ""
	edited     []string // the parts of the draft that differ from the disk
	conflicts  []conflict
	// isDelegated is set if Go code scores every life, whatever table the experiment has.
	isDelegated bool
}

// project reads the folder afresh, and applies a draft in memory.
func (s *Server) project(changes draft) (*project, error) {
	experiment, err := s.open(store.ExperimentFile)
	if err != nil {
		return nil, err
	}
	p, err := s.projectOf(*experiment, changes)
	if err == nil {
		s.lastSound.Store(experiment)
	}
	return p, err
}

func (s *Server) projectOf(experiment file, changes draft) (*project, error) {
	p := &project{experiment: &experiment, isDelegated: s.loader.base.Score != nil}
	if err := s.parse(p); err != nil {
		return nil, err
	}
	entries, err := p.merged.Get("classes").Entries()
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if count := entry.Get("count"); count == nil || count.Text != "0" {
			if err := p.addClass(s.folder, entry); err != nil {
				return nil, err
			}
		}
	}
	if len(p.classes) == 0 && !p.lacksSpec() {
		return nil, p.own.Place.Errorf("no class is left to play")
	}
	p.addPlayerTree(s.folder)
	p.apply(changes)
	return p, nil
}

func (s *Server) parse(p *project) (err error) {
	base := s.loader.base
	if p.experiment.version == absent {
		return input.Errorf("this folder has no %s; genie init fps DIR writes one", store.ExperimentFile)
	}
	if p.own, err = document.Parse(store.ExperimentFile, []byte(p.experiment.text)); err != nil {
		return err
	}
	if arena := p.own.Get("arena"); arena != nil && arena.Kind == document.Map {
		p.game = s.gameOf(p.experiment)
		p.arena = p.game.arena(p.own)
	} else if p.arena, err = base.FindArena(p.own); err != nil {
		return err
	}
	if p.preset, err = base.Preset(p.arena, input.Place{}); err != nil {
		return err
	}
	p.merged = p.preset.Clone()
	p.merged.Merge(p.own.Clone())
	return nil
}

// lacksSpec reports whether the arena is an outside game whose names are not known.
func (p *project) lacksSpec() bool { return p.game != nil && p.game.spec == nil }

func (p *project) tree(name string) *file {
	if i := slices.IndexFunc(p.trees, func(f *file) bool { return f.path == name }); i >= 0 {
		return p.trees[i]
	}
	return nil
}

// files lists all that may be written. The experiment is last, so that it never names a file that is not there.
func (p *project) files() []*file { return append(slices.Clone(p.trees), p.experiment) }

func (p *project) changed() []*file {
	return slices.DeleteFunc(p.files(), func(f *file) bool { return !f.isChanged() })
}
