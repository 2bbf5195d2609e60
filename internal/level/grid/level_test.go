package grid

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func boardOf(t testing.TB, rows ...string) *Board {
	t.Helper()
	level, err := Parse("test.level", []byte("genie level 1\nA = a\nB = b\nmap\n"+strings.Join(rows, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return NewBoard(level)
}

func marked(b *Board) (first, second Cell) {
	return b.CellAt(b.Level.Marked("a")[0].Point), b.CellAt(b.Level.Marked("b")[0].Point)
}

func TestOwnFormat(t *testing.T) {
	level, err := Parse("f", []byte("\ufeffGenie Level 1\r\n// a note\r\né = Goal-1 // the first\r\n\r\nMAP\r\n#.o \r\n~=é\r\n\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	want := Marker{Name: "goal_1", Symbol: 'é', Point: Point{2, 1}, Place: input.Place{File: "f", Line: 7, Column: 3}}
	if !slices.Equal(level.Rows(), []string{"#.o", "~=é"}) || level.Blocked() != 3 || !slices.Equal(level.Markers, []Marker{want}) {
		t.Errorf("got %+v", level)
	}
}

func TestListedMarkersKeepTheirOrderAndMayShareACell(t *testing.T) {
	const text = "genie level 1\nP = player\npost at 2,0\npost at 0,0\nlamp at 0,0\n\nmap\n=P.\n"
	level, err := Parse("f", []byte(strings.Replace(text, "post at 2,0", "Post AT 2, 0 from line 70", 1)))
	if err != nil {
		t.Fatal(err)
	}
	want := Marker{Name: "post", Symbol: 'p', Point: Point{2, 0}, Place: input.Place{File: "f", Line: 70}, Listed: true}
	if string(level.Text()) != text || level.Markers[0] != want || level.Rows()[0] != "LPp" {
		t.Errorf("got %+v\n%s", level, level.Text())
	}
}

func TestMovingAILetters(t *testing.T) {
	level, err := Parse("f", []byte("type octile\nheight 1\nwidth 7\nmap\n.GS@OTW\n"))
	if err != nil || level.Rows()[0] != "...###~" {
		t.Errorf("got %+v, %v", level, err)
	}
}

var badLevels = map[string]string{
	"":                                          "the level is empty",
	"###\n":                                     `f:1: a level starts with "genie level 1"`,
	"genie level 2\nmap\n.":                     "f:1: format 2 is from a newer genie",
	"genie level 1\n...\n":                      "f:2: expected a marker",
	"genie level 1\no = goal\nmap\n.":           "f:2: 'o' is terrain",
	"genie level 1\nP = a\nP = b\nmap\n.":       "f:3: 'P' already stands for a",
	"genie level 1\na at 1,0\nmap\n.#":          "f:2: nobody can stand at 1,0, where a is",
	"genie level 1\nmap\n":                      "no rows",
	"genie level 1\nmap\n...\n..\n":             "f:4: this row has 2 cells, but the first has 3",
	"genie level 1\nmap\n...\n.X.\n":            "f:4:2: 'X' is neither terrain",
	"type octile\nheight 2\nwidth 1\nmap\n.":    "the map ends after 1 rows",
	"type octile\nheight 1\nwidth 1\nmap\n.\n.": "f:6: the map has more rows",
	"type octile\nheight 1\nwidth 2\nmap\n.?":   "f:5:2: '?' is not Moving AI terrain",
	"type octile\nheight 9999999\nwidth 1\nmap": "f:2: the height must be a whole number from 1 to 1024",
}

func TestBadLevels(t *testing.T) {
	for text, want := range badLevels {
		if _, err := Parse("f", []byte(text)); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestBadScenarios(t *testing.T) {
	b := boardOf(t, ".#.")
	for row, want := range map[string]string{
		"0 m 3 1 0 0":         "s:2: a row needs 9 fields",
		"0 m 4 1 0 0 0 0 0":   "s:2: this row is for a 4×1 map",
		"0 m 3 1 0 0 1 0 1":   "s:2: nobody can stand at (1,0)",
		"0 m 3 1 0 0 2 0 2":   "s:2: no path",
		"0 m 3 1 0 0 0 0 NaN": `s:2: "NaN" is not a length`,
	} {
		if _, err := b.ParseScenario("s", []byte("version 1\n"+row)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", row, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	const scenario = "version 1\n0\tm.map\t4\t2\t0\t0\t3\t1\t4\n"
	for text := range badLevels {
		f.Add(text, scenario)
	}
	f.Add("type octile\nheight 2\nwidth 4\nmap\n..T.\n.GS.\n", scenario)
	f.Add("genie level 1\nP = player // a note\npost at 3,1 from line 7\nmap\nP.o~\n=...\n", scenario)
	f.Add(string(testenv.Read(f, "../../../arenas/stealth/preset/museum.level")), scenario)
	f.Fuzz(func(t *testing.T, text, scenario string) {
		level, err := Parse("f.map", []byte(text))
		if testenv.Refused(t, err, "f.map") {
			return
		}
		board := NewBoard(level)
		if board.Cells()+level.Blocked() != level.Width*level.Height {
			t.Errorf("cells were lost in %+v", level)
		}
		if saved, err := Parse("f.map", level.Text()); err != nil || !slices.Equal(saved.Text(), level.Text()) {
			t.Errorf("%v in\n%s", err, level.Text())
		}
		trips, err := board.ParseScenario("f.scen", []byte(scenario))
		if testenv.Refused(t, err, "f.scen") {
			return
		}
		lengths, _ := board.Lengths(t.Context(), trips, 1)
		for i, trip := range trips {
			if (lengths[i] > 0) != (trip.From != trip.To) {
				t.Errorf("the trip %+v is %v long", trip, lengths[i])
			}
		}
	})
}
