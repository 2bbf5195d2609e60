package readers

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// refuse bounds the bytes allocated, and with them the memory in use.
func refuse(t *testing.T, read reader, path, want string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := read(t, path)
	runtime.ReadMemStats(&after)
	if !testenv.Refused(t, err, path) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %.300v, want %s", err, want)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 200e6 {
		t.Errorf("%s: allocated %d bytes", want, allocated)
	}
}

// Tiled's limits are tested in its own package.
func TestLimitsAreRefusedInBoundedMemory(t *testing.T) {
	const e = "arena: fps\n"
	repeat, dir := strings.Repeat, t.TempDir()
	write(t, dir, "big.level", repeat(".", 7*input.MiB))
	tree := readAs("fps", "classes.soldier.tree")
	aliases := "a0: &a0 [x, x]\n"
	for i := range 30 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, c := range []struct {
		read             reader
		name, text, want string
	}{
		{readExperiment, "e.yaml", aliases, "aliases expand to more than the limit of 200000 values"},
		{readExperiment, "e.yaml", "[&a " + repeat("x", 50_000) + repeat(", *a", 100) + "]", "aliases expand to more than the limit of 4 MiB"},
		{readExperiment, "e.yaml", repeat("[", 10_000), "nested deeper"},
		{readExperiment, "e.yaml", repeat("- ", 10_000), "nested deeper"},
		{readExperiment, "e.yaml", repeat("[", input.MiB), "more punctuation marks"},
		{readExperiment, "e.yaml", "[" + repeat("a,", 21_000) + "]", "more keys and items"},
		{readExperiment, "e.yaml", numbered("k%d:\n", 5001), "e.yaml:5001:6: more keys side by side"},
		{readExperiment, "e.yaml", repeat("k", 50_000) + ": [" + repeat("a,", 5000) + "]", "the keys that lead to each value"},
		{readExperiment, "e.yaml", repeat("---\na\n", 1000), "a file holds one"},
		{readExperiment, "e.json", "[" + repeat("0,", 500_000) + "0]", "more values"},
		{readExperiment, "e.yaml", e + "population: 1000000000", "from 2 to 100000"},
		{readExperiment, "e.yaml", e + "population: 100000\nclasses:\n" + numbered("  c%d: {like: soldier}\n", 10), "more genomes"},
		{readExperiment, "e.yaml", e + "replicates: 10000\ngenerations: 100000", "lives, more than the limit"},
		{readExperiment, "e.yaml", e + "replicates: 10000\nsweep: {seed: [" + numbered("%d,", 1000) + "]}", "lives, more than the limit"},
		{readExperiment, "e.yaml", e + "sweep:\n" + numbered("  k%d: [1, 2]\n", 70), "more combinations"},
		{readExperiment, "e.yaml", e + "sweep:\n" + numbered("  k%d: 1\n", 1000), "e.yaml:103:3: more swept keys"},
		{readExperiment, "e.yaml", e + "map: [" + repeat("big.level,", 100) + "]", "add up to more than the limit of 32 MiB"},
		{tree, "t.yaml", "then: idle\nelse: idle\nif: " + repeat("(", 10_000), "longer than the limit of 500"},
		{tree, "t.yaml", repeat("- {if: "+repeat("1+", 50)+"1>0, then: idle}\n", 2001), "t.yaml:2001:8: more conditions"},
		{readAs("fps", "scoring"), "s.csv", "event,points\n" + numbered("e%d,1\n", 5001), "s.csv:5002: more rows"},
		{readPlaytests, "p.csv", "group,level,cast,wins,games\n" + repeat("a,,,1,1\n", 100_001), "p.csv:100002: more rows"},
		{readPopulation, "p.json", repeat("[", 10_000), "nested deeper"},
		{readPopulation, "p.json", "[" + repeat("{},", 5_000_000), "more lists and objects"},
		{readTrace, "t.json", `{"npcs": [` + repeat("{},", 100_000) + "{}]}", "more NPCs"},
	} {
		refuse(t, c.read, write(t, dir, c.name, c.text), c.want)
	}
}

func TestHugeFilesAreNotRead(t *testing.T) {
	path := write(t, t.TempDir(), "huge.csv", "")
	if err := os.Truncate(path, 300*input.MiB); err != nil {
		t.Fatal(err)
	}
	scan := func(_ testing.TB, path string) (any, error) { return nil, input.ScanCSV(path, nil) }
	for _, read := range []reader{readExperiment, readPopulation, readSummary, readTrace, readPlayers, readPlaytests, readRates, readNames, scan} {
		refuse(t, read, path, "er than the limit of")
	}
}

func TestAnEndlessStreamIsCutOff(t *testing.T) {
	refuse(t, func(_ testing.TB, name string) (any, error) { return genome.ReadLadder(name, endless{}) }, "a pipe", "larger than the limit of 128 MiB")
}

type endless struct{}

func (endless) Read(into []byte) (int, error) { return len(into), nil }
