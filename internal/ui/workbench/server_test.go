package workbench

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

type testServer struct {
	*Server
	t   testing.TB
	end func()
}

// serve starts a workbench on a new folder with these names and texts.
func serve(t testing.TB, files ...string) testServer {
	t.Helper()
	return serveWith(t, labtest.Loader(), files...)
}

func serveWith(t testing.TB, loader config.Loader, files ...string) testServer {
	t.Helper()
	return serveAs(t, loader, Options{}, files...)
}

func serveAs(t testing.TB, loader config.Loader, options Options, files ...string) testServer {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "game")
	for i := 0; i < len(files); i += 2 {
		labtest.WriteFile(t, dir, files[i], files[i+1])
	}
	s, err := Listen(loader, dir, options)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- s.Serve(ctx) }()
	end := sync.OnceFunc(func() {
		stop()
		if <-done != nil {
			t.Error("the server did not stop cleanly")
		}
	})
	t.Cleanup(end)
	return testServer{s, t, end}
}

func (b testServer) send(method, url string, body any, change func(*http.Request)) (int, []byte) {
	b.t.Helper()
	data, _ := json.Marshal(body)
	r, err := http.NewRequestWithContext(b.t.Context(), method, url, bytes.NewReader(data))
	if err != nil {
		b.t.Fatal(err)
	}
	if change != nil {
		change(r)
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		b.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, _ = io.ReadAll(response.Body)
	return response.StatusCode, data
}

func call[T any](b testServer, name string, r request, status int) (answer T) {
	b.t.Helper()
	got, data := b.send(http.MethodPost, b.URL()+"api/"+name, r, nil)
	if err := json.Unmarshal(data, &answer); err != nil || got != status {
		b.t.Fatalf("%s gave %d: %.300s", name, got, data)
	}
	return answer
}

type errorResponse struct{ Error string }

func (b testServer) file(name string) string { return string(testenv.Read(b.t, b.dir, name)) }

const ownTree = "arena: fps\nclasses: {soldier: {tree: t.yaml}}\n"

func treeEdit(v view, path, text string) request {
	return request{Draft: draft{Trees: map[string]treeDraft{path: {Base: v.Trees[path].Version, Text: text}}}}
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	b := serve(t, store.ExperimentFile, ownTree, "t.yaml", "idle\n")
	edit := treeEdit(call[view](b, "view", request{}, 200), "t.yaml", "flee\n")
	token := path.Base(b.URL())
	bare := strings.TrimSuffix(b.URL(), token+"/")
	if !strings.HasPrefix(bare, "http://127.0.0.1:") || path.Base(serve(t, store.ExperimentFile, ownTree).URL()) == token {
		t.Errorf("it is at %s", b.URL())
	}
	for name, c := range map[string]struct {
		url    string
		change func(*http.Request)
	}{
		"no token":       {bare + "api/save", nil},
		"wrong token":    {bare + strings.ToLower(token) + "/api/save", nil},
		"foreign origin": {b.URL() + "api/save", func(r *http.Request) { r.Header.Set("Origin", "http://example.test") }},
		"other port":     {b.URL() + "api/save", func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:1") }},
		"null origin":    {b.URL() + "api/save", func(r *http.Request) { r.Header.Set("Origin", "null") }},
		"foreign host":   {b.URL() + "api/save", func(r *http.Request) { r.Host = "example.test" }},
	} {
		if status, _ := b.send(http.MethodPost, c.url, edit, c.change); status != http.StatusForbidden || b.file("t.yaml") != "idle\n" {
			t.Errorf("%s gave %d", name, status)
		}
	}
	if status, _ := b.send(http.MethodGet, bare, nil, nil); status != http.StatusForbidden {
		t.Errorf("the page without a token gave %d", status)
	}
	call[view](b, "save", edit, 200)
	if b.file("t.yaml") != "flee\n" {
		t.Error("its own page could not save")
	}
}

func TestNoPathLeadsOutOfTheFolder(t *testing.T) {
	b := serve(t, store.ExperimentFile, ownTree, "t.yaml", "idle\n", store.PageFile, "inside")
	outside := filepath.Dir(b.dir)
	for _, name := range []string{store.PageFile, "t.yaml", "population.json"} {
		labtest.WriteFile(t, outside, name, "outside")
	}
	for _, link := range []string{"link", "runs"} {
		if err := os.Symlink(outside, filepath.Join(b.dir, link)); err != nil {
			t.Skip("this system makes no links: ", err)
		}
	}
	for path, want := range map[string]int{store.PageFile: 200, "../" + store.PageFile: 403, "%2e%2e/" + store.PageFile: 403, "link/" + store.PageFile: 404, "t.yaml": 404} {
		if status, _ := b.send(http.MethodGet, b.URL()+"reports/"+path, nil, nil); status != want {
			t.Errorf("%s gave %d", path, status)
		}
	}
	for _, path := range []string{"../t.yaml", filepath.Join(outside, "t.yaml"), "link/t.yaml", "new.yaml", store.ExperimentFile} {
		call[errorResponse](b, "save", request{Draft: draft{Trees: map[string]treeDraft{path: {Base: absent, Text: "idle"}}}}, 409)
	}
	for _, cast := range []string{"..", outside, "link"} {
		if got := call[errorResponse](b, "replay", request{Cast: cast}, 400); !strings.Contains(got.Error, "has no cast") {
			t.Error(got)
		}
	}
	call[errorResponse](b, "start", request{Kind: "run"}, 500)
	for _, text := range []string{"classes: {soldier: {tree: ../t.yaml}}", "classes: {soldier: {tree: link/t.yaml}}", "map: ../t.yaml", "scoring: link/t.yaml"} {
		labtest.WriteFile(t, b.dir, store.ExperimentFile, "arena: fps\n"+text)
		if got := call[errorResponse](b, "replay", request{}, 400); !strings.Contains(got.Error, "outside the workbench") && !strings.Contains(got.Error, "escapes") {
			t.Errorf("%s: %s", text, got.Error)
		}
	}
	if entries, _ := os.ReadDir(outside); len(entries) != 4 || b.file("../t.yaml") != "outside" {
		t.Errorf("the folder above holds %v", entries)
	}
}

func TestASaveChangesOnlyWhatWasEdited(t *testing.T) {
	const experiment = "\ufeff# yaml-language-server: $schema=e.json\r\n# mine\r\narena: fps\r\nscoring:\r\n  events:\r\n    damage: 1    # hurts\r\n    death: -1\r\nclasses: {soldier: {tree: t.yaml}}\r\n"
	const header = "# yaml-language-server: $schema=t.json\n# why\n"
	b := serve(t, store.ExperimentFile, experiment, "t.yaml", header+"if: alert # first\nthen: attack\nelse: idle\n")
	v := call[view](b, "view", request{}, 200)
	tree := v.Trees["t.yaml"]
	tree.Outline.Root.Else = &outline.Node{Text: "patrol"}
	v.Scoring.Events["damage"], v.Scoring.Events["death"], v.Scoring.Bar = "0,5", "", []string{"kill_player"}
	saved := call[view](b, "save", request{Draft: draft{Scoring: &v.Scoring, Trees: map[string]treeDraft{"t.yaml": {Base: tree.Version, Outline: tree.Outline}}}}, 200)
	want := strings.Replace(experiment, "1    # hurts\r\n    death: -1", "0.5  # hurts\r\n  bar: [kill_player]", 1)
	if b.file(store.ExperimentFile) != want || b.file("t.yaml") != header+"if: alert # first\nthen: attack\nelse: patrol\n" || len(saved.Unsaved) > 0 {
		t.Errorf("%q\n%q", b.file(store.ExperimentFile), b.file("t.yaml"))
	}
}

func TestWhatCameFromThePresetIsCopiedWhenItIsEdited(t *testing.T) {
	b := serve(t, store.ExperimentFile, "arena: rpg\nclasses:\n  elite: {like: mage, count: 1}\n", "mage.yaml", "someone else's")
	v := call[view](b, "view", request{}, 200)
	edit := treeEdit(v, "my-mage.yaml", "guard\n")
	edit.Draft.Scoring = &v.Scoring
	v.Scoring.Bands[0].Points = "-9"
	call[view](b, "save", edit, 200)
	figures := labtest.Play(t, labtest.Load(t, b.dir), measure.PlayOptions{Episodes: 2, SkipVariety: true})
	if text := b.file(store.ExperimentFile); figures.ClassActions["elite"]["guard"] != 1 || b.file("mage.yaml") != "someone else's" ||
		!strings.Contains(text, "cure_ally: 1") || !strings.Contains(text, "{under: 3, points: -9}") {
		t.Error(text)
	}
}

func TestAProblemNamesItsLineWhileTheTreeIsStillDrawn(t *testing.T) {
	b := serve(t, store.ExperimentFile, ownTree, "t.yaml", "if: alert\nthen: atack\n")
	v := call[view](b, "view", request{}, 200)
	if p := v.Problems[0]; p.File != "t.yaml" || p.Line != 2 || !strings.Contains(p.Text, `"attack"`) || v.Trees["t.yaml"].Outline.Root.Then.Line != 2 || len(v.Emotions) != 5 {
		t.Errorf("%+v", v.Problems)
	}
}

func TestPlayFollowsTheDraftAndTheDisk(t *testing.T) {
	b := serve(t, store.ExperimentFile, ownTree+"rules: {wave_size: 1}", "t.yaml", "attack\n")
	share := func(r request, action string) float64 {
		return call[result.Figures](b, "measure", r, 200).Actions[action]
	}
	edit := treeEdit(call[view](b, "view", request{}, 200), "t.yaml", "{if: bold > 0.5, then: charge, else: idle}")
	edit.Pins = map[string]float64{"soldier.bold": 1}
	if share(request{}, "attack") != 1 || share(edit, "charge") != 1 || share(request{}, "attack") != 1 {
		t.Error("the draft was not played, or it lingered")
	}
	labtest.WriteFile(t, b.dir, "t.yaml", "press\n")
	if share(request{}, "press") != 1 {
		t.Error("the change on disk was not played")
	}
}

func (b testServer) waitFor(isReady func(job) bool) job {
	for deadline := time.Now().Add(2 * time.Minute); ; {
		j := call[job](b, "job", request{}, 200)
		if time.Now().After(deadline) {
			b.t.Fatalf("the job is still %+v", j)
		}
		if isReady(j) || j.Status != "running" {
			return j
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func TestARunGrowsItsTrendsAndCanBeCancelledAndResumed(t *testing.T) {
	const small = "arena: stealth\npopulation: 4\nepisodes: 1\nevaluate: {episodes: 4}\n"
	b := serve(t, store.ExperimentFile, small+"generations: 299\nreplicates: 1000")
	call[job](b, "start", request{Kind: "run"}, 200)
	call[errorResponse](b, "start", request{Kind: "tune", WinRate: "60%"}, 409)
	if j := b.waitFor(func(j job) bool { return j.Done >= 2 }); len(j.Trends) != 2 || len(j.Trends[1].Lines[0].Points) == 0 {
		t.Errorf("%+v", j)
	}
	call[job](b, "cancel", request{}, 200)
	j := b.waitFor(func(job) bool { return false })
	e, err := labtest.TryLoad(filepath.Join(b.dir, j.Folder), config.Loader{})
	if j.Status != "cancelled" || err != nil || evolve.CheckResume(e, filepath.Join(b.dir, j.Folder)) != nil {
		t.Errorf("%s: %v", j.Status, err)
	}
	if got := call[errorResponse](b, "start", request{Kind: "tune", WinRate: "60"}, 400); !strings.Contains(got.Error, "60%?") {
		t.Error(got)
	}
	call[errorResponse](b, "start", request{Kind: "sh"}, 400)
	call[errorResponse](b, "start", request{Kind: "balance", Cast: "../elsewhere"}, 400)
	if got := call[errorResponse](b, "start", request{Kind: "balance", WinRate: "60%"}, 400); !strings.Contains(got.Error, "may change;") {
		t.Error(got)
	}
}

// The target is 200 ms from a slider's move to its drawn replay. This is the server's part.
func BenchmarkSliderMove(b *testing.B) {
	for _, arena := range experiments.Arenas() {
		b.Run(arena.Spec.Name, func(b *testing.B) {
			s, move := serve(b, store.ExperimentFile, "arena: "+arena.Spec.Name), 0
			for b.Loop() {
				move++
				call[json.RawMessage](s, "replay", request{Pins: map[string]float64{arena.Spec.Emotions[0].Name: float64(move%101) / 100}}, 200)
			}
		})
	}
}
