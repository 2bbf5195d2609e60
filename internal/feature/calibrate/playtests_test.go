package calibrate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const header = "group,level,cast,wins,games\n"

// uniformCast is a population.json in which every gene has one value.
func uniformCast(e *config.Experiment, gene float64) string {
	var genes, classes []string
	for _, emotion := range e.Plan().Emotions {
		genes = append(genes, fmt.Sprintf("%q: %v", emotion, gene))
	}
	for _, class := range e.Plan().Classes {
		classes = append(classes, fmt.Sprintf("%q: [{%s}]", class, strings.Join(genes, ", ")))
	}
	return `{"replicates": [{"classes": {` + strings.Join(classes, ", ") + `}}]}`
}

// twoLevels makes a working folder with a game of two levels, and sheets/ with
// a cast and levels of its own. It returns a reader of sheets/p.csv.
func twoLevels(t *testing.T) func(rows string) (*Playtests, error) {
	t.Chdir(t.TempDir())
	preset := labtest.Load(t, "fps")
	harbour := string(preset.Levels[0].Data)
	labtest.WriteFile(t, "game", "harbour.level", harbour)
	labtest.WriteFile(t, "game", "dock.level", harbour+"\n")
	labtest.WriteFile(t, "sheets", "dock.level", harbour+"\n\n")
	labtest.WriteFile(t, "sheets", "copy.level", strings.ReplaceAll(harbour, "\n", "\r\n"))
	labtest.WriteFile(t, "sheets", "ladder/easy/population.json", uniformCast(preset, 0.9))
	labtest.WriteFile(t, "game", "experiment.yaml", "{arena: fps, map: [harbour.level, dock.level], player: {style: sniper}}")
	reload := func(override string) (*config.Experiment, error) {
		return labtest.TryLoad("game", config.Loader{Set: []string{override}})
	}
	e := testenv.Must(reload("seed=1"))
	return func(rows string) (*Playtests, error) {
		return ReadPlaytests(labtest.WriteFile(t, "sheets", "p.csv", header+rows), e, reload)
	}
}

func TestRowsOfOneGroupLevelAndCastAddUp(t *testing.T) {
	p := testenv.Must(twoLevels(t)(`New Players,,,1,10
new players,,Random,2,10
new players,harbour,ladder/easy,1,2
new players,HARBOUR.level,ladder\easy\population.json,1,2
new players,copy.level,ladder/easy/,1,2
new players,dock,,0,1
new players,./dock.level,,1,1
new players,../game/dock.level,,0,1
new players,harbour,,0,0
others,,,5,5
`))
	want := []group{
		{"New Players", []Row{
			{Line: 2, Cast: "random", Wins: 3, Games: 20},
			{Line: 4, Level: "harbour", Cast: "ladder/easy", Wins: 3, Games: 6, pairing: 1},
			{Line: 7, Level: "dock", Cast: "random", Games: 2, pairing: 2},
			{Line: 8, Level: "./dock.level", Cast: "random", Wins: 1, Games: 1, pairing: 3},
		}},
		{"others", []Row{{Line: 11, Cast: "random", Wins: 5, Games: 5}}},
	}
	if !reflect.DeepEqual(p.groups, want) || !slices.Equal(p.pairings[2].level.only, []int{1}) || p.pairings[3].level.experiment == p.experiment {
		t.Errorf("%+v", p.groups)
	}
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "p.csv:10: this row has no games") {
		t.Errorf("%q", p.Warnings)
	}
}

func TestBadPlaytests(t *testing.T) {
	read := twoLevels(t)
	var crowd strings.Builder
	for i := range maxGroups + 1 {
		fmt.Fprintf(&crowd, "%d,,,1,2\n", i)
	}
	for rows, want := range map[string]string{
		"":                     "p.csv: there are no games",
		",,,1,2":               "p.csv:2: group must be a name",
		"a,,,3,2":              "p.csv:2: 3 wins are more than the 2 games",
		"a,,,-1,2":             "p.csv:2: wins must be a whole number",
		"a,,,0.6,10":           "p.csv:2: wins must be a whole number",
		"a,,,60%,100":          "p.csv:2: wins must be a plain number",
		"a,,,1,2\nTotal,,,1,2": `p.csv:3: "Total" looks like a sum`,
		"a,harbuor,,1,2":       `p.csv:2: unknown level "harbuor"; did you mean "harbour"?`,
		"a,dock.level,,1,2":    "p.csv:2: the level \"dock.level\" could be the experiment's or",
		"a,,ladder/hard,1,2":   "p.csv:2: cannot find the cast",
		"a,,ladder,1,2":        "p.csv:2: cannot read",
		crowd.String():         "p.csv:1002: more groups than the limit",
	} {
		if _, err := read(rows); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestAnArenaWithoutAPlayerIsRefused(t *testing.T) {
	peaceful := experiments.Arenas()[0]
	peaceful.Spec.Styles, peaceful.Preset = nil, os.DirFS(filepath.Dir(labtest.WriteFile(t, t.TempDir(), "experiment.yaml", "classes: {soldier: {tree: t.yaml}}")))
	peaceful.Prepare = func(arenas.Setup) (arenas.Stage, error) { return arenas.Stage{Roster: []int{0}}, nil }
	tree := labtest.WriteFile(t, t.TempDir(), "t.yaml", "idle")
	e := labtest.LoadWith(t, "fps", config.Loader{Own: []arenas.Arena{peaceful}, Set: []string{"classes.soldier.tree=" + tree}})
	if _, err := ReadPlaytests("p.csv", e, nil); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), "has no player") {
		t.Error(err)
	}
}

func TestASavedReportIsTheSameAtAnyWorkerCountAndReadsBack(t *testing.T) {
	p := testenv.Must(twoLevels(t)("<a> & b,dock,,20,40\npros,dock,,900,900\n"))
	var report *Report
	for _, workers := range []int{1, 3} {
		report = testenv.Must(p.Fit(t.Context(), Options{Options: result.Options{Workers: workers}, Episodes: minEpisodes}))
		if err := store.Calibration.Write(fmt.Sprint(workers), report.Save); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(testenv.Read(t, "1", store.PlayersFile), testenv.Read(t, "3", store.PlayersFile)) {
		t.Error("the number of workers shows")
	}
	if !strings.Contains(string(testenv.Read(t, "1", "calibration.svg")), ">&lt;a&gt; &amp; b: skill") {
		t.Error("the figure does not hold the group's name as text")
	}
	want := []Player{
		{Name: "<a> & b", Arena: "fps", Skill: report.Players[0].Skill, Style: "sniper", Fits: true},
		{Name: "pros", Arena: "fps", Skill: 1, Style: "sniper"},
	}
	for _, path := range []string{"1", "1/players.json"} {
		if got, err := ReadPlayers(path); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", path, got, err)
		}
	}
}

func TestBadPlayersFiles(t *testing.T) {
	const player = `{"name": "a", "skill": 0.5, "style": "sniper", "fits": true}`
	list := func(players string) string { return `{"arena": "fps", "players": [` + players + `]}` }
	for text, want := range map[string]string{
		`{"format": 2}`:             "from a newer genie",
		list(""):                    `needs an "arena" and "players"`,
		list(`{"name": "a"}`):       `has no "skill"`,
		list(`{"skil": 1}`):         `did you mean "skill"?`,
		list(player + "," + player): "listed twice",
		list(strings.Replace(player, "0.5", "5", 1)): "skill must be a number from 0 to 1",
	} {
		if _, err := ReadPlayers(labtest.WriteFile(t, t.TempDir(), "players.json", text)); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
