package tune

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// ReportFile is written last, so a folder that holds it is whole.
const ReportFile = "tune.json"

// CastFile returns where a cast is written: in the folder itself if it is the only one and has no name.
func CastFile(dir string, target Target) string {
	return filepath.Join(dir, target.Name, "population.json")
}

// Save writes the casts, their figures, the plots and report.html into a folder.
func (r *Report) Save(dir string) error {
	if err := r.experiment.Save(dir); err != nil {
		return err
	}
	for _, cast := range r.Casts {
		path := CastFile(dir, cast.Target)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := r.experiment.WriteCast(path, cast.casting.cast()); err != nil {
			return err
		}
		var archetypes bytes.Buffer
		for _, a := range cast.Archetypes {
			archetypes.WriteString(a.String() + "\n")
		}
		if err := output.WriteBytes(filepath.Join(filepath.Dir(path), "archetypes.txt"), archetypes.Bytes()); err != nil {
			return err
		}
		if err := output.WriteJSON(filepath.Join(filepath.Dir(path), behaviour.File), cast.record); err != nil {
			return err
		}
	}
	if err := output.Write(filepath.Join(dir, "ladder.json"), r.Ladder().Save); err != nil {
		return err
	}
	if err := output.WriteCSV(filepath.Join(dir, "ladder.csv"), r.ladderRows()); err != nil {
		return err
	}
	if err := output.WriteCSV(filepath.Join(dir, "archive.csv"), r.archiveRows()); err != nil {
		return err
	}
	maps := r.chart()
	if err := output.WriteJSON(filepath.Join(dir, chartFile), maps); err != nil {
		return err
	}
	repeat, err := r.saveCommand(dir)
	if err != nil {
		return err
	}
	if err := r.draw(dir, maps, repeat); err != nil {
		return err
	}
	return output.WriteJSON(filepath.Join(dir, ReportFile), r)
}

// Ladder returns the casts as a pool takes them, rated against the experiment's player.
func (r *Report) Ladder() genome.Ladder {
	ladder := genome.Ladder{Classes: map[string]genome.Set{}}
	for class, a := range r.archives {
		ladder.Classes[a.class] = r.sets[class]
	}
	for _, cast := range r.Casts {
		ladder.Rungs = append(ladder.Rungs, genome.Rung{Name: cast.Name(), WinRate: cast.Against[0].WinRate, Cast: cast.casting.cast()})
	}
	return ladder
}

// Name is the target's, or "tuned" if that has none.
func (c *Cast) Name() string { return cmp.Or(c.Target.Name, "tuned") }
