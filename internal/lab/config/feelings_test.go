package config_test

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const (
	hotHead      = "{half_life: 5, events: {meal: {anger: 1}}}"
	singsIfAngry = "{if: angry, then: sing, else: drink_water}"
)

var tinyTown = []string{"population=4", "generations=1", "episodes=1", "evaluate.episodes=1", "rules.villagers=4", "rules.days=1"}

func TestATreeReadsFeelingsUnlessTheyAreOff(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	tree, file := labtest.WriteFile(t, dir, "t.yaml", singsIfAngry), labtest.WriteFile(t, dir, "f.yaml", hotHead)
	for value, sings := range map[string]bool{file: true, "none": false} {
		e := labtest.Load(t, "town", append(slices.Clone(tinyTown), "classes.villager.mind="+tree, "feelings="+value)...)
		if share := labtest.Play(t, e, measure.PlayOptions{Episodes: 1}).Actions["sing"]; (share > 0) != sings {
			t.Errorf("with %s it sings in %v of its decisions", value, share)
		}
		if isUnread := strings.Contains(strings.Join(e.Warnings(), ""), "neuroticism"); isUnread == sings || !slices.Contains(arenas.Names(e.Spec().Senses), "angry") {
			t.Errorf("with %s the warnings are %q, and the senses %v", value, e.Warnings(), arenas.Names(e.Spec().Senses))
		}
	}
}

func TestFeelingsAreSavedHashedAndCheckedOnResume(t *testing.T) {
	t.Parallel()
	file := labtest.WriteFile(t, t.TempDir(), "f.yaml", hotHead)
	set := append(slices.Clone(tinyTown), "classes.villager.mind=planning", "feelings="+file)
	dir, summary := labtest.Evolve(t, labtest.Load(t, "town", set...), 1)
	again, _ := labtest.Evolve(t, labtest.Load(t, dir), 2)
	labtest.SameResults(t, dir, again)
	labtest.WriteFile(t, filepath.Dir(file), "f.yaml", "half_life: 6")
	edited := labtest.Load(t, "town", set...)
	if _, err := evolve.Run(t.Context(), edited, dir, evolve.Options{Resume: true}); !strings.Contains(fmt.Sprint(err), "the file of feelings has changed") {
		t.Errorf("resuming gives %v", err)
	}
	if edited.NewSummary(store.Run).Inputs["feelings"] == summary.Inputs["feelings"] {
		t.Error("the hash ignores the file")
	}
}

func TestASavedSweepOfFeelingsStandsAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := labtest.WriteFile(t, t.TempDir(), "f.yaml", hotHead)
	if err := labtest.Load(t, "town", "sweep.feelings=none,preset,"+file).Save(dir); err != nil {
		t.Fatal(err)
	}
	labtest.WriteFile(t, filepath.Dir(file), "f.yaml", "broken")
	saved, hashes := labtest.Load(t, dir), map[string]bool{}
	for i := range 3 {
		e, err := saved.At(i)
		if err != nil {
			t.Fatal(err)
		}
		hashes[e.NewSummary(store.Run).Inputs["feelings"]] = true
	}
	if len(hashes) != 3 {
		t.Errorf("the combinations have the feelings %v", hashes)
	}
}

func TestFeelingsAndTraitsSayWhatTheyLack(t *testing.T) {
	t.Parallel()
	file := labtest.WriteFile(t, t.TempDir(), "f.yaml", "half_life: 1")
	for want, set := range map[string][]string{
		"feelings need the genes openness":   {"arena=fps", "feelings=" + file},
		"the arena fps has no feelings":      {"arena=fps", "feelings=preset"},
		`feelings add the sense "joy"`:       {"emotions=openness,joy"},
		"drawing traits needs a file":        {"feelings=" + file, "draw=traits"},
		`unknown draw "trait"; did you mean`: {"draw=trait"},
	} {
		if _, err := labtest.TryLoad("town", config.Loader{Set: set}); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v", set, err)
		}
	}
}

func TestDrawnTraitsHonourPinsAndBounds(t *testing.T) {
	t.Parallel()
	e := labtest.Load(t, "town", "draw=traits", "population=200", "pin.openness=0.3", "bounds.extraversion=[0.4, 1]")
	seen := [3]map[float64]bool{{}, {}, {}}
	for _, genes := range e.DrawPopulations(e.Sets(), e.Population, 1)[0] {
		for gene := range seen {
			seen[gene][genes[gene]] = true
		}
	}
	if len(seen[0]) != 1 || !seen[0][0.3] || len(seen[1]) != 7 || len(seen[2]) != 7 {
		t.Fatalf("the first three genes take %v", seen)
	}
	for value := range seen[2] {
		if value < 0.4 || value > 1 || !testenv.Near(value*10, math.Round(value*10), 1e-9) {
			t.Errorf("extraversion is %v", value)
		}
	}
}
