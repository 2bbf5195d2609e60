package config_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// This fails if a latest.yaml has a kind of key that cannot be undone for a comparison.
func TestABarePresetKnowsItsInputsAsReleased(t *testing.T) {
	labtest.EachArena(t, func(t *testing.T, name string) {
		inputsOf := func(e *config.Experiment) map[string]string { return e.NewSummary(store.Run).Inputs }
		bare, dir := labtest.Load(t, name), t.TempDir()
		latest, undone := inputsOf(bare), map[string]string{}
		for input, hash := range latest {
			if earlier := latest[input+config.FirstRulesSuffix]; earlier != "" {
				undone[input] = earlier
			} else if !strings.HasSuffix(input, config.FirstRulesSuffix) {
				undone[input] = hash
			}
		}
		released := inputsOf(labtest.Load(t, labtest.WriteFile(t, t.TempDir(), "e.yaml", "arena: "+name)))
		if !maps.Equal(undone, released) || maps.Equal(latest, released) == config.PresetHas(bare.Arena.Preset, "latest.yaml") {
			t.Errorf("the name gives %v, and a file %v", latest, released)
		}
		if err := bare.Save(dir); err != nil {
			t.Fatal(err)
		}
		if saved := inputsOf(labtest.Load(t, dir)); !maps.Equal(saved, latest) {
			t.Errorf("once saved, got %v, want %v", saved, latest)
		}
	})
}

func TestABareNameResumesARunWithThePresetThatBeganIt(t *testing.T) {
	labtest.EachArena(t, func(t *testing.T, name string) {
		sets := [][]string{nil}
		if name == "town" {
			sets = append(sets, []string{"rules.make_way=0"}, []string{"rules={effects.asleep.hunger: 0.010}"}, []string{"classes.villager.mind=utility"},
				[]string{"rules.make_way=0", "rules.effects.asleep={hunger: 0.03, thirst: 0.03}", "classes.villager.mind=utility"})
		}
		for _, set := range sets {
			for _, began := range []string{name, labtest.WriteFile(t, t.TempDir(), "e.yaml", "arena: "+name)} {
				dir := t.TempDir()
				if err := evolve.Reserve(labtest.Load(t, began, set...), dir); err != nil {
					t.Fatal(err)
				}
				if err := evolve.CheckResume(labtest.LoadWith(t, name, config.Loader{Set: set, Resumes: dir}), dir); err != nil {
					t.Errorf("begun from %s with %v: %v", began, set, err)
				}
			}
		}
	})
}

func TestASavedPresetSaysWhatADeletedRuleBecomes(t *testing.T) {
	dir := t.TempDir()
	if err := labtest.Load(t, "town").Save(dir); err != nil {
		t.Fatal(err)
	}
	text := string(testenv.Read(t, dir, store.ExperimentFile))
	for _, want := range []string{"takes its value in the preset as first released", "doorway; 0 if deleted", "(share/h); 0.02 if deleted"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%s", want, text)
		}
	}
}
