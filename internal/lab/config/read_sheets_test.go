package config_test

import (
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

var sheets = map[string]string{
	"points.csv":  "Scores;\r\nEvent;Points\r\nKill Player;-2\r\ndamage;0,5\r\nper second;0,25\r\n",
	"events.csv":  "event,points\ndamage,3\n",
	"rules.csv":   "rule,value\nwave_size,6\nweapons.rifle.damage,9\n",
	"brute.csv":   "rule,value\nhealth,200\nspeed,2\n",
	"unknown.csv": "event,points,rule,value\n\ndamge,1,weapons.rifle.damge,1\n",
	"twice.csv":   "event,points\ndamage,1\nDamage,2\n",
	"half.csv":    "rule;value\nwave_size;2,5\n",
	"book.xlsx":   "PK\x03\x04",
}

// loadWithSheets puts the experiment and its sheets in game/, and works from the folder above.
func loadWithSheets(t *testing.T, text string, set ...string) (*config.Experiment, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := labtest.Load(t, "fps").Save("game"); err != nil {
		t.Fatal(err)
	}
	for name, content := range sheets {
		labtest.WriteFile(t, "game", name, content)
	}
	return labtest.TryLoad(labtest.WriteFile(t, "game", "e.yaml", "arena: fps\n"+text), config.Loader{Set: set})
}

func sameSettings(t *testing.T, got *config.Experiment, wantText string) {
	t.Helper()
	want, err := loadText(t, wantText)
	if err != nil {
		t.Fatal(err)
	}
	if !maps.Equal(got.NewSummary(store.Run).Inputs, want.NewSummary(store.Run).Inputs) {
		t.Errorf("want %s\ngot %+v, %v", wantText, got.Scoring, got.Rules)
	}
}

func TestSheetsReadLikeYAML(t *testing.T) {
	const points = "scoring: {events: {damage: 0.5, kill_player: -2}, per_second: 0.25}"
	for _, c := range []struct{ text, set, want string }{
		{"scoring: points.csv", "", points},
		{"", "scoring=game/points.csv", points},
		{"scoring: gone.csv", "seed=1 scoring=game/points.csv", points},
		{"scoring: {per_second: 9}", "scoring.events=game/points.csv", points},
		{"scoring: events.csv", "", "scoring: {events: {damage: 3}}"},
		{"", "scoring.events=game/events.csv", "scoring: {events: {damage: 3}, per_second: 0.1}"},
		{"scoring: points.csv", "scoring.events.damage=1 scoring.per_second=2", "scoring: {events: {damage: 1, kill_player: -2}, per_second: 2}"},
		{"scoring: {events: points.csv}", "scoring.per_second=2", "scoring: {events: {damage: 0.5, kill_player: -2}, per_second: 2}"},
		{"scoring: {events: events.csv, bands: [{points: 1}], bar: [kill_player]}", "", "scoring: {events: {damage: 3}, bands: [{points: 1}], bar: [kill_player]}"},
		{"rules: rules.csv", "", "rules: {wave_size: 6, weapons.rifle.damage: 9}"},
		{"rules: rules.csv", "rules.weapons.rifle.damage=2", "rules: {wave_size: 6, weapons.rifle.damage: 2}"},
		{"", "rules=game/rules.csv rules.weapons.rifle.damage=2 rules.wave_size=4", "rules: {wave_size: 4, weapons.rifle.damage: 2}"},
		{"", "rules.wave_size=4 rules=game/rules.csv", "rules: {wave_size: 6, weapons.rifle.damage: 9}"},
		{"classes: {brute: {like: soldier, count: 1, rules: brute.csv}}", "classes.brute.rules.speed=3", "classes: {brute: {like: soldier, count: 1, rules: {health: 200, speed: 3}}}"},
	} {
		e, err := loadWithSheets(t, c.text, strings.Fields(c.set)...)
		if err != nil {
			t.Fatalf("%s with %s: %v", c.text, c.set, err)
		}
		saved := t.TempDir()
		if err := e.Save(saved); err != nil {
			t.Fatal(err)
		}
		sameSettings(t, e, c.want)
		sameSettings(t, labtest.Load(t, saved), c.want)
	}
}

func TestErrorsNameTheSheetsLine(t *testing.T) {
	for text, want := range map[string]string{
		"scoring: unknown.csv":                         `unknown.csv:3: unknown event "damge"; did you mean "damage"?`,
		"rules: unknown.csv":                           `unknown.csv:3: in weapons.rifle, unknown rule "damge"`,
		"scoring: twice.csv":                           `twice.csv:3: repeated event "Damage"; it is first given on line 2`,
		"rules: half.csv":                              "half.csv:2: wave_size must be a whole number",
		"rules: events.csv":                            "events.csv: found no header",
		"rules: book.xlsx":                             "book.xlsx: this is a workbook",
		"rules: gone.csv":                              "e.yaml:2:8: cannot read",
		"classes: {soldier: {rules: rules.csv}}":       "rules.csv:2: wave_size is not this class's to change",
		"scoring: {events: points.csv, per_second: 1}": "points.csv:5: per_second is also given at",
	} {
		if _, err := loadWithSheets(t, text); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestASweepOverSheetsIsSavedWithThem(t *testing.T) {
	e, err := loadWithSheets(t, "sweep: {rules.weapons.rifle.damage: [2], rules: [brute.csv, rules.csv], scoring.events: [events.csv, points.csv]}")
	if err != nil {
		t.Fatal(err)
	}
	saved := filepath.Join(t.TempDir(), "saved")
	if err := e.Save(saved); err != nil {
		t.Fatal(err)
	}
	for _, sweep := range []*config.Experiment{e, labtest.Load(t, saved)} {
		combination, err := sweep.At(0, 1, 1)
		if err != nil {
			t.Fatal(err)
		}
		sameSettings(t, combination, "rules: {wave_size: 6, weapons.rifle.damage: 2}\nscoring: {events: {damage: 0.5, kill_player: -2}, per_second: 0.25}")
	}
}

func TestAnOverrideInsideASweptSheetIsWarnedOf(t *testing.T) {
	e, err := loadWithSheets(t, "sweep: {scoring: [events.csv, points.csv]}", "scoring.events.damage=1")
	if err != nil || len(e.Warnings()) != 1 || !strings.Contains(e.Warnings()[0], "this key is swept") {
		t.Errorf("%v, %v", e, err)
	}
}
