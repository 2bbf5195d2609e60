//go:build integration

package export_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/csharp"
)

// TestCSharp compiles once, which also shows that several exports can share a project.
func TestCSharp(t *testing.T) {
	dir := t.TempDir()
	bundles := map[string]*export.Bundle{"Odd.Math": oddLadder(t), "Bare": bareBundle(t)}
	for i, namespace := range []string{csharp.DefaultNamespace, "Genie.Stealth", "com.studio.rpg", "Roguelike"} {
		bundles[namespace] = presetLadder(t, presets[i])
	}
	for namespace, b := range bundles {
		testenv.Must(testenv.Must(csharp.Generate(b, namespace)).Write(filepath.Join(dir, namespace), false, languages))
		labtest.WriteFile(t, dir, namespace+".Probe.cs", strings.Replace(string(testenv.Read(t, "testdata/harness/Probe.cs")), "namespace Genie", "namespace "+namespace, 1))
	}
	addFaultyExport(bundles[csharp.DefaultNamespace], filepath.Join(dir, "Faulty"))
	checks, moody := addHarness(t, dir), addMoody(t, dir)
	writeDocs(t, dir, "csharp", ".cs")
	labtest.WriteFile(t, dir, "Campfire.cs", string(testenv.Read(t, exampleGame, "Campfire.cs")))
	compiled := compile(t, dir)

	for namespace, b := range bundles {
		t.Run(namespace+" agrees with Go", func(t *testing.T) {
			t.Parallel()
			compareWithGo(t, compiled, namespace, b)
		})
	}
	t.Run("moods agree with Go", func(t *testing.T) {
		t.Parallel()
		compareMoods(t, compiled, moody)
	})
	t.Run("a game evolves through the client", func(t *testing.T) {
		t.Parallel()
		evolveTheExample(t, compiled)
	})
	t.Run("the self-test catches <= for <", func(t *testing.T) {
		t.Parallel()
		if _, exception := compiled.call(t, dir, "Faulty.NpcSelfTest", "Run"); !strings.Contains(exception, "vectors.decisions[") {
			t.Errorf("got %q", exception)
		}
	})
	for _, name := range checks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, exception := compiled.call(t, dir, "Genie.Checks", name); exception != "" {
				t.Error(exception)
			}
		})
	}
}

// bareBundle has the least that an export can: no tree, sense, action, event, scoring or cast.
func bareBundle(t *testing.T) *export.Bundle {
	b := ladderOf(t, "testdata/bare", 2, "unused")
	b.Casts = []export.Cast{}
	return b
}

// addFaultyExport writes an export whose trees get one threshold wrong.
func addFaultyExport(b *export.Bundle, dir string) {
	const trees = "Internal/Trees.cs"
	faulty := testenv.Must(csharp.Generate(b, "Faulty"))
	faulty.Files[trees] = bytes.Replace(faulty.Files[trees], []byte("] < Times("), []byte("] <= Times("), 1)
	testenv.Must(faulty.Write(dir, false, languages))
}

// addHarness returns the names of the checks.
func addHarness(t *testing.T, dir string) (checks []string) {
	for _, name := range []string{"Program.cs", "Neighbours.cs", "Checks.cs"} {
		labtest.WriteFile(t, dir, name, string(testenv.Read(t, "testdata/harness", name)))
	}
	addBody(t, dir, csharp.DefaultNamespace)
	for _, found := range regexp.MustCompile(`static void (\w+)\(\)`).FindAllStringSubmatch(string(testenv.Read(t, dir, "Checks.cs")), -1) {
		checks = append(checks, found[1])
	}
	return checks
}

// addBody fills in a copy of an export's adapter, as a user would.
func addBody(t *testing.T, dir, namespace string) {
	body := string(testenv.Read(t, dir, namespace, adapterFile))
	body = regexp.MustCompile(`(Do\w+\(\) =>) .*`).ReplaceAllString(body, "$1 Actions++;")
	body = strings.NewReplacer("throw new NotImplementedException()", "0", "NpcAdapter : INpcBody\n    {", "CountingBody : INpcBody { public int Actions;").Replace(body)
	labtest.WriteFile(t, dir, namespace+".CountingBody.cs", body)
}

func addMoody(t *testing.T, dir string) *export.Bundle {
	b := moodyLadder(t, "evolve")
	testenv.Must(testenv.Must(csharp.Generate(b, "Moody")).Write(filepath.Join(dir, "Moody"), false, languages))
	addBody(t, dir, "Moody")
	labtest.WriteFile(t, dir, "MoodChecks.cs", string(testenv.Read(t, "testdata/harness/MoodChecks.cs")))
	return b
}

func compareMoods(t *testing.T, compiled program, b *export.Bundle) {
	dir, v := t.TempDir(), testenv.Must(b.Vectors())
	v.Moods = b.MoodVectors(400)
	labtest.WriteFile(t, dir, "lives.json", string(testenv.Must(json.Marshal(v))))
	for method, want := range map[string]string{
		"ReplayLives": fmt.Sprint(len(v.Decisions)+len(v.Moods)*len(v.Moods[0].Moments), " decisions"),
		"Drive":       "bold is 50%, and 0 bytes were allocated", // halfway back from 75%, after one fade
	} {
		got, exception := compiled.call(t, dir, "Moody.MoodChecks", method)
		t.Logf("%s", got)
		if !strings.HasPrefix(string(got), want) {
			t.Errorf("want %q: %s", want, exception)
		}
	}
}
