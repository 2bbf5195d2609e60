package player

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
)

func TestOnlyTheLatestTabSteersAndOnlyWithRealControls(t *testing.T) {
	test, err := playtest.Open(t.Context(), labtest.Load(t, "fps"), t.TempDir(), playtest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = test.Close() }()
	h := NewHandler(test)
	call := func(name, body string, status int) (shown view) {
		t.Helper()
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodPost, Route+"api/"+name, strings.NewReader(body)))
		if err := json.Unmarshal(w.Body.Bytes(), &shown); err != nil || w.Code != status {
			t.Fatalf("%s %s gives %d: %s", name, body, w.Code, w.Body)
		}
		return shown
	}
	tick := func(episode view, fields string) string {
		return fmt.Sprintf(`{"episode":%q%s}`, episode.Episode, fields)
	}
	for _, body := range []string{`{}`, `{"participant":10000}`, `{"participant":"Ann"}`, `{"participant":1,"cast":1}`} {
		call("begin", body, http.StatusBadRequest)
	}
	older := call("begin", `{"participant":1}`, http.StatusOK)
	call("tick", tick(older, ""), http.StatusOK)
	newer := call("begin", `{"participant":1}`, http.StatusOK)
	call("tick", tick(older, ""), http.StatusBadRequest)
	call("leave", tick(older, ""), http.StatusOK)
	call("tick", tick(newer, `,"move":[2,0]`), http.StatusBadRequest)
	call("reply", `{"participant":1,"reply":{"blind":"bold"}}`, http.StatusBadRequest)
	if moved := call("tick", tick(newer, `,"move":[1,0]`), http.StatusOK); moved.Player.X <= newer.Player.X || moved.Time != 0.1 {
		t.Errorf("the player went from %+v to %+v at %v s", newer.Player, moved.Player, moved.Time)
	}
	if err := h.Close(); err != nil {
		t.Fatal(err)
	}
	call("begin", `{"participant":1}`, http.StatusBadRequest)
	stored, err := playtest.Read(test.Dir)
	if err != nil || len(stored.Playthroughs) != 2 || stored.Playthroughs[1].Outcome != playtest.Abandoned {
		t.Errorf("the folder holds %+v, %v", stored, err)
	}
}
