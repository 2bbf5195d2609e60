// Package loopback serves a page to one user of this machine. The workbench and the playtest share it.
package loopback

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

const pagePolicy = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// A Site listens on 127.0.0.1, under a token that is new at each start.
type Site struct {
	command  string
	listener net.Listener
	token    string
}

// Listen opens a port, or for 0 any that is free. The command, such as "workbench", is for messages. The caller must Serve or Close.
func Listen(command string, port int) (*Site, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
	return &Site{command: command, listener: listener, token: rand.Text()}, err
}

// URL is the address of the site's root. It holds the token.
func (s *Site) URL() string { return "http://" + s.listener.Addr().String() + "/" + s.token + "/" }

// Close frees the port of a site that will not be served.
func (s *Site) Close() error { return s.listener.Close() }

// Serve serves some routes until the context ends, with the theme and the replay's assets beside them.
// Routes mirror the repository's folders, so that the scripts' relative imports work in both.
func (s *Site) Serve(ctx context.Context, mux *http.ServeMux) error {
	mux.HandleFunc("GET /theme.css", func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "theme.css", time.Time{}, strings.NewReader(page.Theme))
	})
	mux.Handle("GET /replay/assets/", http.StripPrefix("/replay/assets", http.FileServerFS(replay.Assets)))
	server := &http.Server{Handler: s.guard(mux), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// guard refuses other sites and users. The Host check stops DNS rebinding, the Origin check
// stops cross-site requests, and the token stops other users of this machine.
func (s *Site) guard(next http.Handler) http.Handler {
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
			http.Error(w, "The "+s.command+" answers only at 127.0.0.1 or localhost.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The "+s.command+" answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
			http.Error(w, "Open the whole address that genie "+s.command+" printed. It is new at each start.", http.StatusForbidden)
		case !isPath:
			http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
		case rest != "" && !fs.ValidPath(strings.TrimSuffix(rest, "/")):
			http.Error(w, "That path leaves the "+s.command+"'s folder.", http.StatusForbidden)
		default:
			http.StripPrefix("/"+s.token, next).ServeHTTP(w, r)
		}
	})
}

// Decode reads a request's JSON body, of at most that many bytes.
func Decode(w http.ResponseWriter, r *http.Request, limit int64, into any) error {
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, limit))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return input.Errorf("the request cannot be read: %v", err)
	}
	return nil
}

// StatusOf returns the HTTP status of a failure.
func StatusOf(err error) int {
	if errors.Is(err, input.ErrBad) {
		return http.StatusBadRequest
	}
	return http.StatusInternalServerError
}
