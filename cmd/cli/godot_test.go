//go:build integration && unix

package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tunereport "github.com/npc-emotion-lab/genie/internal/feature/tune/report"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

// tryGenie runs a command, and returns its exit code with all that it printed.
func tryGenie(t *testing.T, args ...string) (code int, printed string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	code = runGenie(t.Context(), append([]string{"genie"}, args...), &stdout, &stderr)
	return code, stdout.String() + stderr.String()
}

func mustGenie(t *testing.T, args ...string) string {
	t.Helper()
	code, printed := tryGenie(t, args...)
	if code != 0 {
		t.Fatalf("genie %s: exit %d\n%s", strings.Join(args, " "), code, printed)
	}
	return printed
}

func appendTo(t *testing.T, path, text string) {
	t.Helper()
	before, _ := os.ReadFile(path)
	if err := os.WriteFile(path, append(before, text...), 0o666); err != nil {
		t.Fatal(err)
	}
}

func initCourtyard(t *testing.T) string {
	t.Helper()
	testenv.Godot(t)
	dir := filepath.Join(t.TempDir(), "my game")
	mustGenie(t, "init", "godot", dir)
	return dir
}

// initCellar adds the add-on to a project that was not made for it.
func initCellar(t *testing.T) string {
	t.Helper()
	testenv.Godot(t)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/cellar")); err != nil {
		t.Fatal(err)
	}
	mustGenie(t, "init", "godot", dir)
	appendTo(t, filepath.Join(dir, "experiment.yaml"), "classes: {rat: {tree: rat.yaml}}\nscoring: {events: {bite: 1}}\n")
	appendTo(t, filepath.Join(dir, "rat.yaml"), "{if: distance < afraid * 3, then: flee, else: chase}")
	return dir
}

// playShipped lets the scripted player play the export, with no lab.
func playShipped(t *testing.T, dir, rate string, options ...string) (winRate float64) {
	t.Helper()
	printed, err := exec.CommandContext(t.Context(), testenv.Godot(t), append([]string{"--headless", "--fixed-fps", rate, "--path", dir, "--"}, options...)...).CombinedOutput()
	if err != nil || bytes.Contains(printed, []byte("ERROR")) {
		t.Fatalf("%v:\n%.2000s", err, printed)
	}
	var won, episodes float64
	_, line, _ := strings.Cut(string(printed), "The player won")
	if _, err := fmt.Sscanf(line, "%f of %f", &won, &episodes); err != nil {
		t.Fatalf("%v in:\n%s", err, printed)
	}
	return won / episodes
}

func TestACastTunedInGodotHoldsInTheShippedGame(t *testing.T) {
	t.Parallel()
	began := time.Now()
	dir := initCourtyard(t)
	tuned := filepath.Join(dir, "runs", "normal")
	// The player beats random genomes about 65% of the time, so the short form's target is far enough to show tuning.
	target, episodes, margin, budget := 0.6, 1000, 0.04, []string{}
	if testing.Short() {
		target, episodes, margin, budget = 0.35, 250, 0.14, []string{"--budget", "400"}
	}
	if code, printed := tryGenie(t, append([]string{"tune", dir, "--win-rate", fmt.Sprint(target), "--out", tuned}, budget...)...); code > exitNegative {
		t.Fatal(printed)
	}
	mustGenie(t, "export", tuned, "--to", "gdscript", "--out", filepath.Join(dir, "npcs"))
	t.Logf("init, tune and export took %.0f s", time.Since(began).Seconds())
	winRate := playShipped(t, dir, "30", fmt.Sprint("--genie-episodes=", episodes))
	t.Logf("the player wins %.1f%% of %d episodes with no lab", 100*winRate, episodes)
	if !testenv.Near(winRate, target, margin) {
		t.Errorf("the target was %v", target)
	}
}

func TestGodotSendsPicturesOfTheSameFight(t *testing.T) {
	t.Parallel()
	dir := initCourtyard(t)
	file := filepath.Join(dir, "trace.json")
	var plain struct {
		Lifespan float64 `json:"npc_lifespan"`
	}
	if err := json.Unmarshal(command(t, dir, nil, "genie", "play", ".", "--episodes", "1", "--json", "--trace", file), &plain); err != nil {
		t.Fatal(err)
	}
	trace, err := replay.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	lifespan := 0.0
	for _, npc := range trace.NPCs {
		lifespan += npc.Lifespan / float64(len(trace.NPCs))
	}
	if !testenv.Near(lifespan, plain.Lifespan, 1e-6) {
		t.Errorf("NPCs lived %v s when traced, and otherwise %v s", lifespan, plain.Lifespan)
	}
	if len(trace.Rows) != 18 || trace.Rows[4] != "#........##..........##......#" || len(trace.Cues) < 5 {
		t.Errorf("it has %d shots, on:\n%s", len(trace.Cues), strings.Join(trace.Rows, "\n"))
	}
}

func TestGodotScriptedPlayerFollowsATree(t *testing.T) {
	t.Parallel()
	dir := initCourtyard(t)
	play := func(tree string) string {
		args := []string{"play", ".", "--episodes", "3", "--workers", "1", "--json"}
		if tree != "" {
			appendTo(t, filepath.Join(dir, tree+".yaml"), tree)
			args = append(args, "--set", "player.tree="+tree+".yaml")
		}
		return string(command(t, dir, nil, "genie", args...))
	}
	if scripted := play(""); play("script") != scripted || play("hold") == scripted {
		t.Error("the tree script must play as no tree does, and hold must not")
	}
}

func TestEveryGodotScriptIsTyped(t *testing.T) {
	t.Parallel()
	dir := initCourtyard(t)
	settings := "\n[debug]\n\ngdscript/warnings/directory_rules={}\n"
	for _, warning := range []string{"untyped_declaration", "unused_variable", "unused_parameter", "shadowed_variable", "shadowed_variable_base_class", "shadowed_global_identifier", "narrowing_conversion", "integer_division", "unreachable_code"} {
		settings += "gdscript/warnings/" + warning + "=2\n"
	}
	appendTo(t, filepath.Join(dir, "project.godot"), settings)
	var scripts []string
	for _, pattern := range []string{"*.gd", "addons/genie/*.gd", "addons/genie/*/*.gd"} {
		found, _ := fs.Glob(os.DirFS(dir), pattern)
		scripts = append(scripts, found...)
	}
	if len(scripts) < 20 {
		t.Fatalf("found only %q", scripts)
	}
	for _, script := range scripts {
		command(t, dir, nil, testenv.Godot(t), "--headless", "--path", ".", "--check-only", "--script", script)
	}
}

func TestTheGodotEditorKeepsTheNodesSettings(t *testing.T) {
	t.Parallel()
	dir := initCourtyard(t)
	before := mustGenie(t, "describe", dir)
	if err := os.CopyFS(filepath.Join(dir, "addons", "save"), os.DirFS("testdata/save-scenes")); err != nil {
		t.Fatal(err)
	}
	appendTo(t, filepath.Join(dir, "project.godot"), "\n[editor_plugins]\nenabled=PackedStringArray(\"res://addons/save/plugin.cfg\")\n")
	home := t.TempDir()
	command(t, dir, []string{"HOME=" + home, "XDG_DATA_HOME=" + home, "XDG_CONFIG_HOME=" + home}, testenv.Godot(t), "--headless", "--editor", "--path", ".")
	if saved := testenv.Read(t, dir, "brute.tscn"); !bytes.Contains(saved, []byte("uid://")) {
		t.Fatalf("the editor did not save:\n%s", saved)
	}
	if after := mustGenie(t, "describe", dir); after != before {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
}

func TestAnExistingGodotSceneJoins(t *testing.T) {
	t.Parallel()
	dir := initCellar(t)
	if printed := mustGenie(t, "check", dir); !strings.Contains(printed, "Warnings: 0") || !strings.Contains(printed, "They repeated") {
		t.Error(printed)
	}
	if printed := mustGenie(t, "play", dir, "--episodes", "10", "--json", "--emotions", "afraid=0", "--set", "rules.rat.speed=0"); !strings.Contains(printed, `"player_win_rate": 1,`) {
		t.Errorf("rats that cannot move should never win:\n%s", printed)
	}
	tuned := filepath.Join(dir, "runs", "ladder")
	_, _ = tryGenie(t, "tune", dir, "--win-rate", "easy=90%,hard=10%", "--budget", "300", "--out", tuned)
	mustGenie(t, "export", tuned, "--to", "gdscript", "--out", filepath.Join(dir, "npcs"))
	easy, hard := playShipped(t, dir, "60", "--genie-episodes=60", "--genie-difficulty=easy"), playShipped(t, dir, "60", "--genie-episodes=60", "--genie-difficulty=hard")
	if easy < hard+0.4 {
		t.Errorf("the player beats the easy cast %v of the time, and the hard one %v", easy, hard)
	}
	report, err := tunereport.Read(tuned)
	if err != nil {
		t.Fatal(err)
	}
	rarest := report.Casts[0].Archetypes[len(report.Casts[0].Archetypes)-1].ID
	spawned := command(t, dir, []string{"ARCHETYPE=" + rarest}, testenv.Godot(t), "--headless", "--fixed-fps", "60", "--path", ".", "--", "--genie-episodes=5")
	if bytes.Count(spawned, []byte("spawned "+rarest+"\n")) != 10 {
		t.Errorf("all ten should be %s:\n%s", rarest, spawned)
	}
	// Played by a person, the game saves its pool after each episode, and goes on from it the next time.
	appendTo(t, filepath.Join(dir, "cellar.tscn"), "adapts = true\n")
	home := t.TempDir()
	for _, want := range []string{`"encounters":2`, `"encounters":4`} {
		command(t, dir, []string{"XDG_DATA_HOME=" + home}, testenv.Godot(t), "--headless", "--fixed-fps", "60", "--path", ".", "--quit-after", "270")
		saved, _ := filepath.Glob(filepath.Join(home, "godot/app_userdata/*/genie_pool.json"))
		if len(saved) != 1 || !strings.Contains(strings.Join(strings.Fields(string(testenv.Read(t, saved[0]))), ""), want) {
			t.Errorf("no pool with %s among %q", want, saved)
		}
	}
}

func TestAFaultInAGodotSceneIsNamed(t *testing.T) {
	t.Parallel()
	dir := initCellar(t)
	for fault, want := range map[string]string{
		"script":     "res://cellar.gd:20: ",
		"sense":      `the sense "distance" of rat is no number`,
		"event":      `rat recorded "bight", which is not among the events`,
		"crowd":      "more of the class rat than the episode has places for",
		"unfinished": "ended before it called finish()",
	} {
		game, _ := json.Marshal([]string{"env", "FAULT=" + fault, testenv.Godot(t), "--headless", "--fixed-fps", "60", "--path", "."})
		code, printed := tryGenie(t, "play", dir, "--episodes", "1", "--emotions", "afraid=0", "--set", "arena.command="+string(game))
		if code != exitFailure || !regexp.MustCompile("reported an error: .*"+regexp.QuoteMeta(want)).MatchString(printed) {
			t.Errorf("%s: exit %d\n%s", fault, code, printed)
		}
	}
}

func TestARunningGodotJoinsOneCommandAfterAnother(t *testing.T) {
	t.Parallel()
	dir := initCellar(t)
	port, listener := freePort(t)
	_ = listener.Close()
	play := []string{"play", dir, "--episodes", "8", "--json"}
	started := mustGenie(t, play...)
	appendTo(t, filepath.Join(dir, "cellar.tscn"), "attach_port = "+port+"\n")
	game := exec.CommandContext(t.Context(), testenv.Godot(t), "--headless", "--fixed-fps", "60", "--path", dir)
	if err := game.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = game.Wait() })
	for range 2 {
		attached := mustGenie(t, append(play, "--set", "arena.listen="+port, "--set", "arena.timeout=2m")...)
		if summary, _, _ := strings.Cut(started, "\n}\n"); !strings.HasPrefix(attached, summary) {
			t.Errorf("started:\n%s\nattached:\n%s", started, attached)
		}
	}
}

// The short form only shows that rules reach the game, and that the search moves the right one.
func TestRulesAreBalancedInGodot(t *testing.T) {
	t.Parallel()
	dir := initCourtyard(t)
	targets, budget, episodes, margin := []float64{0.35, 0.65}, []string{}, "4000", 0.04
	if testing.Short() {
		targets, budget, episodes, margin = targets[:1], []string{"--budget", "700"}, "200", 0.2
	}
	for _, target := range targets {
		out := filepath.Join(dir, "runs", fmt.Sprint(target))
		_, printed := tryGenie(t, append([]string{"balance", dir, "--vary", "brute.damage,player.reload", "--win-rate", fmt.Sprint(target), "--out", out}, budget...)...)
		var truth struct {
			WinRate float64 `json:"player_win_rate"`
		}
		err := json.Unmarshal(command(t, dir, nil, "genie", "play", out, "--episodes", episodes, "--set", "seed=77", "--json"), &truth)
		t.Logf("%s\nOn other seeds the player wins %.1f%%.", printed, 100*truth.WinRate)
		if err != nil || !testenv.Near(truth.WinRate, target, margin) {
			t.Errorf("the target was %v; %v", target, err)
		}
	}
}

func TestExploitAndSuggestInGodot(t *testing.T) {
	t.Parallel()
	dir := initCourtyard(t)
	// The default style, which keeps its distance, has little to find.
	exploit, suggest := "exploit . --set player.style=brawler", "suggest . --for harder"
	if testing.Short() {
		exploit, suggest = exploit+" --budget 200", suggest+" --budget 600"
	}
	for _, c := range [][2]string{{exploit, "holes"}, {suggest, "fixes"}} {
		whole, killed := filepath.Join("runs", c[1]), filepath.Join("runs", c[1]+"-killed")
		t.Logf("%s", command(t, dir, nil, "genie", strings.Fields(c[0]+" --workers 2 --out "+whole)...))
		var report struct {
			Episodes    int
			Found       bool
			Suggestions []any
		}
		if err := json.Unmarshal(testenv.Read(t, dir, whole, strings.Fields(c[0])[0]+".json"), &report); err != nil || report.Episodes > 3000 {
			t.Errorf("%+v, %v", report, err)
		}
		if !testing.Short() && !report.Found && len(report.Suggestions) == 0 {
			t.Errorf("%s finds nothing", c[0])
		}
		if testing.Short() && c[1] == "fixes" {
			continue // TestASearchKilledAtRandomMomentsResumesToTheSameBytes has a quicker game
		}
		line := strings.Fields(c[0] + " --workers 3 --out " + killed)
		killOnceItHasPlayed(t, dir, line, filepath.Join(dir, killed, line[0]+".journal"))
		command(t, dir, nil, "genie", append(line, "--resume")...)
		sameFiles(t, filepath.Join(dir, killed), filepath.Join(dir, whole))
	}
}

func killOnceItHasPlayed(t *testing.T, dir string, line []string, journal string) {
	const someEpisodes = 30_000 // bytes
	run := exec.CommandContext(t.Context(), "genie", line...)
	run.Dir = dir
	if err := run.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if info, err := os.Stat(journal); err == nil && info.Size() > someEpisodes {
			break
		}
	}
	_ = run.Process.Kill()
	if run.Wait() == nil {
		t.Error("it finished before it was killed")
	}
}
