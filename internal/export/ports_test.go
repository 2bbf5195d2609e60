//go:build integration

package export_test

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/codegen"
)

// A portCase is a bundle to export, with many more lives than its self-test has.
type portCase struct {
	name      string // of its folder and its namespace
	bundle    *export.Bundle
	lives     [][]float64
	decisions int
}

// TestPorts puts all cases in one project for each language, and builds that with warnings as errors.
// Its decisions are those of TestCSharp, which measures how many lie on a threshold.
func TestPorts(t *testing.T) {
	cases := portCases(t)
	for name, test := range map[string]func(*testing.T, []portCase){"GDScript": testGDScript, "TypeScript": testTypeScript, "C++": testCpp} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, cases)
		})
	}
}

func portCases(t *testing.T) []portCase {
	cases := []portCase{
		{name: "npcs", bundle: presetLadder(t, "fps"), decisions: decisionsEach}, // as in the docs
		{name: "odd", bundle: oddPortLadder(t), decisions: decisionsEach / 10},
		{name: "bare", bundle: bareBundle(t)},
		{name: "moody", bundle: moodyLadder(t, "0.7"), decisions: decisionsEach / 100},
		{name: "reactive", bundle: moodyLadder(t, "evolve")},
		{name: "faulty", bundle: withWrongThresholds(presetLadder(t, "fps"))},
	}
	for _, preset := range presets[1:] {
		cases = append(cases, portCase{name: preset, bundle: presetLadder(t, preset), decisions: decisionsEach})
	}
	var sampling sync.WaitGroup
	for i := range cases {
		sampling.Go(cases[i].sample)
	}
	sampling.Wait()
	return cases
}

// sample ends the lives with a wrong one, so that a port must replay them all to give the expected answer.
func (c *portCase) sample() {
	v := export.Vectors{Decisions: c.bundle.SampleDecisions(c.decisions), Moods: c.bundle.MoodVectors(400)}
	c.lives, c.decisions = c.bundle.Flatten(v).Lives, 0
	for _, life := range v.Decisions {
		c.decisions += len(life.Actions)
	}
	for _, life := range v.Moods {
		c.decisions += len(life.Moments)
	}
	if len(c.lives) > 0 {
		wrong := slices.Clone(c.lives[0])
		wrong[len(wrong)-1] = math.Mod(wrong[len(wrong)-1]+1, 2)
		c.lives = append(c.lives, wrong)
	}
}

// oddPortLadder adds names that are keywords, macros or built-in classes in these languages, and genes of every length.
func oddPortLadder(t *testing.T) *export.Bundle {
	b := oddLadder(t)
	for i, name := range []string{"PI", "__proto__", "constructor", "what??/", "NaN", "null"} {
		b.Senses[2+i].Name = name
	}
	for _, name := range []string{"TEXT", "check", "None", "Node", "OK", "JSON", "keys", "${x}`", "%s"} {
		b.Events, b.Scoring.Events = append(b.Events, arenas.Entry{Name: name}), append(b.Scoring.Events, 0)
	}
	rng := random.New(3)
	for i, cast := range b.Casts {
		b.Casts[i].Name = codegen.WithoutNUL(cast.Name) // Godot could not read it in a saved pool
		for _, class := range b.Classes {
			for _, genes := range cast.Genomes[class.Name] {
				scale := math.Pow10(1 + rng.Intn(18))
				genes[2], genes[5], genes[6] = rng.Float(), math.Round(rng.Float()*scale)/scale, math.Ldexp(rng.Float(), -rng.Intn(1074))
			}
		}
	}
	return b
}

// withWrongThresholds makes the generated code take <= for <, while the vectors stay the lab's.
func withWrongThresholds(b *export.Bundle) *export.Bundle {
	for _, node := range b.Trees[0].Nodes {
		if node.If != nil && node.If.Op == "<" {
			node.If.Op = "<="
		}
	}
	return b
}

// writeProject writes each case's export, and its lives as little-endian floats, each after its length.
func writeProject(t *testing.T, cases []portCase, generate func(*export.Bundle, string) (*export.Export, error)) (dir string, names []string) {
	dir = t.TempDir()
	for _, c := range cases {
		testenv.Must(testenv.Must(generate(c.bundle, c.name)).Write(filepath.Join(dir, c.name), false, languages))
		var file []byte
		for _, life := range c.lives {
			file = testenv.Must(binary.Append(binary.LittleEndian.AppendUint64(file, math.Float64bits(float64(len(life)))), binary.LittleEndian, life))
		}
		labtest.WriteFile(t, dir, c.name+"/lives.bin", string(file))
		names = append(names, c.name)
	}
	return dir, names
}

// writeDocs copies the examples of chapter 10 and the Unity chapter in one language, and returns the names of the files.
func writeDocs(t *testing.T, dir, language, extension string) (files []string) {
	pages := append(testenv.Read(t, "../../docs/10-ship-to-an-engine.md"), testenv.Read(t, "../../docs/engines/unity.md")...)
	blocks := regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllSubmatch(pages, -1)
	if len(blocks) == 0 {
		t.Fatal("the docs show no " + language)
	}
	for i, block := range blocks {
		files = append(files, fmt.Sprint("docs", i, extension))
		labtest.WriteFile(t, dir, files[i], string(block[1]))
	}
	return files
}

// runTool fails if the program does, or if it writes to stderr.
func runTool(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%s: %v\n%.4000s\n%.4000s", program, err, &stderr, out)
	}
	return string(out)
}

// checkAnswers takes a line for each case: the self-test's result, that of the long lives, and all names in hexadecimal.
func checkAnswers(t *testing.T, cases []portCase, answers string) {
	lines := strings.Split(strings.TrimSpace(answers), "\n")
	if len(lines) != len(cases) {
		t.Fatalf("got %.4000s", answers)
	}
	for i, c := range cases {
		parts := strings.Split(lines[i], "|")
		selfTest, long, names := parts[0], parts[1], string(testenv.Must(hex.DecodeString(parts[2])))
		if (selfTest != "") != (c.name == "faulty") || selfTest != "" && !strings.HasPrefix(selfTest, "vectors.lives[") {
			t.Errorf("%s: the self-test says %q", c.name, selfTest)
		}
		if want := fmt.Sprintf("vectors.lives[%d] differs from the lab's.", len(c.lives)-1); len(c.lives) > 0 && long != want {
			t.Errorf("%s: got %q, but only the last of %d lives is wrong", c.name, long, len(c.lives))
		} else if c.decisions > 0 {
			t.Logf("%s: %d decisions agree", c.name, c.decisions)
		}
		if codegen.WithoutNUL(names) != codegen.WithoutNUL(namesOf(c.bundle)) {
			t.Errorf("%s: the names are %q", c.name, names)
		}
	}
}

func namesOf(b *export.Bundle) (names string) {
	for _, class := range b.Classes {
		names += class.Name + ","
	}
	for _, cast := range b.Casts {
		names += cast.Name + ","
	}
	for _, entry := range slices.Concat(b.Emotions, b.Senses, b.Actions, b.Events) {
		names += entry.Name + ","
	}
	return names
}
