//go:build integration

package export

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/testenv"
)

// TestCSharp compiles once, which also shows that several exports can share a project.
func TestCSharp(t *testing.T) {
	dir := t.TempDir()
	bundles := map[string]*Bundle{"Odd.Math": oddLadder(t), "Bare": bareBundle(t)}
	for i, namespace := range []string{DefaultNamespace, "Genie.Stealth", "com.studio.rpg", "Roguelike"} {
		bundles[namespace] = presetLadder(t, presets[i])
	}
	for namespace, b := range bundles {
		must(must(b.CSharp(namespace)).Write(filepath.Join(dir, namespace), false))
		put(dir, namespace+".Probe.cs", string(inNamespace(testenv.Read(t, "testdata/harness/Probe.cs"), namespace)))
	}
	addSlip(bundles[DefaultNamespace], filepath.Join(dir, "Slip"))
	checks := addHarness(t, dir)
	addDocs(t, dir)
	put(dir, "Campfire.cs", string(testenv.Read(t, exampleGame, "Campfire.cs")))
	compiled := compile(t, dir)

	for namespace, b := range bundles {
		t.Run(namespace+" agrees with Go", func(t *testing.T) {
			t.Parallel()
			compareWithGo(t, compiled, namespace, b)
		})
	}
	t.Run("a game evolves through the client", func(t *testing.T) {
		t.Parallel()
		evolveTheExample(t, compiled)
	})
	t.Run("the self-test catches <= for <", func(t *testing.T) {
		t.Parallel()
		if _, exception := compiled.call(t, dir, "Slip.NpcSelfTest", "Run"); !strings.Contains(exception, "vectors.decisions[") {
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
func bareBundle(t *testing.T) *Bundle {
	b := ladderOf(t, "testdata/bare", 2, "unused")
	b.Casts = []Cast{}
	return b
}

// addSlip writes an export whose trees get one threshold wrong.
func addSlip(b *Bundle, dir string) {
	const trees = "Internal/Trees.cs"
	slip := must(b.CSharp("Slip"))
	slip.files[trees] = bytes.Replace(slip.files[trees], []byte("] < Times("), []byte("] <= Times("), 1)
	must(slip.Write(dir, false))
}

// addHarness also fills in a copy of the adapter, as a user would, and returns the names of the checks.
func addHarness(t *testing.T, dir string) (checks []string) {
	for _, name := range []string{"Program.cs", "Neighbours.cs", "Checks.cs"} {
		put(dir, name, string(testenv.Read(t, "testdata/harness", name)))
	}
	body := string(testenv.Read(t, dir, DefaultNamespace, adapterFile))
	body = regexp.MustCompile(`(Do\w+\(\) =>) .*`).ReplaceAllString(body, "$1 Actions++;")
	body = strings.NewReplacer("throw new NotImplementedException()", "0", "NpcAdapter : INpcBody\n    {", "CountingBody : INpcBody { public int Actions;").Replace(body)
	put(dir, "CountingBody.cs", body)
	for _, found := range regexp.MustCompile(`static void (\w+)\(\)`).FindAllStringSubmatch(string(testenv.Read(t, dir, "Checks.cs")), -1) {
		checks = append(checks, found[1])
	}
	return checks
}

func addDocs(t *testing.T, dir string) {
	blocks := regexp.MustCompile("(?ms)^```csharp\n(.*?)^```").FindAllSubmatch(testenv.Read(t, "../../docs/export.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the docs show no C#")
	}
	for i, block := range blocks {
		put(dir, fmt.Sprint("Docs", i, ".cs"), string(block[1]))
	}
}
