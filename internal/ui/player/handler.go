// Package player is the page on which a person plays a playtest, and answers its forms.
//
// The page and the arena run in lockstep: the page sends the state of the controls ten times a second,
// and each gets one tick played and the player's view of it. So a page that stops sending has paused the game.
package player

import (
	"cmp"
	"crypto/rand"
	"embed"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"sync"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
	"github.com/npc-emotion-lab/genie/internal/feature/playtest/report"
	"github.com/npc-emotion-lab/genie/internal/ui/loopback"
)

//go:embed assets
var assets embed.FS

// Route is where a [Handler] must be served, in a [loopback.Site].
const Route = "/player/"

const maxRequestBytes = input.MiB

// A Handler serves one playtest, one episode at a time.
type Handler struct {
	// OnEnd, if set, is told of each episode that is added to the playtest.
	OnEnd func(*playtest.Playthrough)

	mux     *http.ServeMux
	mutex   sync.Mutex
	test    *playtest.Playtest
	episode *playtest.Episode // or nil
	id      string            // of the episode, so that an older tab cannot steer it
}

// A request is the JSON body of any call. Each reads only the fields that it needs.
type request struct {
	Participant int            `json:"participant"`
	Cast        int            `json:"cast"`
	Episode     string         `json:"episode"`
	Move        [2]int         `json:"move"`
	Aim         [2]int         `json:"aim"`
	Buttons     int            `json:"buttons"`
	Reply       playtest.Reply `json:"reply"`
}

// NewHandler returns a handler, which the caller must close before the playtest.
func NewHandler(test *playtest.Playtest) *Handler {
	h := &Handler{test: test, mux: http.NewServeMux()}
	h.mux.HandleFunc("GET "+Route+"{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, assets, "assets/page.html") })
	h.mux.Handle("GET "+Route+"assets/", http.StripPrefix(Route, http.FileServerFS(assets)))
	for name, answer := range map[string]func(*request) (any, error){
		"welcome": h.answerWelcome, "next": h.answerNext, "begin": h.answerBegin, "tick": h.answerTick, "leave": h.answerLeave, "reply": h.answerReply,
	} {
		h.mux.Handle("POST "+Route+"api/"+name, h.api(answer))
	}
	return h
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.mux.ServeHTTP(w, r) }

// api adapts a function to HTTP, with JSON in and out, and lets one run at a time.
func (h *Handler) api(answer func(*request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var asked request
		var result any
		err := loopback.Decode(w, r, maxRequestBytes, &asked)
		h.mutex.Lock()
		defer h.mutex.Unlock()
		if err == nil && h.test == nil {
			err = input.Errorf("the playtest has been stopped")
		} else if err == nil {
			result, err = answer(&asked)
		}
		w.Header().Set("Content-Type", "application/json")
		if err != nil {
			result = map[string]string{"error": err.Error()}
			w.WriteHeader(loopback.StatusOf(err))
		}
		_ = json.NewEncoder(w).Encode(result) // the page may have stopped listening
	}
}

func (h *Handler) answerWelcome(*request) (any, error) { return newWelcome(h.test), nil }

// answerNext saves first, so that nobody plays on while an episode is only in memory.
func (h *Handler) answerNext(r *request) (any, error) {
	if err := playtest.CheckCode(r.Participant); err != nil {
		return nil, err
	}
	if err := h.save(); err != nil {
		return nil, err
	}
	return newStep(h.test, r.Participant), nil
}

func (h *Handler) answerReply(r *request) (any, error) {
	if err := h.test.Answer(r.Participant, r.Reply); err != nil {
		return nil, err
	}
	return struct{}{}, h.save()
}

func (h *Handler) answerBegin(r *request) (_ any, err error) {
	if err := h.endEpisode(); err != nil {
		return nil, err
	}
	if h.episode, err = h.test.Begin(r.Participant, r.Cast); err != nil {
		return nil, err
	}
	h.id = rand.Text()
	return h.show()
}

func (h *Handler) answerTick(r *request) (any, error) {
	if h.episode == nil || r.Episode != h.id {
		return nil, input.Errorf("this episode has ended, since another was begun or the playtest was started again")
	}
	if err := h.episode.Play(arenas.Input{MoveX: r.Move[0], MoveY: r.Move[1], AimX: r.Aim[0], AimY: r.Aim[1], Buttons: r.Buttons}); err != nil {
		return nil, err
	}
	return h.show()
}

// show returns the player's view, and stores the episode first if it is over.
func (h *Handler) show() (any, error) {
	episode := h.episode
	shown := newView(h.test.Experiment, episode)
	shown.Episode = h.id
	if !episode.IsOver {
		return shown, nil
	}
	err := h.endEpisode()
	shown.Outcome, shown.File = episode.Playthrough.Outcome, output.ShellWord(filepath.Join(h.test.Dir, episode.Playthrough.File()))
	return shown, err
}

func (h *Handler) answerLeave(r *request) (any, error) {
	if r.Episode != h.id {
		return struct{}{}, nil
	}
	return struct{}{}, h.endEpisode()
}

// endEpisode stores any episode under way, as abandoned unless it is over.
func (h *Handler) endEpisode() error {
	episode := h.episode
	if episode == nil {
		return nil
	}
	h.episode = nil
	if err := episode.End(); err != nil {
		return err
	}
	if h.OnEnd != nil && episode.Playthrough.Outcome != "" {
		h.OnEnd(episode.Playthrough)
	}
	return h.save()
}

func (h *Handler) save() error {
	if err := h.test.Save(); err != nil {
		return fmt.Errorf("the results cannot be saved, and are kept in memory until they can: %w", err)
	}
	return report.Draw(playtest.Summarise([]*playtest.Records{&h.test.Records}), h.test.Dir)
}

// Close stores all that is left. The handler then refuses every call.
func (h *Handler) Close() error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	err := cmp.Or(h.endEpisode(), h.save())
	h.test = nil
	return err
}
