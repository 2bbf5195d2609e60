package workbench

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/ui/player"
)

// playing is the playtest behind "Play it". A new one takes the place of the last.
type playing struct {
	mutex   sync.Mutex
	handler *player.Handler
	test    *playtest.Playtest
	about   string // a hash of what it plays
}

// answerPlay opens a playtest of the draft in a new folder, unless the last is of the same.
func (s *Server) answerPlay(ctx context.Context, r *request) (any, error) {
	loaded, err := s.loadRequest(r)
	if err != nil {
		return nil, err
	}
	p := &s.playing
	p.mutex.Lock()
	defer p.mutex.Unlock()
	about := config.Hash(loaded.version, loaded.Player, loaded.cast, loaded.pins)
	if about == p.about {
		return struct{}{}, nil
	}
	cast, err := loaded.pinnedCast()
	if err != nil {
		return nil, err
	}
	dir, err := store.MakeNumbered(s.root.Mkdir, "playtest")
	if err != nil {
		return nil, err
	}
	test, err := playtest.Open(ctx, loaded.Experiment, filepath.Join(s.dir, dir), playtest.Options{Cast: cast})
	if err != nil {
		return nil, errors.Join(err, s.root.RemoveAll(dir))
	}
	err = p.closeLocked()
	p.handler, p.test, p.about = player.NewHandler(test), test, about
	return struct{}{}, err
}

// pinnedCast returns the cast with the sliders applied, or nil for random genomes with none held.
func (p playable) pinnedCast() (config.Cast, error) {
	if len(p.pins) == 0 {
		return p.cast, nil
	}
	genomes, err := p.PopulationsOf(p.cast, p.pins, p.PlaySeed())
	if err != nil {
		return nil, err
	}
	return p.CastOf(genomes), nil
}

func (p *playing) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.handler == nil {
		http.Error(w, `Press "Play it" in the workbench.`, http.StatusNotFound)
		return
	}
	p.handler.ServeHTTP(w, r)
}

func (p *playing) close() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.closeLocked()
}

// closeLocked also removes a folder in which nobody played.
func (p *playing) closeLocked() error {
	if p.handler == nil {
		return nil
	}
	err := errors.Join(p.handler.Close(), p.test.Close())
	if len(p.test.Playthroughs) == 0 {
		err = errors.Join(err, os.RemoveAll(p.test.Dir))
	}
	p.handler = nil
	return err
}
