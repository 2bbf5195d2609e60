package experiments

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/backstage"
)

var lastEvents = func() map[string][]string {
	byArena := map[string][]string{}
	for _, arena := range Arenas() {
		for _, event := range arena.Spec.Events {
			if event.Final {
				byArena[arena.Spec.Name] = append(byArena[arena.Spec.Name], event.Name)
			}
		}
	}
	return byArena
}()

func TestMoodsChangePlayOnlyWhenOn(t *testing.T) {
	t.Parallel()
	for name := range lastEvents {
		figures := func(set ...string) Figures {
			return play(t, load(t, name, set...), PlayOptions{Episodes: 3, SkipVariety: true})
		}
		off := figures()
		if name == "stealth" && !reflect.DeepEqual(figures("moods=true", "moods.reactivity=0"), off) {
			t.Errorf("%s: moods that do not react change play", name)
		}
		if reflect.DeepEqual(figures("moods=true"), off) {
			t.Errorf("%s: moods change nothing", name)
		}
		on := load(t, name, "moods=true")
		for _, push := range on.moods.pushes {
			if why := (&reader{Experiment: on}).whyIdle(push); why != "" {
				t.Errorf("%s: %s: %s", name, push.causeName, why)
			}
		}
	}
}

func TestMoodsEnterTheHashesOnlyWhenOn(t *testing.T) {
	t.Parallel()
	off, on := load(t, "fps").hashInputs(kindRun), load(t, "fps", "moods=true").hashInputs(kindRun)
	if _, has := off["moods"]; has || !maps.Equal(off, load(t, "fps", "moods.fade=9").hashInputs(kindRun)) {
		t.Errorf("got %v", off)
	}
	if on["moods"] == load(t, "fps", "moods=true", "moods.pushes.bold.hit=1").hashInputs(kindRun)["moods"] {
		t.Error("a push is not hashed")
	}
}

func TestMoodsDoNotAllocate(t *testing.T) {
	next := player(t, load(t, "fps", "moods=true", "moods.reactivity=evolve"))
	for range 50 { // buffers grow to their size
		next()
	}
	if allocations := testing.AllocsPerRun(20, func() { next() }); allocations > 0 {
		t.Errorf("%v allocations in an episode", allocations)
	}
}

func TestARunWithMoodsRepeatsAndResumes(t *testing.T) {
	t.Parallel()
	set := []string{"moods=true", "moods.reactivity=evolve", "bounds.reactivity=[0.6, 0.9]", "moods.pushes={keen: {level_rises: -0.5}}"}
	whole, _ := evolve(t, loadGauge(t, asItIs, set...), 1)
	saved := func(set ...string) *Experiment {
		return loadWith(t, whole, LoadOptions{Arenas: gauge(asItIs), Set: set})
	}
	resumed, _ := evolve(t, saved("generations=1"), 3)
	resume(t, saved(), resumed)
	sameResults(t, whole, resumed)
	for _, genome := range readRows(t, whole, individualsFile) {
		if gene := genome.number(reactivityGene); gene < 0.6 || gene > 0.9 {
			t.Fatalf("reactivity is %v", gene)
		}
	}
	if _, err := saved("moods.fade=1").Run(t.Context(), resumed, RunOptions{Resume: true}); err == nil || !strings.Contains(err.Error(), "moods.fade was 5") {
		t.Errorf("got %v", err)
	}
	if genes := saved("moods.reactivity=1", "bounds={}").Plan().Emotions; slices.Contains(genes, reactivityGene) {
		t.Errorf("the gene outlives its key: %v", genes)
	}
}

func TestPushesReplaceThePresetsAndAnOverrideChangesOne(t *testing.T) {
	t.Parallel()
	dir, all := t.TempDir(), len(load(t, "fps").moods.pushes)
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
		e := load(t, writeFile(t, dir, "e.yaml", "arena: fps\n"+c.text), c.set...)
		if len(e.moods.felt.Pushes) != c.pushes || len(e.warnings) > 0 {
			t.Errorf("%s %v: got %v and %v", c.text, c.set, e.moods.felt.Pushes, e.warnings)
		}
	}
	for _, key := range []string{"moods", "moods.enabled"} {
		swept := load(t, "fps", "sweep."+key+"=false,true", "moods.fade=7")
		for choice := range 2 {
			e, err := swept.At(choice)
			if err != nil || e.moods.enabled != (choice == 1) || e.moods.fade != 7 || len(swept.warnings)+len(e.warnings) > 0 {
				t.Errorf("%s, value %d: %v, %v, %v", key, choice, err, swept.warnings, e.warnings)
			}
		}
	}
}

func TestMoodsThatCanDoNothingAreNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "calm.yaml", "idle")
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
		if e, err := Load(writeFile(t, dir, "e.yaml", text), LoadOptions{}); err != nil {
			said = err.Error()
		} else {
			said = strings.Join(e.Warnings(), "\n")
		}
		if !strings.Contains(said, want) {
			t.Errorf("%s\ngot %q, want %q", text, said, want)
		}
	}
}

func TestNoDecisionFollowsALastEvent(t *testing.T) {
	t.Parallel()
	for name, last := range lastEvents {
		e, seen := load(t, name), map[string]bool{}
		referee, err := backstage.Of(e).NewReferee(1)
		if err != nil {
			t.Fatal(err)
		}
		for episode := 0; len(seen) < len(last); episode++ {
			fixture, err := backstage.Of(e).PlayFixture(nil, nil, episode)
			if err != nil || episode == 100 {
				t.Fatalf("%s: saw only %v: %v", name, seen, err)
			}
			ended := map[int]string{}
			if _, err := referee.Follow(t.Context(), &fixture.Match, backstage.Witness{
				Notice: func(place int, notice arenas.Notice) {
					if event := e.arena.Spec.Events[notice.Event].Name; slices.Contains(last, event) {
						ended[place], seen[event] = event, true
					}
				},
				Decision: func(place int, _ *arenas.Situation, _ int, _ dtree.Explanation) {
					if ended[place] != "" {
						t.Errorf("%s: a decision follows %s", name, ended[place])
					}
				},
			}); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestMoodsInAnOutsideGameFollowItsSensesAndItsPace(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "orc.yaml", "{if: afraid > 0.4, then: flee, else: attack}")
	file := writeFile(t, dir, "e.yaml", `{arena: {command: game, spec: spec.json}, scoring: {per_second: 1}, classes: {orc: {tree: orc.yaml}},
		moods: {enabled: true, fade: 1, pushes: {afraid: {hit: 1, health_falls: 1}}}}`)
	for _, c := range []struct {
		pace    string
		step    float64 // of the time that the game sends
		actions []int
		warns   bool
	}{
		{`, "decisions_per_second": 1`, 0, []int{0, 1, 1, 0}, false},
		{`, "decisions_per_second": 1`, 2, []int{0, 1, 0, 0}, false},
		{"", 0, []int{0, 1, 1, 1}, true},
	} {
		writeFile(t, dir, "spec.json", `{"name": "duel", "classes": ["orc"], "emotions": ["afraid"], "senses": ["health"], "actions": ["attack", "flee"], "events": ["hit"]`+c.pace+"}")
		warned := false
		e := loadWith(t, file, LoadOptions{NoCommands: true, Warn: func(string) { warned = true }})
		if len(e.moods.felt.Pushes) != 1 || !strings.Contains(strings.Join(e.warnings, ""), "reports events only when an episode ends") {
			t.Fatalf("got %v and %v", e.moods.felt.Pushes, e.warnings)
		}
		mind, actions := e.newMind(e.classes[0], nil), []int{}
		mind.become([]float64{0}, 1, make([]int, 2))
		for i, health := range []float64{1, 0, 0, 0} {
			actions = append(actions, mind.Decide(&arenas.Situation{Time: c.step * float64(i), Senses: []float64{health}}).Action)
		}
		if !slices.Equal(actions, c.actions) || warned != c.warns {
			t.Errorf("%+v: got %v, warned %v", c, actions, warned)
		}
	}
}

func BenchmarkPlayWithMoods(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(lastEvents)) {
		b.Run(name, func(b *testing.B) { benchmarkPlay(b, load(b, name, "moods=true")) })
	}
}
