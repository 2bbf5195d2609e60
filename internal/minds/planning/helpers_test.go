package planning

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/town"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

var (
	arena = town.Arena()
	words = minds.Vocabulary{
		Genes: feelings.Factors[:], Senses: slices.Concat(arena.Spec.Senses, feelings.Senses()), Actions: arena.Spec.Actions, Places: arena.Spec.Places,
	}
	senseNames = arenas.Names(words.Senses)
	average    = []float64{0.5, 0.5, 0.5, 0.5, 0.5}
)

func preset(name string) string { return string(testenv.Must(fs.ReadFile(arena.Preset, name))) }

func read(text string) (minds.Design, error) {
	file, err := document.Parse("p.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	return Read(file, words)
}

func explanation(m minds.Mind) string {
	var lines []string
	for _, reason := range m.Explain() {
		lines = append(lines, reason.Text)
	}
	return strings.Join(lines, "; ")
}

type senses map[string]float64

// A testMind is a mind in a world that the test makes up.
type testMind struct {
	minds.Mind
	situation arenas.Situation
}

func newTestMind(text string) *testMind {
	p := &testMind{Mind: testenv.Must(read(text)).NewMind(), situation: arenas.Situation{Senses: make([]float64, len(senseNames))}}
	p.SetGenome(average)
	p.Reset(1)
	return p
}

// expect lets time pass, changes some senses, and checks the action and a part of its explanation.
func (p *testMind) expect(t *testing.T, wait float64, changes senses, action, because string) {
	t.Helper()
	p.situation.Time += wait
	for name, value := range changes {
		p.situation.Senses[slices.Index(senseNames, name)] = value
	}
	if got := words.Actions[p.Decide(&p.situation).Action].Name; got != action || !strings.Contains(explanation(p), because) {
		t.Fatalf("after %v it does %s (%s), not %s (%s)", changes, got, explanation(p), action, because)
	}
}

// A villager is a planner with the preset's feelings, which shows the test each decision.
type villager struct {
	*feelings.Mind
	watch func(v *villager, action string)
}

func (v *villager) Decide(s *arenas.Situation) arenas.Decision {
	decision := v.Mind.Decide(s)
	v.watch(v, words.Actions[decision.Action].Name)
	return decision
}

func (v *villager) senses(name string) bool {
	return v.Situation().Senses[slices.Index(senseNames, name)] != 0
}

func presetMinds() func() *feelings.Mind {
	design, file := testenv.Must(read(preset("planning.yaml"))), testenv.Must(document.Parse("feelings.yaml", []byte(preset("feelings.yaml"))))
	model := testenv.Must(feelings.Read(file, minds.Vocabulary{Genes: words.Genes, Senses: arena.Spec.Senses}, arena.Spec.Events))
	return func() *feelings.Mind { return model.Wrap(design.NewMind()) }
}

// playTown plays the preset with random personalities, and returns the mean of each event in a life.
func playTown(t testing.TB, episodes int, rules map[string]float64, watch func(v *villager, action string)) map[string]float64 {
	t.Helper()
	stage := testenv.Must(arena.Prepare(arenas.Setup{
		Rules: rules, Classes: []arenas.Class{{Name: "villager", Like: "villager"}}, Levels: []arenas.Level{{Name: "village.level", Data: []byte(preset("village.level"))}},
	}))
	game, newMind, rng, means := testenv.Must(stage.NewGame()), presetMinds(), random.New(1), map[string]float64{}
	for seed := range episodes {
		episode, result := arenas.Episode{Seed: int32(seed)}, arenas.Result{}
		for range stage.Roster {
			v := &villager{newMind(), watch}
			v.SetGenome([]float64{rng.Float(), rng.Float(), rng.Float(), rng.Float(), rng.Float()})
			v.Reset(rng.Uint64())
			episode.Minds = append(episode.Minds, v)
		}
		result.Reset(len(stage.Roster), len(arena.Spec.Events))
		if err := game.Play(&episode, &result); err != nil {
			t.Fatal(err)
		}
		for _, life := range result.Lives {
			for event, amount := range life.Events {
				means[arena.Spec.Events[event].Name] += amount / float64(episodes*len(result.Lives))
			}
		}
	}
	return means
}
