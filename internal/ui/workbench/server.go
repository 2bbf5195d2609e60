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
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/suggest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

//go:embed assets
var assets embed.FS

const (
	maxRequestBytes = 16 * input.MiB
	pagePolicy      = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	// Anything may have written a report, so it is sandboxed away from the workbench's origin.
	reportPolicy = "sandbox allow-popups allow-downloads; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
)

// A Server serves one folder to one user, on loopback.
type Server struct {
	folder
	// UnderOwnName rewords a message that gives a command to type, for a program that is not called genie.
	UnderOwnName func(message string) string

	listener net.Listener
	token    string
	options  Options
	loader   cachingLoader
	saving   sync.Mutex
	jobs     jobs
	game     allowedGame
	warm     warmEvaluator
	stop     context.CancelFunc // ends all that is started for an outside game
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
	s := &Server{token: rand.Text(), options: options, UnderOwnName: func(message string) string { return message }}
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
		s.listener, err = net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(options.Port))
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
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" + s.token + "/" }

// Serve serves until the context ends, and then waits for any job and any outside game to stop.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	s.jobs.ctx = ctx
	if s.game.OutsideGame != nil {
		s.game.fetchSpec(s.loader.base.Context, s.game.Spec != nil)
	}
	server := &http.Server{Handler: s.guard(s.routes()), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	err := server.Serve(s.listener)
	stop()
	if errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	s.stop()
	s.jobs.running.Wait()
	err = errors.Join(err, s.warm.close(context.Background()))
	s.game.fetching.Wait()
	s.saving.Lock() // a save under way must finish
	defer s.saving.Unlock()
	return errors.Join(err, s.root.Close())
}

// guard refuses other sites and users. The Host check stops DNS rebinding, the Origin check
// stops cross-site requests, and the token stops other users of this machine.
func (s *Server) guard(next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String()) // a listener's address has one
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", pagePolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		token, rest, isPath := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		switch {
		case r.Host != "127.0.0.1:"+port && r.Host != "localhost:"+port:
			http.Error(w, "The workbench answers only at 127.0.0.1 or localhost.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The workbench answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
			http.Error(w, "Open the whole address that genie workbench printed. It is new at each start.", http.StatusForbidden)
		case !isPath:
			http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
		case rest != "" && !fs.ValidPath(rest):
			http.Error(w, "That path leaves the workbench's folder.", http.StatusForbidden)
		default:
			http.StripPrefix("/"+s.token, next).ServeHTTP(w, r)
		}
	})
}

// routes mirrors the repository's folders, so that the scripts' relative imports work in both.
func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, assets, "assets/page.html") })
	mux.HandleFunc("GET /theme.css", func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "theme.css", time.Time{}, strings.NewReader(page.Theme))
	})
	mux.Handle("GET /workbench/assets/", http.StripPrefix("/workbench", http.FileServerFS(assets)))
	mux.Handle("GET /replay/assets/", http.StripPrefix("/replay/assets", http.FileServerFS(replay.Assets)))
	mux.HandleFunc("GET /reports/{path...}", s.serveReport)
	for name, answer := range map[string]func(context.Context, *request) (any, error){
		"view": s.answerView, "save": s.answerSave, "replay": s.answerReplay, "measure": s.answerMeasure,
		"job": s.answerJob, "start": s.answerStart, "cancel": s.answerCancel, "restart": s.answerRestart,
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
