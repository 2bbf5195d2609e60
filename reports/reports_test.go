package reports

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

func runFolder(t *testing.T, set ...string) string {
	t.Helper()
	set = append([]string{"population=8", "generations=3", "episodes=1", "evaluate.episodes=10"}, set...)
	dir, _ := labtest.Evolve(t, labtest.Load(t, "fps", set...), 0)
	return dir
}

// svgText returns an SVG's words, and fails unless it is well-formed.
func svgText(t *testing.T, path ...string) (words []string) {
	t.Helper()
	decoder := xml.NewDecoder(bytes.NewReader(testenv.Read(t, path...)))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return words
		} else if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if text, ok := token.(xml.CharData); ok {
			words = append(words, string(text))
		}
	}
}

func hasColour(picture image.Image, want color.NRGBA) bool {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.NRGBAModel.Convert(picture.At(x, y)) == want {
				return true
			}
		}
	}
	return false
}

func TestEveryKindOfRunIsPlotted(t *testing.T) {
	for name, set := range map[string][]string{
		"replicates":       {"replicates=3"},
		"zero generations": {"generations=0"},
		"one emotion":      {"emotions=afraid", "pin.afraid=1", "scoring={}"},
		"negative scores":  {"scoring={per_second: -1000000}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := runFolder(t, set...)
			paths, err := Plot(dir)
			if err != nil || len(paths) != 21 {
				t.Fatal(paths, err)
			}
			for formats := range slices.Chunk(paths, 3) {
				if !slices.Contains(svgText(t, formats[1]), "generation") || bytes.Contains(testenv.Read(t, formats[1]), []byte("NaN")) {
					t.Errorf("%s has no axis label, or a point that is no number", formats[1])
				}
			}
			picture, err := png.Decode(bytes.NewReader(testenv.Read(t, dir, "emotions.png")))
			if err != nil || !hasColour(picture, figure.Blue) {
				t.Errorf("emotions.png does not show afraid: %v", err)
			}
		})
	}
}

func TestClassNamesStayText(t *testing.T) {
	const name = `=<script>&"Ж"`
	dir := runFolder(t, "classes={'"+name+"': {like: soldier}}")
	if _, err := Plot(dir); err != nil {
		t.Fatal(err)
	}
	if words := svgText(t, dir, "emotions.svg"); !slices.Contains(words, name+": bold") {
		t.Errorf("the class is not among %q", words)
	}
}

func TestALongRunIsDrawnAtEvenStepsAndAtItsEnd(t *testing.T) {
	table, path := "generation,class,fitness_mean,fitness_best,player_win_rate,timeout_rate,npc_lifespan,variety,episodes\n", filepath.Join(t.TempDir(), "generations.csv")
	for generation := range 1202 {
		table += fmt.Sprintf("%d,a,%[1]d,,,,,,9\n", generation)
	}
	long := &trends{Plan: result.Plan{Generations: 1201, Classes: []string{"a"}}, curves: map[key]curve{}}
	if err := errors.Join(os.WriteFile(path, []byte(table), 0o666), long.readGenerations(path)); err != nil {
		t.Fatal(err)
	}
	drawn := long.curves[key{"a", "fitness_mean"}].withInterval()
	if last := drawn[len(drawn)-1]; len(drawn) > maxPoints || drawn[7].X != 21 || drawn[7].Value != 21 || last.X != 1201 || last.Value != 1201 {
		t.Errorf("%d points, with %v and %v", len(drawn), drawn[7], last)
	}
}

func TestTrendsSumTheReplicates(t *testing.T) {
	trends, err := readTrends(runFolder(t, "replicates=3", "pin={bold: 1, angry: 0.26}"))
	if err != nil {
		t.Fatal(err)
	}
	if last := trends.curves[key{"soldier", "angry_mean"}][3]; last.N != 3 || last.Mean != 0.26 {
		t.Errorf("the last mean is %+v", last)
	}
	if bold, angry := trends.histograms[key{"soldier", "bold"}][3], trends.histograms[key{"soldier", "angry"}][0]; bold[19] != 24 || angry[5] != 24 {
		t.Errorf("24 genomes fell in the bins %v and %v", bold, angry)
	}
}

func TestADamagedTableIsNamed(t *testing.T) {
	dir := runFolder(t)
	table := string(testenv.Read(t, dir, "generations.csv"))
	labtest.WriteFile(t, dir, "generations.csv", strings.Replace(table, "0,1,soldier,", "0,1,soldier,x", 1))
	if _, err := Plot(dir); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), "generations.csv:3: fitness_mean must be a number") {
		t.Errorf("got %v", err)
	}
}

func TestBandsHaveWidthAndStayPossible(t *testing.T) {
	const table = "generation,class,fitness_mean,fitness_best,player_win_rate,timeout_rate,npc_lifespan,variety,episodes\n" +
		"0,a,1,1,1,0,1,0.1,30\n0,a,9,9,1,0,9,0.9,30\n"
	run := &trends{Plan: result.Plan{Classes: []string{"a"}}, curves: map[key]curve{}}
	if err := run.readGenerations(labtest.WriteFile(t, t.TempDir(), "generations.csv", table)); err != nil {
		t.Fatal(err)
	}
	for column, want := range map[string][2]float64{"player_win_rate": {0.94, 1}, "variety": {0, 1}, "npc_lifespan": {0, 55.825}, "fitness_mean": {-45.825, 55.825}} {
		if got := run.curves[key{"a", column}].withInterval()[0]; !testenv.Near(got.Low, want[0], 0.001) || !testenv.Near(got.High, want[1], 0.001) {
			t.Errorf("%s has the band %+v, want %v", column, got, want)
		}
	}
}

func TestALineTakesOverWhenOnlyTheBestBreeds(t *testing.T) {
	trends, err := readTrends(runFolder(t, "evolution.parent_share=0.1", "replicates=2"))
	if err != nil {
		t.Fatal(err)
	}
	l := trends.lineages["soldier"]
	if len(l.sizes) != 4 || len(l.sizes[0]) != 8 || l.founders != 8 || l.sizes[3][l.largest(1)[0]] != 8 {
		t.Errorf("got %+v", l.sizes)
	}
}

func TestARunWithNoRecordOfBehaviourStillGetsItsPage(t *testing.T) {
	dir := runFolder(t)
	summary, err := store.ReadSummary(dir)
	if err := errors.Join(err, os.Remove(filepath.Join(dir, "behaviour.json"))); err != nil {
		t.Fatal(err)
	}
	summary.Inputs["scoring"] = "delegate"
	if err := writePage(dir, summary, nil); err != nil {
		t.Fatal(err)
	}
	text := string(testenv.Read(t, dir, "report.html"))
	if !strings.Contains(text, "has no behaviour.json") || !strings.Contains(text, Story(summary)[0]) || strings.Contains(text, "genie run") {
		t.Error(text)
	}
}

func TestAGoalIsDrawnAsABand(t *testing.T) {
	dir := runFolder(t, "goal={win_rate: 0.6, episodes: 5}", "generations=1")
	if _, err := Plot(dir); err != nil {
		t.Fatal(err)
	}
	for name, hasBand := range map[string]bool{"goal": true, "win_rate": true, "variety": true, "fitness": false} {
		picture, err := png.Decode(bytes.NewReader(testenv.Read(t, dir, name+".png")))
		if err != nil || hasColour(picture, goalColour) != hasBand {
			t.Errorf("%s.png should have a band: %v; %v", name, hasBand, err)
		}
	}
}
