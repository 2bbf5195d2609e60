package workbench

import (
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func TestATownOpensWithAnyMindAndAdoptsAnEditedOne(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ class, path, kind, saved string }{
		{"{mind: tree}", "tree.yaml", "", "mind: tree.yaml"},
		{"{mind: Utility}", "utility.yaml", "utility", "mind: utility.yaml"},
		{"{count: 4}", "utility.yaml", "utility", "mind: utility.yaml"},
		{"{tree: own.yaml}", "own.yaml", "", "tree: own.yaml"},
	} {
		b := serve(t, store.ExperimentFile, "arena: town\nclasses:\n  villager: "+c.class+"\n", "own.yaml", "{if: fear > 0.5, then: flee, else: work_diligently}\n")
		v := call[view](b, "view", request{}, 200)
		mind := v.Trees[c.path]
		if v.Plan == nil || v.Classes[0].Tree != c.path || mind.Mind != c.kind || (mind.Outline == nil) != (c.kind != "") {
			t.Fatalf("%s: got %v, %q and %v", c.class, v.Classes, mind.Mind, v.Problems)
		}
		broken := call[view](b, "view", treeEdit(v, c.path, "{"), 200)
		if broken.Trees[c.path].Mind != c.kind || !slices.Contains(arenas.Names(broken.Spec.Senses), "fear") {
			t.Errorf("%s: a slip changes the kind of mind, or hides the feelings", c.class)
		}
		v = call[view](b, "save", treeEdit(v, c.path, "# mine\n"+mind.Text), 200)
		if v.Plan == nil || !strings.Contains(b.file(store.ExperimentFile), c.saved) {
			t.Errorf("%s: saved %s, with %v", c.class, b.file(store.ExperimentFile), v.Problems)
		}
	}
}

func TestARunWithNoPlayerChartsNoWinRate(t *testing.T) {
	reader := trendReader{plan: result.Plan{Classes: []string{"villager"}}}
	if trends := reader.trends(); len(trends) != 1 || !strings.HasPrefix(trends[0].Title, "villager") {
		t.Errorf("got %v", trends)
	}
}

func TestMoodsSurviveASave(t *testing.T) {
	t.Parallel()
	for moods, genes := range map[string]int{
		"moods: true\n": 5,
		"moods:\n  enabled: true # mine\n  reactivity: evolve\n  pushes: {afraid: {health falls: 1}}\n": 6,
	} {
		b := serve(t, store.ExperimentFile, "arena: fps\n"+moods)
		v := call[view](b, "view", request{}, 200)
		edit := treeEdit(v, "soldier.yaml", "# mine\n"+v.Trees["soldier.yaml"].Text)
		edit.Draft.Scoring = &v.Scoring
		edit.Draft.Scoring.PerSecond = "7"
		v = call[view](b, "save", edit, 200)
		if saved := b.file(store.ExperimentFile); !strings.Contains(saved, moods) || !strings.Contains(saved, "per_second: 7") || len(v.Problems) > 0 || len(v.Emotions) != genes {
			t.Errorf("saved %s, with %v and %v", saved, v.Problems, v.Emotions)
		}
	}
}
