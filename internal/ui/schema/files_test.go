package schema

import (
	"bytes"
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

var update = flag.Bool("update", false, "rewrite the schemas in docs/schemas")

func TestThePublishedSchemasAreCurrent(t *testing.T) {
	for name, schema := range map[string]*Schema{ExperimentFile: general.Experiment(), TreeFile: general.Tree()} {
		path := "../../../docs/schemas/" + name
		var want bytes.Buffer
		if err := output.EncodeJSON(&want, schema); err != nil {
			t.Fatal(err)
		}
		if *update {
			if err := output.WriteBytes(path, want.Bytes()); err != nil {
				t.Fatal(err)
			}
		} else if !bytes.Equal(testenv.Read(t, path), want.Bytes()) {
			t.Errorf("%s is out of date; -update rewrites it", path)
		}
	}
}

// checkFile holds a file to the general schema of its kind, and to that of its
// arena if it has a built-in one. It reports whether the file is of either kind.
func checkFile(t *testing.T, name, text, arena string) bool {
	t.Helper()
	file, err := document.Parse("", []byte(text))
	if err != nil {
		t.Errorf("%s: %v", name, err)
		return false
	}
	pick := func(k gameSchemas) validator { return k.tree() }
	if key := file.Get("arena"); key != nil {
		arena, pick = key.Text, func(k gameSchemas) validator { return k.experiment() }
	} else if first := file.Items(); len(first) == 0 || first[0].Get("if") == nil && file.Get("first") == nil {
		return false
	}
	schemas := []gameSchemas{general}
	if own, isBuiltIn := presets()[arena]; isBuiltIn {
		schemas = append(schemas, own)
	}
	for _, k := range schemas {
		if err := pick(k).check(text); err != nil {
			t.Errorf("%s, as a %s: %v", name, k.title("file"), err)
		}
	}
	return true
}

func checkFolder(t *testing.T, folder fs.FS, arena string, least int) {
	t.Helper()
	checked := 0
	err := fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".yaml") && checkFile(t, arena+"/"+path, string(testenv.Must(fs.ReadFile(folder, path))), arena) {
			checked++
		}
		return err
	})
	if err != nil || checked < least {
		t.Errorf("%s: checked %d files, not at least %d: %v", arena, checked, least, err)
	}
}

func TestPresetsAndTheirSavedCopiesPass(t *testing.T) {
	t.Parallel()
	for _, arena := range experiments.Arenas() {
		name, dir := arena.Spec.Name, t.TempDir()
		checkFolder(t, arena.Preset, name, 2)
		e := labtest.Load(t, name)
		if err := e.Save(dir); err != nil {
			t.Fatal(err)
		}
		least := 1
		if e.Tree(e.Plan().Classes[0]) != nil {
			least++
		}
		checkFolder(t, os.DirFS(dir), name, least)
	}
}

func TestOnlyTreesArePointedAtTheTreeSchema(t *testing.T) {
	t.Parallel()
	for mind, isTree := range map[string]bool{"tree": true, "utility": false} {
		dir := t.TempDir()
		e := labtest.Load(t, "town", "classes.villager.mind="+mind, "sweep.classes.villager.mind=[utility, tree]")
		if err := errors.Join(e.Save(dir), GameOf(e).Attach(filepath.Join(dir, "experiment.yaml"))); err != nil {
			t.Fatal(err)
		}
		if bytes.Contains(testenv.Read(t, dir, mind+".yaml"), []byte(TreeFile)) != isTree {
			t.Errorf("%s.yaml names the tree schema: %v", mind, !isTree)
		}
		checkFolder(t, os.DirFS(dir), "town", 1)
	}
}

func TestSavedCopiesOfUnusualExperimentsPass(t *testing.T) {
	t.Parallel()
	for _, options := range []config.Loader{
		{Score: fitness.Table{}.Score},
		{Set: []string{
			"seed=18446744073709551615", "scoring={bands: [{under: 1, points: 1}, {points: 2}], bar: [death]}", "evaluate.players=[{skill: 1}]",
			"classes.ogre={like: melee, count: 1, rules: {health: 9, tactics.sight: 3}, bounds: {shy: 0}}", "classes.mage.count=0",
			"moods=true", "moods.reactivity=evolve", "bounds.reactivity=[0, 0.5]", "pin.shy=1", "sweep.player.skill=0,1", "sweep.rules.mage.attack.damage=[1, 2]",
		}},
	} {
		dir := t.TempDir()
		if err := labtest.LoadWith(t, "rpg", options).Save(dir); err != nil {
			t.Fatal(err)
		}
		checkFolder(t, os.DirFS(dir), "rpg", 2)
	}
}

func TestExamplesAndTheSamplesInTheDocsPass(t *testing.T) {
	t.Parallel()
	checkFolder(t, os.DirFS("../../../examples"), "examples", 8)
	blocks, checked := regexp.MustCompile("(?ms)^```yaml\n(.*?)^```"), 0
	for _, page := range append(testenv.Must(filepath.Glob("../../../docs/*.md")), append(testenv.Must(filepath.Glob("../../../docs/*/*.md")), "../../../README.md")...) {
		for _, block := range blocks.FindAllStringSubmatch(string(testenv.Read(t, page)), -1) {
			if checkFile(t, page, block[1], "") {
				checked++
			}
		}
	}
	if checked < 5 {
		t.Errorf("found only %d samples", checked)
	}
}
