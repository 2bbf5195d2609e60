package experiments_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

func stored(traits ...float64) (genes genome.Genome) {
	for _, trait := range traits {
		genes = append(genes, (trait+1)/2)
	}
	return genes
}

// The log is the table in docs/evidence/town.md.
func TestExtremePersonalities(t *testing.T) {
	t.Parallel()
	groups := []struct{ name, actions string }{
		{"food", "eat_at_home eat_at_market steal_food forage eat_food"}, {"sleep", "sleep_at_home sleep_on_the_spot sleep_on_the_job"},
		{"work", "work_diligently sell_wares"}, {"recreate", "drink_amicably drink_belligerently sing pray_at_church go_fishing"},
		{"socialise", "socialise_nice socialise_mean"},
	}
	shares := map[string][]float64{} // of an extreme's time on a group, by seed
	for seed := range 20 {
		e := labtest.Load(t, "town", fmt.Sprint("seed=", seed+1))
		for gene, trait := range e.Plan().Emotions {
			for end, value := range map[string]float64{"high": 0.999, "low": -0.999} {
				traits := slices.Repeat([]float64{0.0001}, 5)
				traits[gene] = value
				f := labtest.Play(t, e, measure.PlayOptions{Episodes: 1, SkipVariety: true, Cast: config.Cast{"villager": {stored(traits...)}}})
				for _, group := range groups {
					share, key := 0.0, end+" "+trait+" "+group.name
					for action := range strings.FieldsSeq(group.actions) {
						share += f.Actions[action]
					}
					shares[key] = append(shares[key], share)
					if group.name == "food" && share > 0.3 {
						t.Errorf("seed %d: %s takes %v of the time", seed+1, key, share)
					}
				}
			}
		}
	}
	for _, trait := range labtest.Load(t, "town").Plan().Emotions {
		for _, end := range []string{"high", "low"} {
			row := end + " " + trait
			for _, group := range groups {
				row += fmt.Sprintf(" | %s %.0f", group.name, 100*stats.Of(shares[end+" "+trait+" "+group.name]).Mean)
			}
			t.Log(row)
		}
	}
	for _, effect := range []string{"conscientiousness work", "extraversion socialise"} {
		a12 := stats.A12(shares["high "+effect], shares["low "+effect])
		t.Logf("%s: A12 %.2f", effect, a12)
		if !(a12 >= 0.9) {
			t.Error("high does not clearly exceed low")
		}
	}
}

// These are Eccles' Fido and Mello, each in the same place of the same episode.
func TestNearlyIdenticalPersonalitiesKeepDifferentSchedules(t *testing.T) {
	e := labtest.Load(t, "town")
	schedule := func(genes genome.Genome) (actions []int) {
		m := eval.Trial{Seed: 1, Genomes: slices.Repeat([]genome.Genome{stored(0, 0, 0, 0, 0)}, len(e.Stage.Roster))}
		m.Genomes[0] = genes
		if _, err := labtest.Observe(t, e, m, eval.Observer{Decision: func(slot int, _ *arenas.Situation, action int, _ dtree.Explanation) {
			if slot == 0 {
				actions = append(actions, action)
			}
		}}); err != nil {
			t.Fatal(err)
		}
		return actions
	}
	fido, mello := stored(0.4567, 0.3001, -0.1119, -0.6681, 0.2654), stored(0.4578, 0.2981, -0.1121, -0.6701, 0.2701)
	if first := schedule(fido); !slices.Equal(first, schedule(fido)) || slices.Equal(first, schedule(mello)) {
		t.Error("a schedule should follow from the personality, down to its last digit")
	}
}

func TestTheTownNeverSeesAGene(t *testing.T) {
	e := labtest.Load(t, "town", "classes.villager.tree="+labtest.WriteFile(t, t.TempDir(), "t.yaml", "[{if: meeting, then: joke}, {if: hunger > 0.5, then: steal_food}, work_diligently]"))
	events := func(trait float64) map[string]float64 {
		return labtest.Play(t, e, measure.PlayOptions{Episodes: 3, SkipVariety: true, Cast: config.Cast{"villager": {stored(trait, trait, trait, trait, trait)}}}).Events
	}
	if low := events(-1); !reflect.DeepEqual(low, events(1)) || low["talk"] == 0 {
		t.Errorf("got %v and %v", low, events(1))
	}
}

func TestLowDetailLivesMuchTheSame(t *testing.T) {
	t.Parallel()
	full, low := labtest.Play(t, labtest.Load(t, "town"), measure.PlayOptions{Episodes: 30, SkipVariety: true}), labtest.Play(t, labtest.Load(t, "town", "rules.detail.radius=0.5"), measure.PlayOptions{Episodes: 30, SkipVariety: true})
	t.Log(full.NPCTicks, full.Events, low.NPCTicks, low.Events)
	if ratio := low.Events["earnings"] / full.Events["earnings"]; low.NPCTicks*5 > full.NPCTicks || !(ratio >= 0.6 && ratio <= 1.6) || low.Events["want"] > 5 {
		t.Error("at low detail villagers should decide far less, and still earn and eat")
	}
}

func TestChoosingAMind(t *testing.T) {
	dir := t.TempDir()
	labtest.WriteFile(t, dir, "own.yaml", "{mind: utility, actions: {sing: {}}}")
	labtest.WriteFile(t, dir, "tree.yaml", "mope")
	for classes, want := range map[string]string{"{villager: {mind: own.yaml}}": "sing", "{villager: {tree: tree.yaml}}": "mope", "{villager: {mind: tree.yaml}}": "mope"} {
		saved := t.TempDir()
		if err := labtest.Load(t, labtest.WriteFile(t, dir, "e.yaml", "arena: town\nclasses: "+classes)).Save(saved); err != nil {
			t.Fatal(err)
		}
		if got := labtest.Play(t, labtest.Load(t, saved), measure.PlayOptions{Episodes: 1, SkipVariety: true}).Actions; got[want] != 1 {
			t.Errorf("%s: got %v", classes, got)
		}
	}
	if _, err := labtest.TryLoad("town", config.Loader{Set: []string{"emotions=[openness]"}}); err == nil || !strings.Contains(err.Error(), "pin it at 0.5") {
		t.Errorf("a trait that is left out gives %v", err)
	}
	for classes, want := range map[string]string{"{mind: utilty}": `e.yaml:2:28: unknown mind "utilty"; did you mean "utility"?`, "{mind: utility, tree: tree.yaml}": "a tree or a mind, not both"} {
		if _, err := labtest.TryLoad(labtest.WriteFile(t, dir, "e.yaml", "arena: town\nclasses: {villager: "+classes+"}"), config.Loader{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", classes, err)
		}
	}
}
