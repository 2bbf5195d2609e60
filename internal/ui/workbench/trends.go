package workbench

import (
	"encoding/csv"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/output"
)

// A trend is one chart of a job that is under way.
type trend struct {
	Title  string  `json:"title"`
	Across string  `json:"across"`
	End    float64 `json:"end"` // of the axis across
	Lines  []line  `json:"lines"`
}

type line struct {
	Name   string       `json:"name"`
	Points [][2]float64 `json:"points"`
}

// tuneTrends charts a tune: the win rate of each cast tried, against the target.
func tuneTrends(tries [][2]float64, target, episodes float64) []trend {
	return []trend{{
		Title: "Player's win rate, as casts are tried", Across: "episodes", End: episodes,
		Lines: []line{{"target", [][2]float64{{0, target}, {episodes, target}}}, {"casts tried", tries}},
	}}
}

// maxPoints bounds what the page fetches several times a second.
const maxPoints = 300

// A trendReader follows a run's generations.csv as it grows. It shows the replicate under way.
type trendReader struct {
	path      string
	plan      result.Plan
	hasPlayer bool
	offset    int64
	header    []string
	rows      [][]string
}

// readNewRows reads the rows added since the last call, and returns the trends so far. Unreadable rows are left out.
func (t *trendReader) readNewRows() []trend {
	file, err := os.Open(t.path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	table := csv.NewReader(io.NewSectionReader(file, t.offset, 1<<62))
	rows, _ := table.ReadAll()
	t.offset += table.InputOffset()
	for _, row := range rows {
		if t.header == nil {
			t.header = row
			continue
		}
		generation, _ := strconv.Atoi(t.cell(row, "generation"))
		if len(t.rows) > 0 && t.cell(row, "replicate") != t.cell(t.rows[0], "replicate") {
			t.rows = nil
		}
		if generation%(1+t.plan.Generations/maxPoints) == 0 {
			t.rows = append(t.rows, row)
		}
	}
	return t.trends()
}

func (t *trendReader) cell(row []string, column string) string {
	if i := slices.Index(t.header, column); i >= 0 {
		return row[i]
	}
	return ""
}

func (t *trendReader) trends() []trend {
	chart := func(title string, lines ...line) trend {
		return trend{Title: title, Across: "generation", End: float64(t.plan.Generations), Lines: lines}
	}
	var trends []trend
	if t.hasPlayer {
		trends = []trend{chart("Player's win rate, in selection", t.line("win rate", t.plan.Classes[0], "player_win_rate"))}
	}
	for _, class := range t.plan.Classes {
		emotions := chart(class + ": mean emotions, and variety")
		for _, emotion := range t.plan.Emotions {
			emotions.Lines = append(emotions.Lines, t.line(emotion, class, emotion+"_mean"))
		}
		emotions.Lines = append(emotions.Lines, t.line("variety", class, "variety"))
		trends = append(trends, emotions)
	}
	return trends
}

func (t *trendReader) line(name, class, column string) line {
	l := line{Name: name, Points: [][2]float64{}}
	for _, row := range t.rows {
		generation, _ := strconv.ParseFloat(t.cell(row, "generation"), 64)
		if value, err := strconv.ParseFloat(t.cell(row, column), 64); err == nil && output.CellText(t.cell(row, "class")) == class {
			l.Points = append(l.Points, [2]float64{generation, value})
		}
	}
	return l
}
