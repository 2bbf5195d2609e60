//go:build integration

package export_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export/gdscript"
)

func scriptArgs(script string, args ...string) []string {
	return append([]string{"--headless", "--no-header", "--path", ".", "--quit", "--script", script, "--"}, args...)
}

// testGDScript runs in a project that was never imported.
func testGDScript(t *testing.T, cases []portCase) {
	dir, names := writeProject(t, cases, gdscript.Generate)
	check(os.CopyFS(dir, os.DirFS("testdata/harness/godot")))
	t.Run("minds and casts agree", func(t *testing.T) {
		checkAnswers(t, cases, runTool(t, dir, testenv.Godot(t), scriptArgs("probe.gd", names...)...))
	})
	t.Run("the docs compile", func(t *testing.T) {
		for _, file := range writeDocs(t, dir, "gdscript", ".gd") {
			runTool(t, dir, testenv.Godot(t), "--headless", "--no-header", "--path", ".", "--check-only", "--script", file)
		}
	})
	for _, c := range cases {
		if c.name == "odd" && testing.Short() || !slices.Contains([]string{"npcs", "rpg", "odd", "bare"}, c.name) {
			continue
		}
		t.Run("the pool of "+c.name+" agrees", func(t *testing.T) {
			want := writePoolInputs(t, c.bundle, filepath.Join(dir, c.name))
			checkSavedPool(t, runTool(t, dir, testenv.Godot(t), scriptArgs("pools.gd", c.name)...), want)
		})
	}
	t.Run("numbers keep every bit", func(t *testing.T) { checkGodotDecimals(t, dir) })
	t.Run("nonsense is refused", func(t *testing.T) { checkGodotRefusals(t, dir) })
	t.Run("a game may use the same class names", func(t *testing.T) {
		declareClasses(t, dir, "Mind", "Life", "Pool", "PoolOptions", "Spawned", "Ladder", "NpcClass", "Difficulty", "Archetype", "Emotion", "Sense", "Action", "Event")
		moody := slices.IndexFunc(cases, func(c portCase) bool { return c.name == "moody" })
		checkAnswers(t, cases[moody:moody+1], runTool(t, dir, testenv.Godot(t), scriptArgs("probe.gd", "moody")...))
	})
}

// declareClasses writes scripts with a class_name, and the list of them that an import would.
func declareClasses(t *testing.T, dir string, names ...string) {
	var list []string
	for _, name := range names {
		labtest.WriteFile(t, dir, "game/"+name+".gd", "class_name "+name+"\nextends Node\n")
		list = append(list, fmt.Sprintf(`{"base": &"Node", "class": &%q, "icon": "", "is_abstract": false, "is_tool": false, "language": &"GDScript", "path": "res://game/%s.gd"}`, name, name))
	}
	labtest.WriteFile(t, dir, ".godot/global_script_class_cache.cfg", "list=["+strings.Join(list, ", ")+"]\n")
}

func checkGodotDecimals(t *testing.T, dir string) {
	texts := strings.Fields(`0 -0.0 5e-324 2e-324 3e-324 2.2250738585072011e-308 1.7976931348623157E+308 9007199254740993
		9007199254740995 9007199254740993.00000000000000000001 1e-9999 1e100 0.000001 999999999.999999 0.99999999999999999 120`)
	rng := random.New(1)
	for range 500 {
		for _, value := range []float64{math.Float64frombits(rng.Uint64()), rng.Float(), math.Round(1e8*rng.Float()) / 1e6, math.Ldexp(1, rng.Intn(200)-100)} {
			if math.Abs(value) <= math.MaxFloat64 {
				texts = append(texts, strconv.FormatFloat(value, 'g', -1, 64))
			}
		}
	}
	labtest.WriteFile(t, dir, "decimals.txt", strings.Join(texts, " "))
	answers := strings.Fields(runTool(t, dir, testenv.Godot(t), scriptArgs("decimals.gd")...))
	for i, text := range texts {
		want := math.Float64bits(testenv.Must(strconv.ParseFloat(text, 64)))
		if read, written := answers[2*i], answers[2*i+1]; read != fmt.Sprint(int64(want)) || math.Float64bits(testenv.Must(strconv.ParseFloat(written, 64))) != want {
			t.Errorf("%s is read as the bits %s, and written as %s", text, read, written)
		}
	}
}

// checkGodotRefusals expects each message that the script names in a comment, and no error of the script's own.
func checkGodotRefusals(t *testing.T, dir string) {
	cmd := exec.CommandContext(t.Context(), testenv.Godot(t), scriptArgs("refusals.gd")...)
	cmd.Dir = dir
	out := string(testenv.Must(cmd.CombinedOutput()))
	if strings.Contains(out, "SCRIPT ERROR") || !strings.Contains(out, "nothing changed") {
		t.Errorf("%.4000s", out)
	}
	for line := range strings.Lines(string(testenv.Read(t, dir, "refusals.gd"))) {
		if _, want, _ := strings.Cut(strings.TrimSpace(line), "# says: "); !strings.Contains(out, want) {
			t.Errorf("nothing said %q in\n%.4000s", want, out)
		}
	}
}
