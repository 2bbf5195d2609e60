package cli

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// An arena with no preset is the least that a program can bring.
func TestAProgramsOwnArenaHasEveryCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	arena := labtest.Gauge(func(episode *arenas.Episode, r *arenas.Result) error {
		if r.Lives[0].Events[0] > 100*episode.Player.Skill {
			r.Outcome = arenas.PlayerLost
		}
		return nil
	})[0]
	arena.Preset = nil
	arena.Spec.Rules = []arenas.Rule{{Entry: arenas.Entry{Name: "idle"}, Default: 1}}
	options := Options{Arenas: append([]arenas.Arena{arena}, labtest.Duel()...), Score: func(life fitness.Life) (fitness.Score, error) {
		return fitness.Score{Points: -life.Events["reading"]}, nil
	}}
	labtest.WriteFile(t, "mine", "t.yaml", "{if: level < keen, then: yes, else: no}")
	labtest.WriteFile(t, "mine", "experiment.yaml", "{arena: gauge, population: 12, generations: 3, episodes: 2, evaluate: {episodes: 200}, classes: {npc: {tree: t.yaml}}}")
	labtest.WriteFile(t, ".", "people.csv", "group,level,cast,wins,games\nall,,,30,60\n")

	tried := []string{"workbench"} // it serves until it is stopped, and has tests of its own
	for _, c := range [][2]string{
		{"help", "a preset: gauge, duel, fps"},
		{"check mine", "It evolves npc in the gauge arena"},
		{"check mine --set seed=2", "Warnings: 0"},
		{"check mine --set scoring.per_second=1", "scoring table is ignored"},
		{"check fps", "Warnings: 1"},
		{"describe mine", "reading"},
		{"init mine copy", "Next: mylab run copy"},
		{"run copy --out run", "keen fell"},
		{"run run --resume --set generations=4", "generations 4"},
		{"run mine --set sweep.player.skill=0.2,0.8 --out sweep", "player.skill=0.8"},
		{"play mine --population run --out played --trace t.json", "mylab replay t.json"},
		{"replay t.json --tick 0", "level < keen"},
		{"replay run --episode 2", "fresh episode 2"},
		{"probe mine --episodes 30 --out probed", "npc, keen: "},
		{"tune mine --win-rate 70% --episodes 400 --out tuned", "The cast is tuned/population.json"},
		{"balance mine --vary idle --win-rate 70% --budget 200 --out balanced", "mylab play balanced"},
		{"exploit duel --budget 600 --out holes", "mylab suggest holes"},
		{"exploit mine", "declares no player_senses"},
		{"suggest mine --for fitness --budget 600 --out ideas", "ideas/report.html"},
		{"playtest mine", "the arena gauge has no controls"},
		{"playtest fps --scripted --budget 2 --out people", "Next: mylab calibrate people"},
		{"calibrate mine people.csv --episodes 1000 --out players", "Next: mylab tune mine"},
		{"adapt mine --win-rate 70% --ladder tuned --playthroughs 2 --encounters 6 --out adapted", "adapted/report.html"},
		{"compare played played", "Verdict: "},
		{"report tuned", "tuned/report.html"},
		{"tree mine --population run --out trees", "npc is drawn"},
		{"export tuned --to csharp --out npcs", "Classes: npc"},
		{"map mine", "mylab: the arena gauge does not show its levels"},
		{"village --founders 4 --years 5 --out village", "village/report.html"},
		{"completion bash", "complete -F _mylab mylab"},
		{"__complete run =ga", "gauge"},
	} {
		var out strings.Builder
		args := strings.Fields("bin/mylab " + c[0])
		code := run(t.Context(), newApp(args[0], options, &out, &out), args)
		if !strings.Contains(filepath.ToSlash(out.String()), c[1]) || code == exitFailure || strings.Contains(out.String(), "genie run") {
			t.Errorf("%s exits %d, and should say %q:\n%s", c[0], code, c[1], &out)
		}
		tried = append(tried, args[1])
	}
	for _, name := range commandNames(newApp("genie", Options{}, io.Discard, io.Discard)) {
		if !slices.Contains(tried, name) {
			t.Errorf("%s was not tried", name)
		}
	}
}

func runWithGauge(t *testing.T, line string, stdout io.Writer) (code int, stderr string) {
	var told strings.Builder
	args := strings.Fields("genie " + line)
	gauge := labtest.Gauge(labtest.AsItIs)
	gauge[0].Spec.Rules = []arenas.Rule{{Entry: arenas.Entry{Name: "idle"}, Default: 1}}
	code = run(t.Context(), newApp(args[0], Options{Arenas: append(gauge, labtest.Duel()...)}, stdout, &told), args)
	return code, told.String()
}

func TestEveryCommandThatWritesAFolderTakesItsLock(t *testing.T) {
	t.Chdir(t.TempDir())
	labtest.WriteFile(t, ".", "people.csv", "group,level,cast,wins,games\nall,,,30,60\n")
	run, _ := labtest.Evolve(t, labtest.LoadSmall(t, "fps"), 0)
	for _, dir := range []string{"busy", run} {
		lock, err := store.Drawings.Claim(dir, false)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = lock.Close() })
	}
	commands := [][]string{{"report", run}, {"init", "fps", "busy"}, {"report", run, run, "--out", "busy"}, {"export", run, "--to", "json", "--out", "busy"}}
	for _, line := range []string{
		"run fps", "run fps --set sweep.seed=1,2", "play fps", "probe fps", "balance fps", "exploit fps", "suggest fps --for harder", "tune fps --win-rate 0.5", "adapt fps --win-rate 0.5",
		"playtest fps", "calibrate fps people.csv", "map fps", "tree fps", "village",
	} {
		commands = append(commands, strings.Fields(line+" --out busy"))
	}
	for _, args := range commands {
		var out strings.Builder
		code := runGenie(t.Context(), append([]string{"genie"}, args...), &out, &out)
		if code != exitBadInput || !strings.Contains(out.String(), "another genie is writing") {
			t.Errorf("%s exits %d: %s", args, code, &out)
		}
	}
}
