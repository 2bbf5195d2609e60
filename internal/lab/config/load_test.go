package config_test

import (
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func loadText(t *testing.T, text string, set ...string) (*config.Experiment, error) {
	t.Helper()
	return labtest.TryLoad(labtest.WriteFile(t, t.TempDir(), "e.yaml", "arena: fps\n"+text), config.Loader{Set: set})
}

func TestPresetsLoadWithoutWarnings(t *testing.T) {
	for _, arena := range experiments.Arenas() {
		if e := labtest.Load(t, arena.Spec.Name); len(e.Warnings()) > 0 || e.Breeding != genome.DefaultBreeding() {
			t.Errorf("%s: %q, %+v", arena.Spec.Name, e.Warnings(), e.Breeding)
		}
	}
}

func TestBadExperiments(t *testing.T) {
	for text, want := range map[string]string{
		"populaton: 5":                                  `e.yaml:2:1: unknown key "populaton"; did you mean "population"?`,
		"population: 1":                                 "e.yaml:2:13: population must be a whole number from 2 to 100000",
		"population: 1000000000":                        "population must be a whole number from 2 to 100000",
		"seed: -1":                                      "seed must be a whole number from 0",
		"format: 2":                                     "from a newer genie",
		"player: 0.5":                                   "player must be key: value pairs",
		"player: {style: snipper}":                      `did you mean "sniper"?`,
		"player:\n  skill: 0,5":                         "write decimals with a point",
		"evolution: {elites: 80}":                       "elites must be a whole number from 0 to 79",
		"evolution: {selection: best}":                  "choose from truncation, tournament, rank, roulette, random",
		"evolution: {islands: 20, elites: 4}":           "e.yaml:2:13: 4 genomes that breed together can keep 0 to 3 elites",
		"start: {file: gone.json}":                      "e.yaml:2:15: cannot read",
		"emotions: []":                                  "e.yaml:2:1: a set needs 1 to 64 emotions",
		"emotions: [bold, Bold]":                        `e.yaml:2:18: emotion "Bold" is listed twice`,
		"emotions: [afriad, bold]":                      `e.yaml:2:12: no tree reads the emotion "afriad"; did you mean "afraid"?`,
		"emotions: [health]":                            `e.yaml:2:1: "health" is the name of two senses or emotions`,
		"emotions: [fitness]":                           "has a column of that name",
		"pin: {yieldin: 0}":                             `e.yaml:2:7: unknown emotion "yieldin"`,
		"rules: {wave_size: 2.5}":                       "wave_size must be a whole number",
		"rules: {weapons: {rifle: {damge: 1}}}":         `e.yaml:2:27: in weapons.rifle, unknown rule "damge"; did you mean "damage"?`,
		"rules: {weapons: 3}":                           "weapons must be key: value pairs",
		"rules:\n  noise.shout: 1\n  noise: {shout: 2}": "e.yaml:4:11: repeated rule noise.shout",
		"classes: {solder: {}}":                         `did you mean "soldier"?`,
		"classes: {a: {like: b}, b: {like: a}}":         "is like itself",
		"classes: {soldier: {count: 0}}":                "no class is left",
		"classes: {soldier: {rules: {wave_size: 2}}}":   "not this class's to change",
		"classes: {brute: {like: soldier, count: 5}}":   "e.yaml:2:1: the counts of the other classes leave no place for soldier",
		"classes: {soldier: {tree: gone.yaml}}":         "e.yaml:2:27: cannot read",
		"map: []":                                       "e.yaml:2:1: this arena needs a level",
		"scoring: {bar: [kil_player]}":                  `e.yaml:2:17: unknown event "kil_player"`,
		"scoring: {per_second: .inf}":                   "per_second must be a number",
		"scoring: {bands: [{under: 3}]}":                "a band has points",
		"scoring: {bands: [{points: 1}, {points: 2}]}":  "from shortest to longest",
		"scoring: delegate":                             "a Go delegate scored this experiment",
	} {
		if _, err := loadText(t, text); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"emotions: [afraid, angry, bold, tactical, yielding, greedy]": `e.yaml:2:53: no tree reads the emotion "greedy"`,
		"emotions: [afraid, bold, tactical]":                          "a tree reads angry, yielding, which this list leaves out",
		"evolution: {mutation_sd: 0.2}":                               "mutation_sd does nothing without mutation: gaussian",
		"scoring: {}":                                                 "the scoring gives no points",
		"evolution: {selection: random, elites: 1}":                   "no longer a control",
	} {
		if e, err := loadText(t, text); err != nil || len(e.Warnings()) != 1 || !strings.Contains(e.Warnings()[0], want) {
			t.Errorf("%s: %v, %+v", text, err, e)
		}
	}
}

func TestAScoringTableReplacesThePresetsButSetChangesOneTerm(t *testing.T) {
	e, err := loadText(t, "scoring: {events: {Hit: 1}, bands: [{under: 3, points: -2}, {up_to: 3, points: 0}, {points: 1}]}", "scoring.bar=kill_player, death")
	want := fitness.Table{
		Events: []fitness.Term{{Event: "hit", Points: 1}}, Bar: []string{"kill_player", "death"},
		Bands: []fitness.Band{{Limit: 3, Points: -2}, {Limit: 3, Inclusive: true}, {Limit: math.Inf(1), Points: 1}},
	}
	if err != nil || !reflect.DeepEqual(e.Scoring, want) {
		t.Errorf("got %+v, %v", e, err)
	}
	if got := labtest.Load(t, "fps", "scoring.per_second=7").Scoring; got.PerSecond != 7 || !slices.Equal(got.Events, labtest.Load(t, "fps").Scoring.Events) {
		t.Errorf("got %+v", got)
	}
}

func TestRulesLayerFromTheExperimentToTheClass(t *testing.T) {
	e, err := loadText(t, `
rules: {noise.shout: 1, Wave-Size: 6}
classes:
  boss: {like: brute, count: 1, rules: {speed: 2}}
  brute: {like: soldier, count: 0, rules: {health: 200, speed: 1}}
`, "rules.noise.shout=2")
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(e.Rules, map[string]float64{"noise.shout": 2, "wave_size": 6}) ||
		!reflect.DeepEqual(e.Classes[1].Rules, map[string]float64{"health": 200, "speed": 2}) ||
		!slices.Equal(e.ClassNames(), []string{"soldier", "boss"}) || len(e.Slots()[1]) != 3 {
		t.Errorf("rules %v, classes %v, boss %+v", e.Rules, e.ClassNames(), e.Classes[1].Class)
	}
}

func TestASavedExperimentRepeatsItsRun(t *testing.T) {
	source := filepath.Join(t.TempDir(), "é and spaces")
	labtest.WriteFile(t, source, "a/summary.json", `{"if": "null > health", "then": "flee", "else": "attack"}`)
	labtest.WriteFile(t, source, "a/x, y.map", "type octile\nheight 2\nwidth 9\nmap\n.........\n.........\n")
	labtest.WriteFile(t, source, "b/x, y.map", "genie level 1\nmap\n......\n..o...\n......\n")
	file := labtest.WriteFile(t, source, "e.yaml", `
arena: FPS
emotions: [afraid, "null", Tactical]
pin: {tactical: 1}
map: [{file: ["a/x, y.map"], seed: 3}, 'b\x, y.map']
rules: {weapons: {rifle: {damage: 0.1}}}
classes:
  '=<b>"ö", #1': {like: soldier, count: 2, tree: a/summary.json, rules: {health: 50}}
  spare: {like: soldier, count: 0}
scoring: {events: {hit: 0.1, damage: -1e-7}, bands: [{up_to: 2, points: 1}, {points: 0}], bar: surrender}
evolution: {selection: tournament, elites: 1}
`)
	first, _ := labtest.Evolve(t, labtest.LoadSmall(t, file), 0)
	second, _ := labtest.Evolve(t, labtest.Load(t, first), 0)
	labtest.SameResults(t, first, second)
	if got := labtest.ReadRows(t, first, store.GenerationsFile)[1]["class"]; got != `'=<b>"ö", #1` {
		t.Errorf("the class is written as %s", got)
	}
	cast, err := labtest.Load(t, first).ReadCast(first)
	if err != nil {
		t.Fatal(err)
	}
	if f := labtest.Play(t, labtest.Load(t, first), measure.PlayOptions{Cast: cast}); f.Metrics[`=<b>"ö", #1.tactical_mean`] != 1 {
		t.Errorf("its population reads back as %v", f.Metrics)
	}
}

func TestSaveOverwritesNothing(t *testing.T) {
	dir := t.TempDir()
	labtest.WriteFile(t, dir, "soldier.yaml", "mine")
	err := labtest.Load(t, "fps").Save(dir)
	if files, _ := filepath.Glob(filepath.Join(dir, "*")); !errors.Is(err, input.ErrBad) || len(files) != 1 || string(testenv.Read(t, files[0])) != "mine" {
		t.Errorf("got %v, and the files %v", err, files)
	}
}

func TestHashesNameTheInputThatChanged(t *testing.T) {
	base := labtest.Load(t, "fps").NewSummary(store.Run).Inputs
	for set, want := range map[string]string{
		"seed=9": "", "rules.wave_size=5": "", "rules.health=99": "rules", "player.skill=1": "player", "scoring.per_second=9": "scoring",
		"pin.bold=0": "emotions", "evolution.elites=1": "evolution", "map.seed=1": "map", "classes.soldier.rules.health=1": "classes",
		"classes.soldier.tree=" + labtest.WriteFile(t, t.TempDir(), "t.yaml", "idle"): "tree.soldier",
	} {
		var changed []string
		for name, digest := range labtest.Load(t, "fps", set).NewSummary(store.Run).Inputs {
			if digest != base[name] && !strings.HasSuffix(name, config.FirstRulesSuffix) {
				changed = append(changed, name)
			}
		}
		if strings.Join(changed, " ") != want {
			t.Errorf("%s changed %v, want %q", set, changed, want)
		}
	}
}

func TestAClassNamesItsOwnRulesInShort(t *testing.T) {
	e := labtest.Load(t, "rpg", "classes.brute={like: melee, count: 1, rules: {health: 200, attack: {damage: 3}, tactics.sight: 4}}")
	want := map[string]float64{"melee.health": 200, "melee.attack.damage": 3, "tactics.sight": 4}
	if brute := e.Classes[4]; !reflect.DeepEqual(brute.Rules, want) || len(e.Slots()[4]) != 6 {
		t.Errorf("got %+v", brute.Class)
	}
	dir := t.TempDir()
	if err := e.Save(dir); err != nil || !reflect.DeepEqual(labtest.Load(t, dir).Classes[4].Rules, want) {
		t.Errorf("the rules were not saved: %v", err)
	}
	for set, want := range map[string]string{
		"classes.melee.rules.helth=1":       `in melee, unknown rule "helth"; did you mean "health"?`,
		"classes.melee.rules.mage.health=1": "mage.health is not this class's to change",
	} {
		if _, err := labtest.TryLoad("rpg", config.Loader{Set: []string{set}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", set, err)
		}
	}
}

func TestBadPopulations(t *testing.T) {
	e := labtest.LoadGauge(t, labtest.AsItIs)
	for text, want := range map[string]string{
		`{"format": 2}`:                                                  "from a newer genie",
		`{"arena": "fps"}`:                                               `for the arena "fps"`,
		`{"replicates": []}`:                                             `no "replicates"`,
		`{"replicates": [{}]}`:                                           "no genomes here for the class npc",
		`{"replicates": [{"classes": {"orc": []}}]}`:                     `unknown class "orc"`,
		`{"replicates": [{"classes": {"npc": [{}]}}]}`:                   "no value for keen",
		`{"replicates": [{"classes": {"npc": [{"kean": 1}]}}]}`:          `did you mean "keen"?`,
		"{\"replicates\": [{\"classes\":\n{\"npc\": [{\"keen\": 2}]}}]}": "p.json:2:19: keen must be a number from 0 to 1",
	} {
		_, err := e.ReadCast(labtest.WriteFile(t, t.TempDir(), "p.json", text))
		if !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestAShownLayoutIsAPlayableLevel(t *testing.T) {
	open := "genie level 1\nmap\n" + strings.Repeat(strings.Repeat(".", 40)+"\n", 40)
	labtest.EachArena(t, func(t *testing.T, name string) {
		seeded := labtest.Load(t, name, "map.file="+labtest.WriteFile(t, t.TempDir(), "open.level", open))
		layout, err := seeded.Layout(0)
		if err != nil || len(seeded.Warnings()) != 1 {
			t.Fatal(err, seeded.Warnings())
		}
		if marked := labtest.Load(t, name, "map.file="+labtest.WriteFile(t, t.TempDir(), "marked.level", string(layout))); len(marked.Warnings()) > 0 {
			t.Errorf("%q in\n%s", marked.Warnings(), layout)
		}
	})
}
