package config_test

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func TestMoodsChangePlayOnlyWhenOn(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"fps", "stealth", "rpg", "roguelike"} {
		figures := func(set ...string) result.Figures {
			return labtest.Play(t, labtest.Load(t, name, set...), measure.PlayOptions{Episodes: 3, SkipVariety: true})
		}
		off := figures()
		if name == "stealth" && !reflect.DeepEqual(figures("moods=true", "moods.reactivity=0"), off) {
			t.Errorf("%s: moods that do not react change play", name)
		}
		if reflect.DeepEqual(figures("moods=true"), off) {
			t.Errorf("%s: moods change nothing", name)
		}
		if idle := labtest.Load(t, name, "moods=true").IdlePushes(); len(idle) > 0 {
			t.Errorf("%s: %q", name, idle)
		}
	}
}

func TestMoodsEnterTheHashesOnlyWhenOn(t *testing.T) {
	t.Parallel()
	off, on := labtest.Load(t, "fps").NewSummary(store.Run).Inputs, labtest.Load(t, "fps", "moods=true").NewSummary(store.Run).Inputs
	if _, has := off["moods"]; has || !maps.Equal(off, labtest.Load(t, "fps", "moods.fade=9").NewSummary(store.Run).Inputs) {
		t.Errorf("got %v", off)
	}
	if on["moods"] == labtest.Load(t, "fps", "moods=true", "moods.pushes.bold.hit=1").NewSummary(store.Run).Inputs["moods"] {
		t.Error("a push is not hashed")
	}
}

func TestPushesReplaceThePresetsAndAnOverrideChangesOne(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, _, all := labtest.Load(t, "fps").MoodSettings()
	for _, c := range []struct {
		text   string
		set    []string
		pushes int
	}{
		{"moods: true", nil, all},
		{"moods: true", []string{"moods.pushes.angry.hit=1"}, all + 1},
		{"seed: 1", []string{"moods={enabled: true}"}, all},
		{"moods: {pushes: {angry: {hit: 1}}}", []string{"moods=true"}, 1},
		{"moods: {pushes: {angry: {hit: 1}}}", []string{"moods.pushes.bold.Health-Falls=1", "moods=yes"}, 2},
	} {
		e := labtest.Load(t, labtest.WriteFile(t, dir, "e.yaml", "arena: fps\n"+c.text), c.set...)
		if len(e.Moods.Pushes) != c.pushes || len(e.Warnings()) > 0 {
			t.Errorf("%s %v: got %v and %v", c.text, c.set, e.Moods.Pushes, e.Warnings())
		}
	}
	for _, key := range []string{"moods", "moods.enabled"} {
		swept := labtest.Load(t, "fps", "sweep."+key+"=false,true", "moods.fade=7")
		for choice := range 2 {
			e, err := swept.At(choice)
			if err != nil {
				t.Fatal(err)
			}
			if enabled, fade, _ := e.MoodSettings(); enabled != (choice == 1) || fade != 7 || len(swept.Warnings())+len(e.Warnings()) > 0 {
				t.Errorf("%s, value %d: %v, %v, %v", key, choice, err, swept.Warnings(), e.Warnings())
			}
		}
	}
}

func TestMoodsThatCanDoNothingAreNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	labtest.WriteFile(t, dir, "calm.yaml", "idle")
	const on = "arena: fps\nmoods:\n enabled: true\n "
	for text, want := range map[string]string{
		on + "pushes: {afraid: {helth_falls: 1}}":                                `e.yaml:4:20: unknown cause "helth_falls"; did you mean "health_falls"?`,
		on + "pushes: {afraid: {health: 1}}":                                     "write health_rises or health_falls",
		on + "pushes: {afriad: {hit: 1}}":                                        `e.yaml:4:11: unknown emotion "afriad"`,
		on + "reactivity: high":                                                  "must be evolve, or a number from 0 to 10",
		on + "reactivity: evolve\n pushes: {reactivity: {hit: 1}}":               "cannot be pushed itself",
		on + "reactivity: evolve\npin: {reactivity: 0}":                          "reactivity is 0",
		on + "pushes: {}":                                                        "moods.pushes is empty",
		on + "pushes: {afraid: {hit: 0}}":                                        "e.yaml:4:20: the push of hit on afraid does nothing: its amount is 0",
		on + "pushes: {afraid: {death: 1}}":                                      "no decision follows",
		on + "pushes: {afraid: {hit: 1}}\npin: {afraid: 1}":                      "already rests at that end",
		on + "pushes: {afraid: {hit: 1}}\nemotions: [bold]":                      "so it stays 0",
		on + "pushes: {afraid: {hit: 1}}\nclasses: {soldier: {tree: calm.yaml}}": "no tree reads that emotion",
		"arena: fps\nmoods: {fade: 2}":                                           "e.yaml:2:9: moods are off",
		"arena: fps\nsweep: {moods.fade: [1, 2]}":                                "moods are off",
		"arena: fps\nmoods: {reactivity: evolve}":                                "reactivity only drifts",
		"arena: town\nmoods: true\nclasses: {villager: {mind: utility}}":         "the class villager has none",
	} {
		var said string
		if e, err := labtest.TryLoad(labtest.WriteFile(t, dir, "e.yaml", text), config.Loader{}); err != nil {
			said = err.Error()
		} else {
			said = strings.Join(e.Warnings(), "\n")
		}
		if !strings.Contains(said, want) {
			t.Errorf("%s\ngot %q, want %q", text, said, want)
		}
	}
}
