//go:build integration

package export_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export"
)

const decisionsEach = 100_000

// compareWithGo writes inputs for testdata/harness/Probe.cs, runs it, and checks its answers.
func compareWithGo(t *testing.T, compiled program, namespace string, b *export.Bundle) {
	dir := t.TempDir()
	situations := writeDecisionInputs(t, b, dir)
	wantSaved := writePoolInputs(t, b, dir)
	result, exception := compiled.call(t, dir, namespace+".Probe", "Answer")
	if exception != "" {
		t.Fatal(exception)
	}
	var got struct {
		Actions                []int
		Allocated              int
		SelfTest, Pools, Saved string
		Casts                  []export.Cast
		Texts                  []string
	}
	check(json.Unmarshal(result, &got))
	t.Logf("self-test: %s\nlong pools: %s", got.SelfTest, got.Pools)
	if len(b.Trees) > 0 {
		checkDecisions(t, b, situations, got.Actions)
	}
	if got.Allocated != 0 {
		t.Errorf("deciding allocated %d bytes", got.Allocated)
	}
	checkSavedPool(t, got.Saved, wantSaved)
	// The self-test has checked the archetypes.
	sameCast := func(x, y export.Cast) bool {
		return x.Name == y.Name && reflect.DeepEqual(x.WinRate, y.WinRate) && reflect.DeepEqual(x.Genomes, y.Genomes)
	}
	if !slices.EqualFunc(got.Casts, b.Casts, sameCast) {
		t.Errorf("the casts are %.2000v", got.Casts)
	}
	var texts []string
	for _, entry := range slices.Concat(b.Senses, b.Actions, b.Events) {
		texts = append(texts, entry.Name+entry.About+entry.Unit)
	}
	if !slices.Equal(got.Texts, append(texts, b.Arena)) {
		t.Errorf("the texts are %q", got.Texts)
	}
}

func writeDecisionInputs(t *testing.T, b *export.Bundle, dir string) []export.DecisionVector {
	var file []byte
	situations := b.SampleDecisions(decisionsEach)
	for _, v := range situations {
		file = binary.LittleEndian.AppendUint64(append(file, byte(v.Class), byte(len(v.Actions))), v.Seed)
		file = testenv.Must(binary.Append(file, binary.LittleEndian, slices.Concat([]float64(v.Genome), v.Senses)))
	}
	labtest.WriteFile(t, dir, "situations.bin", string(file))
	return situations
}

func checkDecisions(t *testing.T, b *export.Bundle, situations []export.DecisionVector, got []int) {
	decisions := len(got)
	for _, v := range situations {
		if !slices.Equal(got[:len(v.Actions)], v.Actions) {
			t.Fatalf("C# chose %v for %+v", got[:len(v.Actions)], v)
		}
		got = got[len(v.Actions):]
	}
	onThreshold, caught, all := newInterpreter(testenv.Must(json.Marshal(b))).mutationScore(situations)
	t.Logf("%d decisions agree, %d exactly on a threshold; they would catch < for <= in %d of %d comparisons", decisions, onThreshold, caught, all)
	if decisions < decisionsEach || onThreshold < decisions/20 || caught < all-constantComparisons(b) {
		t.Error("that proves too little")
	}
}

// writePoolInputs records long games, and one that the port takes over halfway. It returns how that one ends in Go.
func writePoolInputs(t *testing.T, b *export.Bundle, dir string) string {
	labtest.WriteFile(t, dir, "pools.json", string(testenv.Must(json.Marshal(export.Vectors{Decisions: []export.DecisionVector{}, Scores: []export.ScoreVector{}, Pools: testenv.Must(b.PoolVectors(300, 24))}))))
	handover := testenv.Must(b.RecordHandover())
	labtest.WriteFile(t, dir, "saved.json", handover.Saved)
	labtest.WriteFile(t, dir, "calls.json", string(testenv.Must(json.Marshal(handover.Calls))))
	return saved(handover.Final)
}

func checkSavedPool(t *testing.T, byPort, want string) {
	if got := saved(testenv.Must(genome.RestorePool("the port's pool", strings.NewReader(byPort)))); got != want {
		t.Errorf("a pool that went from Go to the port and back is\n%.2000s\nand not\n%.2000s", got, want)
	}
}

func saved(pool *genome.Pool) string {
	var text bytes.Buffer
	check(pool.Save(&text))
	return text.String()
}
