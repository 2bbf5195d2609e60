// Package workbench is the visual editor: a web app for one experiment's folder.
//
// The server keeps no edits. Each request carries the browser's draft, which overlays
// the files on disk and is loaded as the command line would load them. Saving uses
// optimistic concurrency: a draft names the hash of each file that it was made from,
// and its edits to a file that has changed since are not saved.
package workbench

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/suggest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/ui/loopback"
	"github.com/npc-emotion-lab/genie/internal/ui/player"
)

//go:embed assets
var assets embed.FS

const (
	maxRequestBytes = 16 * input.MiB
	// Anything may have written a report, so it is sandboxed away from the workbench's origin.
	reportPolicy = "sandbox allow-popups allow-downloads; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
)

// A Server serves one folder to one user, on loopback.
type Server struct {
	folder
	// UnderOwnName rewords a message that gives a command to type, for a program that is not called genie.
	UnderOwnName func(message string) string

	site    *loopback.Site
	playing playing
	options Options
	loader  cachingLoader
	saving  sync.Mutex
	jobs    jobs
	game    allowedGame
	warm    warmEvaluator
	stop    context.CancelFunc // ends all that is started for an outside game
	// suggestions are read once, at the start. They may be nil.
	suggestions *suggest.Report
	// lastSound is the experiment as it was when a project was last made from it.
	lastSound atomic.Pointer[file]
}

// Options say how a workbench is served.
type Options struct {
	Port    int // 0 for any that is free
	Workers int
	// AllowCommand lets it start the outside game that the folder names at this moment.
	AllowCommand bool
	Suggestions  string // a folder that genie suggest wrote, or ""
}

// Listen opens a folder and a port. The caller must Serve.
func Listen(base config.Loader, dir string, options Options) (_ *Server, err error) {
	s := &Server{options: options, UnderOwnName: func(message string) string { return message }}
	if s.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if s.root, err = os.OpenRoot(s.dir); err != nil {
		return nil, input.Errorf("%s is not a folder that can be opened; genie init fps DIR makes one", dir)
	}
	base.Context, s.stop = context.WithCancel(context.Background())
	s.loader.folder, s.loader.base = s.folder, base
	s.warm = warmEvaluator{turn: make(chan struct{}, 1), lifetime: base.Context, workers: options.Workers}
	p, err := s.project(draft{})
	if err != nil {
		err = input.Errorf("in %s: %v", dir, err)
	} else if options.Suggestions != "" {
		s.suggestions, err = readSuggestions(options.Suggestions, p)
	}
	if err == nil {
		s.site, err = loopback.Listen("workbench", options.Port)
	}
	if err == nil {
		if game, err := s.peekGame(s.lastSound.Load()); options.AllowCommand && err == nil { // the page shows any error
			s.game.OutsideGame = game
		}
		return s, nil
	}
	s.stop()
	return nil, errors.Join(err, s.root.Close())
}

// URL is the page's address. It holds the token, which is new at each start.
func (s *Server) URL() string { return s.site.URL() }

// Serve serves until the context ends, and then waits for any job and any outside game to stop.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	s.jobs.ctx = ctx
	if s.game.OutsideGame != nil {
		s.game.fetchSpec(s.loader.base.Context, s.game.Spec != nil)
	}
	err := s.site.Serve(ctx, s.routes())
	stop()
	s.stop()
	s.jobs.running.Wait()
	err = errors.Join(err, s.warm.close(context.Background()), s.playing.close())
	s.game.fetching.Wait()
	s.saving.Lock() // a save under way must finish
	defer s.saving.Unlock()
	return errors.Join(err, s.root.Close())
}

func (s *Server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, assets, "assets/page.html") })
	mux.Handle("GET /workbench/assets/", http.StripPrefix("/workbench", http.FileServerFS(assets)))
	mux.Handle(player.Route, &s.playing)
	mux.HandleFunc("GET /reports/{path...}", s.serveReport)
	for name, answer := range map[string]func(context.Context, *request) (any, error){
		"view": s.answerView, "save": s.answerSave, "replay": s.answerReplay, "measure": s.answerMeasure,
		"job": s.answerJob, "start": s.answerStart, "cancel": s.answerCancel, "restart": s.answerRestart, "play": s.answerPlay,
	} {
		mux.Handle("POST /api/"+name, s.api(answer))
	}
	return mux
}

// serveReport serves a report, or a plot or table that it links to.
func (s *Server) serveReport(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("path")
	isShown := path.Base(name) == store.PageFile || slices.Contains([]string{".svg", ".png"}, path.Ext(name))
	isFetched := slices.Contains([]string{".pdf", ".csv", ".json"}, path.Ext(name))
	data, err := s.read(filepath.FromSlash(name))
	if err != nil || !isShown && !isFetched {
		http.Error(w, "The folder has no such report.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Security-Policy", reportPolicy)
	if isFetched {
		w.Header().Set("Content-Disposition", "attachment")
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
