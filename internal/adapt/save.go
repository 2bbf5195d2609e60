package adapt

import (
	"path/filepath"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/output"
)

// Save writes the experiment, the ladder, the figures and the plots into a folder.
func (r *Report) Save(dir string) error {
	if err := r.experiment.Save(dir); err != nil {
		return err
	}
	if len(r.ladder.Rungs) > 0 {
		if err := output.Write(filepath.Join(dir, ladderFile), r.ladder.Save); err != nil {
			return err
		}
	}
	if err := output.WriteCSV(filepath.Join(dir, "encounters.csv"), r.rows()); err != nil {
		return err
	}
	if _, err := r.overview().Save(filepath.Join(dir, "adapt")); err != nil {
		return err
	}
	if len(r.classes) > 1 {
		if _, err := r.emotionsByClass().Save(filepath.Join(dir, "emotions")); err != nil {
			return err
		}
	}
	return output.WriteJSON(filepath.Join(dir, "adapt.json"), r)
}

func (r *Report) rows() [][]string {
	number := func(value float64) string { return output.NumberCell(value, true) }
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
