package gate

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

const duellist = `first:
  - if: keen > 0.8
    then: rest
  - if: keen + 0.1 > 0.5
    then: eager
  - else: shoot
subtrees:
  eager:
    if: keen > 0.6
    then: strike
    else: kick
`

func duelWith(t *testing.T, tree string, set ...string) *config.Experiment {
	t.Helper()
	return labtest.WithTrees(t, labtest.LoadDuel(t, set...), func(_, _ string) string { return tree })
}

func playDuel(t *testing.T, tree string, set ...string) *result.Summary {
	t.Helper()
	summary, err := measure.Play(t.Context(), duelWith(t, tree, set...), measure.PlayOptions{Episodes: 2000, SkipVariety: true})
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

// asReleased leaves out what the first release did not store.
func asReleased(s *result.Summary) *result.Summary {
	old := *s
	old.Behaviour, old.Replicates = nil, slices.Clone(s.Replicates)
	for i := range old.Replicates {
		old.Replicates[i].Rates, old.Replicates[i].ClassActions = nil, nil
	}
	return &old
}

func expectText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestEditsAreNamedByTheirPlace(t *testing.T) {
	before := playDuel(t, duellist)
	for _, c := range []struct {
		old, now string
		want     []string
	}{
		{"else: kick", "else: strike", []string{"the removed branch at npc.yaml:11 (kick) no longer fires", "the new branch at npc.yaml:11 (strike) takes"}},
		{"keen > 0.8", "keen > 0.65", []string{"the edited branch at npc.yaml:3 (rest) goes from", "the branch at npc.yaml:10 (strike) goes from"}},
		{"keen > 0.8", "keen > 2", []string{"the edited branch at npc.yaml:3 (rest) no longer fires"}},
		{"0.1 > 0.5", "0.4 > 0.5", []string{"the edited branch at npc.yaml:4 (eager) goes from"}},
	} {
		expectText(t, compare(t, before, playDuel(t, strings.Replace(duellist, c.old, c.now, 1))).explanation(), c.want...)
	}
}

func TestARefactorIsNoEdit(t *testing.T) {
	const refactored = `# The same duellist.
if: 0.8<KEEN
then: rest
else:
  if: not (0.5 < 0.1 + keen)
  then: shoot
  else: [{if: keen <= 0.60, then: kick}, strike]
`
	before := playDuel(t, duellist)
	for _, seed := range []string{"seed=1", "seed=2"} {
		if r := compare(t, before, playDuel(t, refactored, seed)); r.explanation() != "" || r.Behaviour == nil {
			t.Errorf("%s:%s", seed, r.explanation())
		}
	}
	// Beside a real edit, that alone is marked.
	var edits []string
	for _, change := range compare(t, before, playDuel(t, strings.Replace(refactored, "0.8<", "0.65<", 1))).Behaviour {
		if change.Edit != "" {
			edits = append(edits, change.Name)
		}
	}
	if !slices.Equal(edits, []string{"npc.yaml:3 (rest)"}) {
		t.Errorf("the edits are %v", edits)
	}
}

func TestLimitsOnBehaviour(t *testing.T) {
	// The two actions have the same effect, so no other metric moves.
	before, after := playDuel(t, duellist), playDuel(t, strings.Replace(duellist, "else: kick", "else: strike", 1))
	r := compare(t, before, after)
	var markdown, junit strings.Builder
	if err := errors.Join(r.WriteMarkdown(&markdown), r.WriteJUnit(&junit)); err != nil {
		t.Fatal(err)
	}
	expectText(t, markdown.String(), "compare: pass, but behaviour changed", "\n- npc: the removed branch")
	expectText(t, junit.String(), `failures="0"`, "no longer fires")
	held, err := Compare(&Baseline{Summary: before}, after, []Limit{{Metric: "action.kick", Direction: Drop, Effect: 0.05}})
	if err != nil {
		t.Fatal(err)
	}
	expectText(t, held.Sentence(held.Checks[len(held.Checks)-1]), "% to 0.0%", "a drop of 5 points matters")
	for text, want := range map[string]Verdict{
		"behaviour": Regression, "Behaviour=0.1": Regression, "behaviour=0.5": Pass, "action.KICK": Regression,
		"action.kick:rise": Pass, "action.kick:drop=0.05": Regression, "action.rest": Pass, "action.rest=0.001": Inconclusive,
	} {
		limit, err := ParseLimit(text)
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), "baseline.json")
		if err := (&Baseline{}).Accepting(&Baseline{Summary: before}, []Limit{limit}).Save(path); err != nil {
			t.Fatal(err)
		}
		stored, err := ReadBaseline(path)
		if err != nil {
			t.Fatal(err)
		}
		if r, err := Compare(stored, after, nil); err != nil || r.Verdict != want {
			t.Errorf("%s: %+v, %v", text, r, err)
		}
	}
	_, err = Compare(&Baseline{Summary: before}, after, []Limit{{Metric: "action.kik", Direction: Both}})
	if !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), `"action.kick"`) {
		t.Errorf("a misspelt action: %v", err)
	}
}

func TestAReleasedBaselineGivesActionsAndSaysWhatItLacks(t *testing.T) {
	r := compare(t, asReleased(playDuel(t, duellist)), playDuel(t, strings.Replace(duellist, "else: kick", "else: strike", 1)), Limit{Metric: allActions, Direction: Both})
	expectText(t, r.explanation(), "npc: kick goes from", "The baseline records no branches")
	if r.Verdict != Regression || strings.Contains(r.explanation(), "npc.yaml") {
		t.Errorf("%s:%s", r.Verdict, r.explanation())
	}
}

func TestRunsOfOneReplicateAreComparedAtTheirStart(t *testing.T) {
	run := func(tree, seed string) *result.Summary {
		_, summary := labtest.Evolve(t, duelWith(t, tree, seed, "population=30", "generations=1", "episodes=1", "evaluate.episodes=300"), 0)
		return summary
	}
	edited, limit := strings.Replace(duellist, "else: shoot", "else: rest", 1), Limit{Metric: allActions, Direction: Both}
	before := run(duellist, "seed=1")
	r := compare(t, before, run(edited, "seed=1"), limit)
	expectText(t, r.explanation(), "npc.yaml:6 (shoot) no longer fires", "in generation 0")
	other := compare(t, before, run(edited, "seed=2"), limit)
	if r.Verdict != Regression || other.Checks[1].Verdict != Inconclusive || len(other.Behaviour) > 0 {
		t.Errorf("with the same seed %s, and with another %+v", r.Verdict, other)
	}
}

func TestWhateverFailsALimitIsListed(t *testing.T) {
	before, failures := playDuel(t, duellist), 0
	// Somewhere among these thresholds the change passes the test of one action, and not yet that of all.
	for step := range 24 {
		after := playDuel(t, strings.Replace(duellist, "keen > 0.6", fmt.Sprint("keen > ", 0.62+0.002*float64(step)), 1))
		r, err := Compare(&Baseline{Summary: before}, after, []Limit{{Metric: "action.kick", Direction: Both}})
		if err != nil {
			t.Fatal(err)
		}
		if r.Checks[len(r.Checks)-1].Verdict != Regression {
			continue
		}
		failures++
		if !slices.ContainsFunc(r.Behaviour, func(c behaviour.Change) bool { return c.Name == "kick" }) {
			t.Errorf("step %d fails, and lists only %v", step, r.Behaviour)
		}
	}
	if failures == 0 || failures == 24 {
		t.Errorf("%d fail, so the edge was not crossed", failures)
	}
}

func TestAnEditedBranchIsListedHoweverRare(t *testing.T) {
	rare := func(kind behaviour.RateKind, name string, mean float64) behaviour.Rate {
		return behaviour.Rate{Class: "guard", Kind: kind, Name: name, ID: name, Mean: mean, Error: 1e-5, Samples: 4000}
	}
	before := []behaviour.Rate{rare(behaviour.EventRate, "surrender", 0.1), rare(behaviour.BranchRate, "removed", 0.001), rare(behaviour.BranchRate, "kept", 0.001)}
	after := []behaviour.Rate{rare(behaviour.EventRate, "surrender", 0), rare(behaviour.BranchRate, "kept", 0.002)}
	var names []string
	for _, change := range listed(behaviour.Tests(before, after), nil) {
		names = append(names, change.Name)
	}
	if !slices.Equal(names, []string{"surrender", "removed"}) {
		t.Errorf("it lists %v", names)
	}
}

func TestPlaysOfUnequalLengthSayWhyTheyAreUnpaired(t *testing.T) {
	shorter, err := measure.Play(t.Context(), duelWith(t, duellist), measure.PlayOptions{Episodes: 500, SkipVariety: true})
	if err != nil {
		t.Fatal(err)
	}
	expectText(t, compare(t, playDuel(t, duellist), shorter).Context(), "the baseline has 2000 episodes and the candidate 500")
}
