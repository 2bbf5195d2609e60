package experiments_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

func endingShares(t *testing.T, scenario string, set ...string) map[string]float64 {
	e, shares := labtest.Load(t, filepath.Join("..", "examples", scenario), set...), map[string]float64{}
	if len(e.Warnings()) > 0 {
		t.Error(e.Warnings())
	}
	figures := labtest.Play(t, e, measure.PlayOptions{Episodes: 100, SkipVariety: true})
	for _, name := range e.Plan().Endings {
		shares[name] = figures.Metrics[behaviour.EndingMetric(name)]
	}
	return shares
}

func TestScenariosEndInSeveralWaysAndATraitMovesTheOdds(t *testing.T) {
	for _, c := range [][3]string{
		{"love-triangle", "jack.traits.extraversion", "marries_jack"},
		{"feud", "edmund.traits.agreeableness", "blessed"},
		{"reconciliation", "bram.traits.agreeableness", "reconciled"},
	} {
		t.Run(c[0], func(t *testing.T) {
			t.Parallel()
			shares := endingShares(t, c[0])
			low, high := endingShares(t, c[0], "people."+c[1]+"=-0.6")[c[2]], endingShares(t, c[0], "people."+c[1]+"=0.6")[c[2]]
			t.Logf("%v; %s moves %s from %v to %v", shares, c[1], c[2], low, high)
			maps.DeleteFunc(shares, func(name string, share float64) bool { return name == "none" || share < 0.05 })
			if len(shares) < 2 || !(high >= low+0.05) {
				t.Fail()
			}
		})
	}
}

// smallVillage has a couple, their grown son, his friend, a baby and a grave.
const smallVillage = `{"format":1,"seed":3,"census":[],"villagers":[
{"id":1,"forename":"Ada","surname":"Fenn","age":50,"mbti":"ENFJ","job":"weaver","partner_id":2},
{"id":2,"forename":"Ben","surname":"Reed","age":52,"mbti":"ISTP","job":"smith","partner_id":1},
{"id":3,"forename":"Col","surname":"Reed","age":9,"death_year":9,"mbti":"ISTP","job":"child"},
{"id":4,"forename":"Dan","surname":"Reed","age":20,"mbti":"ESTJ","job":"soldier","mother_id":1,"father_id":2,"friends":[{"id":5}]},
{"id":5,"forename":"Eve","surname":"Marsh","age":16,"mbti":"INFP","job":"farmer","friends":[{"id":4}]},
{"id":6,"forename":"Flo","surname":"Marsh","age":1,"mbti":"INFP","job":"child"}]}`

func watchPlay(t *testing.T, e *config.Experiment, episode int, observer eval.Observer) (*eval.EpisodeSpec, []arenas.Life) {
	chosen, err := eval.PlayEpisode(e, nil, nil, episode)
	if err != nil {
		t.Fatal(err)
	}
	played, err := labtest.Observe(t, e, chosen.Trial, observer)
	if err != nil {
		t.Fatal(err)
	}
	return chosen, played.Lives
}

func TestAVillagePlaysAsItself(t *testing.T) {
	village := filepath.Dir(labtest.WriteFile(t, t.TempDir(), "village.json", smallVillage))
	e := labtest.Load(t, "town", "village="+village, "classes.villager.mind=social")
	if got := fmt.Sprint(e.Names(), e.Plan().Population); got != "[Ada Fenn Ben Reed Dan Reed Eve Marsh] 4" {
		t.Fatal(got)
	}
	var first []arenas.Body
	var roles []string
	chosen, _ := watchPlay(t, e, 5, eval.Observer{
		Frame: func(f *arenas.Frame) {
			if first == nil {
				first = append(first, f.Bodies...)
			}
		},
		Chronicle: func(c *people.Chronicle) {
			for _, tie := range c.Ties {
				if tie.Time == 0 && tie.From == 2 {
					roles = append(roles, fmt.Sprint(tie.To, tie.Roles))
				}
			}
		},
	})
	for slot, letters := range []string{"ENFJ", "ISTP", "ESTJ", "INFP"} {
		for gene, letter := range []string{"N", "J", "E", "F"} {
			if value := chosen.Genomes[slot][gene]; value > 0.5 != strings.Contains(letters, letter) {
				t.Errorf("%s has the %s %v", letters, e.Plan().Emotions[gene], value)
			}
		}
	}
	if got := fmt.Sprint(roles, first[1].State, first[2].State, len(first[2].Ties)); got != "[0 [parent] 1 [parent] 3 [friend]]blacksmithguard3" {
		t.Error(got)
	}
	dir, _ := labtest.Evolve(t, labtest.Load(t, "town", "village="+village, "generations=0", "episodes=1", "evaluate.episodes=1"), 1)
	if first, err := e.ReadCast(dir); err != nil || !reflect.DeepEqual(first["villager"], e.Villagers) {
		t.Errorf("generation 0 is not the village: %v", err)
	}
}

func TestPeopleRepeatAtAnyWorkerCountAndFromTheirRunFolder(t *testing.T) {
	t.Parallel()
	village := labtest.WriteFile(t, t.TempDir(), "fenwick.json", smallVillage)
	sizes := []string{"generations=1", "episodes=1", "evaluate.episodes=4", "rules.days=1", "population=6"}
	for _, e := range []*config.Experiment{
		labtest.Load(t, "../examples/feud", sizes...), labtest.Load(t, "town", append(sizes, "village="+village, "classes.villager.mind=social")...),
		labtest.Load(t, "town", append(sizes, "rules.villagers=4", "classes.gossip={like: villager, mind: social}")...),
	} {
		dir, want := labtest.Evolve(t, e, 1)
		if _, got := labtest.Evolve(t, labtest.Load(t, dir), 3); !reflect.DeepEqual(got, want) {
			t.Errorf("%s does not repeat", dir)
		}
	}
	e := labtest.Load(t, "town", append(sizes, "village="+village)...)
	dir, _ := labtest.Evolve(t, e, 1)
	if err := os.WriteFile(village, []byte(strings.Replace(smallVillage, "ENFJ", "INFJ", 1)), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := evolve.Run(t.Context(), labtest.Load(t, "town", append(sizes, "village="+village)...), dir, evolve.Options{Resume: true}); err == nil || !strings.Contains(err.Error(), "the file of village has changed") {
		t.Errorf("resuming on another village gives %v", err)
	}
}

func TestWatchingASocietyChangesNothing(t *testing.T) {
	e := labtest.Load(t, "../examples/love-triangle", "people.kate.traits.openness=-0.5")
	_, unwatched := watchPlay(t, e, 3, eval.Observer{})
	deeds := 0
	chosen, watched := watchPlay(t, e, 3, eval.Observer{MindState: func(int, *eval.MindState) {}, Chronicle: func(c *people.Chronicle) { deeds = len(c.Deeds) }})
	if !reflect.DeepEqual(watched, unwatched) || deeds == 0 || chosen.Genomes[0][0] != 0.25 {
		t.Errorf("with %d deeds and the genome %v, the lives are %v, and unwatched %v", deeds, chosen.Genomes[0], watched, unwatched)
	}
}

func TestAPinOutranksAPersonsTrait(t *testing.T) {
	t.Parallel()
	const scenario = "../examples/reconciliation"
	e, kind := labtest.Load(t, scenario), map[string]float64{"agreeableness": 1}
	pinned := labtest.Play(t, e, measure.PlayOptions{Episodes: 5, Pin: kind, SkipVariety: true})
	if all := labtest.Play(t, labtest.Load(t, scenario, "people.alan.traits.agreeableness=1", "people.bram.traits.agreeableness=1", "people.cecily.traits.agreeableness=1"),
		measure.PlayOptions{Episodes: 5, SkipVariety: true}); !reflect.DeepEqual(all.Actions, pinned.Actions) {
		t.Error("a pin plays otherwise than the same trait for all")
	}
	if inFile := labtest.Play(t, labtest.Load(t, scenario, "pin.agreeableness=1"), measure.PlayOptions{Episodes: 5, SkipVariety: true}); !reflect.DeepEqual(inFile.Actions, pinned.Actions) {
		t.Error("the experiment's own pin plays otherwise")
	}
	if chosen, err := eval.PlayEpisode(e, nil, kind, 0); err != nil || chosen.Genomes[1][3] != 1 {
		t.Errorf("the replay would show %v (%v)", chosen, err)
	}
	if _, err := labtest.TryLoad(scenario, config.Loader{Set: []string{"people.brom.traits.openness=0"}}); err == nil || !strings.Contains(err.Error(), `unknown person "brom"`) {
		t.Errorf("a slip in a name gives %v", err)
	}
}

func TestPeopleThatDoNotFitAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"arena: fps\npeople: {a: {}}":                                                "e.yaml:2:1: the arena fps has no named people",
		"arena: town\npeople: {a: {}}\nvillage: v":                                   "e.yaml:3:1: an experiment has people or a village, not both",
		"arena: town\npeople: {a: {job: farmr}}":                                     `e.yaml:2:19: unknown job "farmr"`,
		"arena: town\npeople: {a: {traits: {bold: 1}}}":                              `e.yaml:2:23: unknown trait "bold"`,
		"arena: town\npeople: {a: {}}\nendings: {x: {}}":                             "e.yaml:3:1: endings need a social mind",
		"arena: town\npeople: {a: {}}\nclasses: {villager: {count: 3}}":              "3 places for 1 people",
		"arena: town\npeople: {a: {}}\nclasses: {monk: {like: villager}}":            "all of one class",
		"arena: town\nrules: {villagers: 2001}\nclasses: {villager: {mind: social}}": "past the limit of 2000",
		"arena: town\nvillage: nowhere":                                              "e.yaml:2:10: ",
	} {
		if _, err := labtest.TryLoad(labtest.WriteFile(t, t.TempDir(), "e.yaml", text), config.Loader{}); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}
