package adapt

import (
	"os"
	"path/filepath"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const encountersFile = "encounters.csv"

// plotData is what the plots need besides the report and the encounters.
type plotData struct {
	Format   int                 `json:"format"`
	Classes  []string            `json:"classes"`
	Emotions []string            `json:"emotions"`
	WinRates map[string][]Window `json:"win_rates"` // by scenario
}

// Save writes the experiment, the ladder, the figures, the plots and report.html into a folder.
func (r *Report) Save(dir string) error {
	if err := r.experiment.Save(dir); err != nil {
		return err
	}
	if len(r.ladder.Rungs) > 0 {
		if err := output.Write(filepath.Join(dir, store.LadderFile), r.ladder.Save); err != nil {
			return err
		}
	}
	if err := output.WriteCSV(filepath.Join(dir, encountersFile), r.rows()); err != nil {
		return err
	}
	stored := plotData{reportFormat, r.classes, r.emotions, map[string][]Window{}}
	for _, c := range r.Courses {
		stored.WinRates[c.Scenario] = c.points
		if err := os.MkdirAll(filepath.Join(dir, c.Scenario), 0o777); err != nil {
			return err
		}
		if err := output.WriteJSON(filepath.Join(dir, c.Scenario, store.BehaviourFile), c.behaviour); err != nil {
			return err
		}
	}
	if err := output.WriteJSON(filepath.Join(dir, store.PlotFile), stored); err != nil {
		return err
	}
	if err := r.draw(dir); err != nil {
		return err
	}
	return output.WriteJSON(filepath.Join(dir, store.AdaptFile), r)
}

func (r *Report) rows() [][]string {
	number := output.Number
	rows := [][]string{{"scenario", "encounter", "skill", "pool_win_rate", "fixed_win_rate", "difficulty", "variety"}}
	for _, class := range r.classes {
		for _, emotion := range r.emotions {
			rows[0] = append(rows[0], output.TextCell(class+"."+emotion+"_mean"))
		}
	}
	for _, course := range r.Courses {
		for _, e := range course.encounters {
			row := []string{course.Scenario, strconv.Itoa(e.number), number(e.skill)}
			for _, wins := range e.wins {
				row = append(row, number(float64(wins)/float64(r.Playthroughs)))
			}
			row = append(row, number(e.difficulty), output.NumberCell(e.variety, e.hasVariety))
			for _, mean := range e.emotions {
				row = append(row, number(mean))
			}
			rows = append(rows, row)
		}
	}
	return rows
}
