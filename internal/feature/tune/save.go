package tune

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// CastFile returns where a cast is written: in the folder itself if it is the only one and has no name.
func CastFile(dir string, target Target) string {
	return filepath.Join(dir, target.Name, store.PopulationFile)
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
		if err := output.WriteJSON(filepath.Join(filepath.Dir(path), store.BehaviourFile), cast.record); err != nil {
			return err
		}
	}
	if err := output.Write(filepath.Join(dir, store.LadderFile), r.Ladder().Save); err != nil {
		return err
	}
	if err := output.WriteCSV(filepath.Join(dir, "ladder.csv"), r.ladderRows()); err != nil {
		return err
	}
	if err := output.WriteCSV(filepath.Join(dir, "archive.csv"), r.archiveRows()); err != nil {
		return err
	}
	maps := r.chart()
	if err := output.WriteJSON(filepath.Join(dir, store.ArchiveFile), maps); err != nil {
		return err
	}
	repeat, err := r.saveCommand(dir)
	if err != nil {
		return err
	}
	if err := r.draw(dir, maps, repeat); err != nil {
		return err
	}
	return output.WriteJSON(filepath.Join(dir, store.TuneFile), r)
}

// Ladder returns the casts as a pool takes them, rated against the experiment's player.
func (r *Report) Ladder() genome.Ladder {
	ladder := r.experiment.NewLadder()
	for _, cast := range r.Casts {
		ladder.Rungs = append(ladder.Rungs, genome.Rung{Name: cast.Name(), WinRate: cast.Against[0].WinRate, Cast: cast.casting.cast()})
	}
	return ladder
}

// Name is the target's, or "tuned" if that has none.
func (c *Cast) Name() string { return cmp.Or(c.Target.Name, "tuned") }
