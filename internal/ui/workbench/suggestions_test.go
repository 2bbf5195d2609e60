package workbench

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const searchedTree = "\n- if: not alert\n  then: patrol\n- if: health < 0.3\n  then: flee\n- else: attack\n"

// writeSuggestion returns a folder with a suggestion for each of some classes, which is to flee sooner.
func writeSuggestion(t *testing.T, arena, classes, before string) string {
	t.Helper()
	var suggestions []string
	for class := range strings.FieldsSeq(classes) {
		tree, _ := json.Marshal(map[string]any{"classes": []string{class}, "file": "soldier.yaml", "before": before, "after": strings.Replace(before, "0.3", "0.6", 1)})
		suggestions = append(suggestions, `{"edits": ["Flee sooner."], "trees": [`+string(tree)+`]}`)
	}
	dir := t.TempDir()
	labtest.WriteFile(t, dir, "suggest.json", `{"format": 1, "arena": "`+arena+`", "for": "easier", "metric": "player_win_rate",
		"suggestions": [`+strings.Join(suggestions, ",")+`]}`)
	return dir
}

func TestASuggestionFollowsTheDraft(t *testing.T) {
	t.Parallel()
	const mine = "\ufeff# mine\r\n-   if: not alert\n    then: patrol\r\n-   if: 'health < 0.3' # hurt\r\n    then: flee\n-   else: attack"
	b := serveAs(t, labtest.Loader(), Options{Suggestions: writeSuggestion(t, "fps", "soldier", searchedTree)}, store.ExperimentFile, ownTree, "t.yaml", mine)
	v := call[view](b, "view", request{}, 200)
	for _, c := range []struct {
		changes               []string
		isOutdated, isApplied bool
		refusal               string
	}{
		{changes: []string{"# mine", "# ours"}},
		{changes: []string{"patrol", "idle"}, isOutdated: true},
		{changes: []string{"0.3", "0.6"}, isApplied: true},
		{changes: []string{"0.3", "0.6", "patrol", "idle"}, isApplied: true, isOutdated: true},
		{changes: []string{"0.3", "0.4"}, refusal: "t.yaml has changed where"},
		{changes: []string{"then: flee", "than: flee"}, refusal: "t.yaml:5"},
	} {
		text := strings.NewReplacer(c.changes...).Replace(v.Trees["t.yaml"].Text)
		got, want := call[view](b, "view", treeEdit(v, "t.yaml", text), 200).Suggestions.List[0], ""
		if c.refusal == "" && !c.isApplied {
			want = strings.Replace(text, "0.3", "0.6", 1)
		}
		if got.Texts["t.yaml"] != want || got.IsOutdated != c.isOutdated || got.IsApplied != c.isApplied || !strings.HasPrefix(got.Refusal, c.refusal) {
			t.Errorf("%q gave %+v", c.changes, got)
		}
	}
	call[view](b, "save", treeEdit(v, "t.yaml", v.Suggestions.List[0].Texts["t.yaml"]), 200)
	if b.file("t.yaml") != strings.Replace(mine, "0.3", "0.6", 1) {
		t.Errorf("saved %q", b.file("t.yaml"))
	}
}

func TestAcceptingOneSuggestionOutdatesThoseForOtherTrees(t *testing.T) {
	t.Parallel()
	b := serveAs(t, labtest.Loader(), Options{Suggestions: writeSuggestion(t, "roguelike", "rat ogre", searchedTree)},
		store.ExperimentFile, "arena: roguelike\nclasses: {rat: {tree: r.yaml}, ogre: {tree: o.yaml}}\n", "r.yaml", searchedTree, "o.yaml", searchedTree)
	v := call[view](b, "view", request{}, 200)
	after := call[view](b, "view", treeEdit(v, "r.yaml", v.Suggestions.List[0].Texts["r.yaml"]), 200).Suggestions.List
	if v.Suggestions.List[1].IsOutdated || after[0].IsOutdated || !after[0].IsApplied || !after[1].IsOutdated {
		t.Errorf("got %+v", after)
	}
}

func TestSuggestionsForAnotherExperimentAreRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	labtest.WriteFile(t, dir, store.ExperimentFile, "arena: fps\n")
	for folder, want := range map[string]string{
		dir: "suggest.json",
		writeSuggestion(t, "rpg", "soldier", searchedTree): "for the arena rpg, not fps",
		writeSuggestion(t, "fps", "sniper", searchedTree):  `unknown class "sniper"`,
		writeSuggestion(t, "fps", "soldier", "if: [a"):     "soldier.yaml:1",
	} {
		if _, err := Listen(labtest.Loader(), dir, Options{Suggestions: folder}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %s", err, want)
		}
	}
}
