package playtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func TestEachConditionStandsEquallyOftenInEachPlaceAndAfterEachOther(t *testing.T) {
	for n := 2; n <= 7; n++ {
		for _, first := range []int{1, 102} {
			places, follows, block := map[[2]int]int{}, map[[2]int]int{}, n*(1+n%2)
			for participant := first; participant < first+block; participant++ {
				row := order(9, participant, n)
				for place, condition := range row {
					places[[2]int{place, condition}]++
					if place > 0 {
						follows[[2]int{row[place-1], condition}]++
					}
				}
			}
			counts := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Values(places)), maps.Values(follows)))))
			if len(places) != n*n || len(follows) != n*(n-1) || len(counts) != 1 {
				t.Errorf("%d conditions from participant %d: %v and %v", n, first, places, follows)
			}
		}
	}
	if slices.Equal(order(1, 1, 6), order(2, 1, 6)) {
		t.Error("the seed does not matter")
	}
}

func TestAStudyMarksOneEmotionAndRepeatsARoundThatShowedNone(t *testing.T) {
	e := shortFPS(t, "bounds.bold=[0.1, 0.8]", "pin.tactical=0.3", "rules.player.sight=2")
	p := open(t, e, t.TempDir(), Options{Forms: []Form{Blind}})
	if names := fmt.Sprint(p.Study.Emotions); len(p.Study.Emotions) != 4 || strings.Contains(names, "tactical") {
		t.Errorf("the emotions are %s", names)
	}
	want := map[string]genome.Genome{"afraid": {1, 0, 0.1, 0.3, 0}, "angry": {0, 1, 0.1, 0.3, 0}, "bold": {0, 0, 0.8, 0.3, 0}, "yielding": {0, 0, 0.1, 0.3, 1}}
	for participant := 1; participant <= 4; participant++ {
		played := playOne(t, p, participant, 100, 1)
		if !slices.Equal(played.Genomes[3], want[played.Emotion]) || slices.Equal(played.Genomes[4], played.Genomes[3]) {
			t.Errorf("%s has the genomes %v", played.Emotion, played.Genomes[3:5])
		}
		delete(want, played.Emotion)
		if step := p.StepOf(participant); step.Kind != PlayStep || step.Round != 1 || !step.IsRepeat || p.Answer(participant, Reply{Blind: "bold"}) == nil {
			t.Errorf("after seeing nobody, the step is %+v", step)
		}
	}
}

func TestThePairsAreThoseThatTheTreeWrites(t *testing.T) {
	e := labtest.WithTrees(t, labtest.Load(t, "fps", "rules.missions=1"), func(_, _ string) string {
		return "first:\n  - if: not alert\n    then: patrol\n  - if: afraid > 0.5\n    then: flee\n  - if: angry < 0.5\n    then: attack\n  - else: press\n"
	})
	var names []string
	for _, pair := range open(t, e, t.TempDir(), Options{Forms: []Form{Pairs}}).Study.Pairs {
		names = append(names, pair.Name())
	}
	if !slices.Equal(names, []string{"afraid: flee", "angry: press"}) {
		t.Errorf("the pairs are %q", names)
	}
}

// blindVerdicts counts the verdicts of simulated studies, in which each participant knows the answer with a chance of their own, or else guesses.
func blindVerdicts(studies, participants int, knows func(*random.Stream) float64) map[string]int {
	s, verdicts, rng := &Study{Emotions: []Described{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d"}, {Name: "e"}}}, map[string]int{}, random.New(1)
	for range studies {
		var answers []*Answers
		for range participants {
			a, chance := &Answers{Blind: map[string]string{}}, knows(&rng)
			for _, emotion := range s.Emotions {
				a.Blind[emotion.Name] = random.Pick(&rng, s.Emotions).Name
				if rng.Chance(chance) {
					a.Blind[emotion.Name] = emotion.Name
				}
			}
			answers = append(answers, a)
		}
		verdicts[s.blindFigures(answers).Verdict]++
	}
	return verdicts
}

func TestRandomAnswersAreReportedAsChance(t *testing.T) {
	const studies = 1000
	for _, participants := range []int{3, 20} {
		guessing := blindVerdicts(studies, participants, func(*random.Stream) float64 { return 0 })
		t.Logf("%d who guess: %v", participants, guessing)
		if guessing[AtChance] < 0.93*studies {
			t.Errorf("%d who guess give %v", participants, guessing)
		}
	}
	seeing := blindVerdicts(studies, 20, func(rng *random.Stream) float64 { return 0.6 * rng.Float() })
	t.Logf("20 who know 30%% of the answers: %v", seeing)
	if seeing[AboveChance] < 0.95*studies {
		t.Errorf("those who know some answers give %v", seeing)
	}
}

func TestAlikeAnswersWidenTheInterval(t *testing.T) {
	// Two know all five and two none, which is four trials and not twenty. The estimate of a variance adds a factor of 4/3.
	if effect := designEffect(Share{Count: 10, Of: 20}, []Share{{Count: 5, Of: 5}, {Count: 5, Of: 5}, {Of: 5}, {Of: 5}}); !testenv.Near(effect, 5*4.0/3, 1e-9) {
		t.Errorf("the design effect is %v", effect)
	}
}
