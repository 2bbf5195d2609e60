//go:build integration

package export

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/genome"
)

const decisionsEach = 100_000

// compareWithGo leaves questions in a folder for testdata/harness/Probe.cs, and judges its answers.
func compareWithGo(t *testing.T, compiled program, namespace string, b *Bundle) {
	dir := t.TempDir()
	situations := askDecisions(b, dir)
	wantSaved := askPools(b, dir)
	result, exception := compiled.call(t, dir, namespace+".Probe", "Answer")
	if exception != "" {
		t.Fatal(exception)
	}
	var got struct {
		Actions                []int
		Allocated              int
		SelfTest, Pools, Saved string
		Casts                  []Cast
		Texts                  []string
	}
	check(json.Unmarshal(result, &got))
	t.Logf("self-test: %s\nlong pools: %s", got.SelfTest, got.Pools)
	if len(b.Trees) > 0 {
		judgeDecisions(t, b, situations, got.Actions)
	}
	if got.Allocated != 0 {
		t.Errorf("deciding allocated %d bytes", got.Allocated)
	}
	if savedAgain := saved(must(genome.RestorePool("C#", strings.NewReader(got.Saved)))); savedAgain != wantSaved {
		t.Errorf("a pool that went from Go to C# and back is\n%.2000s\nand not\n%.2000s", savedAgain, wantSaved)
	}
	if !reflect.DeepEqual(got.Casts, b.Casts) {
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

// askDecisions shares the decisions among the classes. A few senses are not finite, as in a careless game.
func askDecisions(b *Bundle, dir string) (situations []decisionVector) {
	var file []byte
	for tree := range b.Trees {
		classes, s := b.classesOf(tree), b.newSampler(tree)
		for made := 0; made*len(b.Trees) < decisionsEach; {
			at, _ := s.next()
			if s.luck.Chance(0.01) {
				at.inputs = slices.Clone(at.inputs)
				at.inputs[s.luck.Intn(len(b.Senses))] = []float64{math.NaN(), math.Inf(1), math.Inf(-1)}[s.luck.Intn(3)]
			}
			v := b.decide(classes[len(situations)%len(classes)], at)
			situations, made = append(situations, v), made+len(v.Actions)
			file = binary.LittleEndian.AppendUint64(append(file, byte(v.Class), byte(len(v.Actions))), v.Seed)
			file = must(binary.Append(file, binary.LittleEndian, slices.Concat([]float64(v.Genome), v.Senses)))
		}
	}
	put(dir, "situations.bin", string(file))
	return situations
}

func judgeDecisions(t *testing.T, b *Bundle, situations []decisionVector, got []int) {
	decisions := len(got)
	for _, v := range situations {
		if !slices.Equal(got[:len(v.Actions)], v.Actions) {
			t.Fatalf("C# chose %v for %+v", got[:len(v.Actions)], v)
		}
		got = got[len(v.Actions):]
	}
	onThreshold, caught, all := newInterpreter(must(json.Marshal(b))).slips(situations)
	t.Logf("%d decisions agree, %d exactly on a threshold; they would catch < for <= in %d of %d comparisons", decisions, onThreshold, caught, all)
	if decisions < decisionsEach || onThreshold < decisions/20 || caught < all-constantComparisons(b) {
		t.Error("that proves too little")
	}
}

// askPools records long games, and one that C# takes over halfway. It returns how that one ends in Go.
func askPools(b *Bundle, dir string) string {
	put(dir, "pools.json", string(must(json.Marshal(vectors{Decisions: []decisionVector{}, Scores: []scoreVector{}, Pools: must(b.poolVectors(300, 24))}))))
	r := must(b.newRecording(len(b.Casts) > 0, 20))
	r.play(30)
	// Two NPCs come to the edge of what a pool remembers, and C# takes the older one over it.
	spawn := func() uint64 { return must(r.pool.Spawn(b.Classes[0].Name)).ID }
	forgotten, remembered := spawn(), spawn()
	for range 1<<16 - 2 {
		r.pool.Report(spawn(), r.luck.Float())
	}
	put(dir, "saved.json", saved(r.pool))
	r.Calls = nil
	r.spawn(0)
	r.report(forgotten, 1)
	r.report(remembered, 1)
	r.play(30)
	check(r.err)
	put(dir, "calls.json", string(must(json.Marshal(r.Calls))))
	return saved(r.pool)
}

func saved(pool *genome.Pool) string {
	var text bytes.Buffer
	check(pool.Save(&text))
	return text.String()
}
