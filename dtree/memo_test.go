package dtree

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// As in a game, one thing changes at a time, so that most decisions come from the memo.
func TestAMindWithAMemoDecidesAsItsTreeIsWritten(t *testing.T) {
	rng := random.New(2)
	values := []float64{0, math.Copysign(0, -1), 0.25, 0.5, math.Nextafter(0.5, 0), math.Nextafter(0.5, 1), 1, -1, math.Inf(1), math.NaN()}
	decisions, recalled := 0, 0
	for range 100 {
		text := strings.Replace(randomTree(&rng, ""), " * ", " / 3 * ", 1)
		tree := parse(t, text)
		emotions, senses := []float64{0.5, 1}, []float64{0, 0, 0}
		mind := tree.NewMind(emotions, 1)
		for range 100 {
			senses[rng.Intn(len(senses))] = random.Pick(&rng, values)
			if rng.Chance(0.03) {
				emotions[0] = rng.Float()
				mind.SetEmotions(emotions)
			}
			action := mind.Decide(senses)
			written := tree.NewMind(emotions, 1)
			written.decisions = mind.decisions
			copy(written.registers, senses)
			want := written.Explain()
			if words.Actions[action] != want.Action || !slices.EqualFunc(mind.Explain().Steps, want.Steps, isSameStep) {
				t.Fatalf("for %v it decided %s by\n%s\nand not\n%s\nin%s", senses, words.Actions[action], mind.Explain(), want, text)
			}
			steps := want.Steps
			mind.Retrace(func(_ int, holds bool) {
				if holds != steps[0].Holds {
					t.Fatalf("retraced %s as %v in%s", steps[0], holds, text)
				}
				steps = steps[1:]
			})
			decisions++
			recalled += bit(mind.memo.misses == 0)
		}
	}
	if recalled < decisions/5 {
		t.Errorf("only %d of %d decisions came from a memo", recalled, decisions)
	}
}

func isSameStep(a, b Step) bool {
	isSame := func(x, y float64) bool { return x == y || math.IsNaN(x) && math.IsNaN(y) }
	return a.Line == b.Line && slices.EqualFunc(a.Comparisons, b.Comparisons, func(c, d Comparison) bool {
		return isSame(c.Left, d.Left) && isSame(c.Right, d.Right)
	})
}

func TestAPathTooLongForAMemoIsWalked(t *testing.T) {
	for _, count := range []int{mostRetests + 1, mostRanges + 1, mostMemoSenses + 2} {
		for _, condition := range []string{"s%d > 0.5", "s%d * 2 > 1"} {
			vocabulary, text := Vocabulary{Actions: []string{"idle", "flee"}}, ""
			for i := range count {
				vocabulary.Senses = append(vocabulary.Senses, Sense{Name: fmt.Sprint("s", i)})
				text += "- {if: " + fmt.Sprintf(condition, i) + ", then: flee}\n"
			}
			tree, err := Parse("t.yaml", []byte(text+"- idle"), vocabulary)
			if err != nil {
				t.Fatal(err)
			}
			mind, senses := tree.NewMind(nil, 1), make([]float64, count)
			before := mind.Decide(senses)
			senses[count-1] = 1
			if after := mind.Decide(senses); before != 0 || after != 1 {
				t.Errorf("with %d of %q it decided %d and then %d", count, condition, before, after)
			}
		}
	}
}
