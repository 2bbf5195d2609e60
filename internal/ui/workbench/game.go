package workbench

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/outside"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A gameState is what a project knows of its outside game, and what the page says of it.
type gameState struct {
	CanPlay    bool   `json:"can_play"`
	IsStarting bool   `json:"is_starting"`
	CanRestart bool   `json:"can_restart"`
	Note       string `json:"note"` // why it cannot play

	spec    *outside.Spec       // nil while unknown
	allowed *config.OutsideGame // if it can play
	starts  int                 // so that a restart makes a new version
}

// An allowedGame is the outside game as it was on disk at the start, which is all that the user has allowed.
type allowedGame struct {
	*config.OutsideGame // nil if there is none
	fetching            sync.WaitGroup

	mutex   sync.Mutex
	starts  int
	isSaved bool               // the experiment named a spec, so none was fetched
	cancel  context.CancelFunc // of the latest fetch
	fetched *outside.Spec
	err     error
}

// fetchSpec asks the game in the background, since it may take minutes to build or to join. The editors work meanwhile.
func (g *allowedGame) fetchSpec(ctx context.Context, isSaved bool) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.cancel != nil {
		g.cancel()
	}
	ctx, g.cancel = context.WithCancel(ctx)
	g.starts++
	g.fetched, g.err, g.isSaved = nil, nil, isSaved
	if isSaved {
		return
	}
	g.fetching.Go(func() {
		spec, err := g.FetchSpec(ctx)
		g.mutex.Lock()
		defer g.mutex.Unlock()
		if ctx.Err() == nil {
			g.fetched, g.err = spec, err
		}
	})
}

// peekGame reads the game that a text of the experiment names, or nil.
func (s *Server) peekGame(experiment *file) (*config.OutsideGame, error) {
	loader, name := s.loader.base, filepath.Join(s.dir, store.ExperimentFile)
	loader.ReadFile = func(path string) ([]byte, error) {
		if path == name {
			return []byte(experiment.text), nil
		}
		return s.readForLoader(path)
	}
	return loader.PeekGame(name)
}

// gameOf takes an experiment that has an outside game. It starts nothing.
func (s *Server) gameOf(experiment *file) *gameState {
	named, err := s.peekGame(experiment)
	state := &gameState{}
	switch {
	case err != nil:
		state.Note = "The game cannot be played: " + s.forPage(err.Error())
	case !s.options.AllowCommand:
		state.Note = fmt.Sprintf("This is an outside game, so the workbench plays nothing. Trees and scoring can be edited and saved.\n\n"+
			"Starting the workbench with --allow-command adds replays, sliders, win rates, runs and tunes. It will then %s.", named.Describe())
	case !named.StartsLike(s.game.OutsideGame):
		state.Note = fmt.Sprintf("The game's command has changed on disk since the workbench started, so nothing is played. To %s, start the workbench again.", named.Describe())
	default:
		state = s.game.state(named.Spec)
	}
	if err == nil && named.Spec != nil {
		state.spec = named.Spec
	}
	if state.spec == nil {
		state.spec, state.Note = s.withStoredSpec(state.Note)
	}
	return state
}

// state takes the spec that the experiment names, if any.
func (g *allowedGame) state(saved *outside.Spec) *gameState {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	state := &gameState{CanRestart: true, spec: g.fetched, starts: g.starts}
	switch {
	case saved != nil || g.fetched != nil:
		state.CanPlay, state.allowed = true, g.OutsideGame
	case g.err != nil:
		state.Note = "The game did not start: " + g.err.Error()
	case g.isSaved:
		state.Note = "The experiment no longer names a spec. Restart the game to ask it for one."
	default:
		state.IsStarting, state.Note = true, fmt.Sprintf("Waiting for the game. The workbench is allowed to %s.", g.Describe())
	}
	return state
}

// withStoredSpec finds the folder's own game.json or else its newest, and adds to a note what names are checked against.
func (s *Server) withStoredSpec(note string) (*outside.Spec, string) {
	folders := s.foldersWith(outside.SpecFile)
	written := func(folder string) time.Time {
		if info, err := fs.Stat(s.root.FS(), path.Join(folder, outside.SpecFile)); err == nil {
			return info.ModTime()
		}
		return time.Time{}
	}
	slices.SortStableFunc(folders, func(a, b string) int { return written(b).Compare(written(a)) })
	for _, folder := range slices.Insert(folders, 0, ".") {
		name := path.Join(folder, outside.SpecFile)
		data, err := s.read(filepath.FromSlash(name))
		if err != nil {
			continue
		}
		if spec, err := outside.ReadSpec(name, data); err == nil { // a game may have a file of its own by that name
			return spec, note + "\n\nNames are checked against " + name + "."
		}
	}
	return nil, note + "\n\nUntil the game gives its spec, only the shape of a tree is checked, and not its names."
}

// arena stands in for an unknown spec with the events that the scoring names, so that their points can be edited.
func (g *gameState) arena(experiment *document.Node) arenas.Arena {
	if g.spec != nil {
		return arenas.Arena{Spec: g.spec.ForLab()}
	}
	spec := new(outside.Spec).ForLab()
	entries, _ := experiment.Get("scoring").Get("events").Entries() // there are none if a CSV file has them
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Key)
	}
	for _, name := range append(names, barredEvents(experiment.Get("scoring"))...) {
		if input.Index(arenas.Names(spec.Events), name) < 0 {
			spec.Events = append(spec.Events, arenas.Entry{Name: strings.TrimSpace(name)})
		}
	}
	return arenas.Arena{Spec: spec}
}

// checkPlayable refuses a game that the user has not allowed, or that is not ready. A nil state is of any other arena.
func (g *gameState) checkPlayable() error {
	if g != nil && !g.CanPlay {
		return input.Errorf("%s", g.Note)
	}
	return nil
}

// GameNote says why the folder's outside game is not started. It is empty if it is, or if there is none.
func (s *Server) GameNote() string {
	game, err := s.peekGame(s.lastSound.Load()) // the page shows any error
	if err != nil || game == nil || s.options.AllowCommand {
		return ""
	}
	return "the outside game is not started, so the workbench only edits; with --allow-command it would " + game.Describe()
}

// answerRestart ends the game's processes and asks for its spec again, so that a new build of it plays.
func (s *Server) answerRestart(ctx context.Context, _ *request) (any, error) {
	p, err := s.project(draft{})
	if err != nil {
		return nil, err
	}
	if p.game == nil || !p.game.CanRestart {
		return nil, input.Errorf("the workbench has started no game")
	}
	if err := s.warm.close(ctx); err != nil {
		return nil, err
	}
	s.game.fetchSpec(s.loader.base.Context, p.own.Get("arena").Get("spec") != nil)
	return struct{}{}, nil
}
