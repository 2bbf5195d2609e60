package experiments

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
)

const (
	hotHead      = "{half_life: 5, events: {meal: {anger: 1}}}"
	singsIfAngry = "{if: angry, then: sing, else: drink_water}"
)

var tinyTown = []string{"population=4", "generations=1", "episodes=1", "evaluate.episodes=1", "rules.villagers=4", "rules.days=1"}

func TestATreeReadsFeelingsUnlessTheyAreOff(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	tree, file := writeFile(t, dir, "t.yaml", singsIfAngry), writeFile(t, dir, "f.yaml", hotHead)
	for value, sings := range map[string]bool{file: true, "none": false} {
		e := load(t, "town", append(slices.Clone(tinyTown), "classes.villager.mind="+tree, "feelings="+value)...)
		if share := play(t, e, PlayOptions{Episodes: 1}).Actions["sing"]; (share > 0) != sings {
			t.Errorf("with %s it sings in %v of its decisions", value, share)
		}
		if isUnread := strings.Contains(strings.Join(e.Warnings(), ""), "neuroticism"); isUnread == sings || !slices.Contains(arenas.Names(e.Spec().Senses), "angry") {
			t.Errorf("with %s the warnings are %q, and the senses %v", value, e.Warnings(), arenas.Names(e.Spec().Senses))
		}
	}
}

func TestFeelingsAreSavedHashedAndCheckedOnResume(t *testing.T) {
	t.Parallel()
	file := writeFile(t, t.TempDir(), "f.yaml", hotHead)
	set := append(slices.Clone(tinyTown), "classes.villager.mind=planning", "feelings="+file)
	dir, summary := evolve(t, load(t, "town", set...), 1)
	again, _ := evolve(t, load(t, dir), 2)
	sameResults(t, dir, again)
	writeFile(t, filepath.Dir(file), "f.yaml", "half_life: 6")
	edited := load(t, "town", set...)
	if _, err := edited.Run(t.Context(), dir, RunOptions{Resume: true}); !strings.Contains(fmt.Sprint(err), "the file of feelings has changed") {
		t.Errorf("resuming gives %v", err)
	}
	if edited.hashInputs(kindRun)["feelings"] == summary.Inputs["feelings"] {
		t.Error("the hash ignores the file")
	}
}

func TestASavedSweepOfFeelingsStandsAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := writeFile(t, t.TempDir(), "f.yaml", hotHead)
	if err := load(t, "town", "sweep.feelings=none,preset,"+file).Save(dir); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Dir(file), "f.yaml", "broken")
	saved, hashes := load(t, dir), map[string]bool{}
	for i := range 3 {
		e, err := saved.At(i)
		if err != nil {
			t.Fatal(err)
		}
		hashes[e.hashInputs(kindRun)["feelings"]] = true
	}
	if len(hashes) != 3 {
		t.Errorf("the combinations have the feelings %v", hashes)
	}
}

func TestFeelingsAndTraitsSayWhatTheyLack(t *testing.T) {
	t.Parallel()
	file := writeFile(t, t.TempDir(), "f.yaml", "half_life: 1")
	for want, set := range map[string][]string{
		"feelings need the genes openness":   {"arena=fps", "feelings=" + file},
		"the arena fps has no feelings":      {"arena=fps", "feelings=preset"},
		`feelings add the sense "joy"`:       {"emotions=openness,joy"},
		"drawing traits needs a file":        {"feelings=" + file, "draw=traits"},
		`unknown draw "trait"; did you mean`: {"draw=trait"},
	} {
		if _, err := Load("town", LoadOptions{Set: set}); !errors.Is(err, ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v", set, err)
		}
	}
}

func TestDrawnTraitsHonourPinsAndBounds(t *testing.T) {
	t.Parallel()
	e := load(t, "town", "draw=traits", "population=200", "pin.openness=0.3", "bounds.extraversion=[0.4, 1]")
	seen := [3]map[float64]bool{{}, {}, {}}
	for _, genes := range e.firstGeneration(0).genomes[0] {
		for gene := range seen {
			seen[gene][genes[gene]] = true
		}
	}
	if len(seen[0]) != 1 || !seen[0][0.3] || len(seen[1]) != 7 || len(seen[2]) != 7 {
		t.Fatalf("the first three genes take %v", seen)
	}
	for value := range seen[2] {
		if value < 0.4 || value > 1 || math.Abs(value*10-math.Round(value*10)) > 1e-9 {
			t.Errorf("extraversion is %v", value)
		}
	}
}
