package tune

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const (
	archiveTable = "archive.csv"
	// threatInRate turns log odds into the unit of the files: the change in a win rate near a half.
	threatInRate = 0.25
)

// CastFile returns where a cast is written: in the folder itself if it is the only one and has no name.
func CastFile(dir string, target Target) string {
	return filepath.Join(dir, target.Name, store.PopulationFile)
}

// SaveData writes the experiment, the casts and the tables into a folder. It leaves
// out the folder's marker, which the subpackage report writes after the page.
func (r *Report) SaveData(dir string) error {
	if err := r.SaveCasts(dir); err != nil {
		return err
	}
	for _, cast := range r.Casts {
		if err := saveBehaviour(filepath.Join(dir, cast.Target.Name), &cast); err != nil {
			return err
		}
	}
	if err := output.Write(filepath.Join(dir, store.LadderFile), r.Ladder().Save); err != nil {
		return err
	}
	if err := output.WriteCSV(filepath.Join(dir, "ladder.csv"), r.ladderRows()); err != nil {
		return err
	}
	return output.WriteCSV(filepath.Join(dir, archiveTable), r.archiveRows())
}

// SaveCasts writes only what playing needs: the experiment and the genomes.
func (r *Report) SaveCasts(dir string) error {
	if err := r.experiment.WriteFiles(dir); err != nil {
		return err
	}
	for _, cast := range r.Casts {
		path := CastFile(dir, cast.Target)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), r.experiment.WriteCast(path, cast.genomes)); err != nil {
			return err
		}
		if cast.Target.Level > 0 && cast.Target.Name != "" { // so that the folder plays its own level
			if err := r.experiment.WriteLevel(filepath.Dir(path), cast.Target.Level-1); err != nil {
				return err
			}
		}
	}
	return nil
}

func saveBehaviour(dir string, cast *Cast) error {
	var archetypes []byte
	for _, a := range cast.Archetypes {
		archetypes = fmt.Appendln(archetypes, a)
	}
	if err := output.WriteBytes(filepath.Join(dir, "archetypes.txt"), archetypes); err != nil {
		return err
	}
	if err := output.WriteCSV(filepath.Join(dir, "archetypes.csv"), cast.record.MemberRows(cast.genomes)); err != nil {
		return err
	}
	return output.WriteJSON(filepath.Join(dir, store.BehaviourFile), cast.record)
}

// Ladder returns the casts as a pool takes them, rated against the experiment's player.
func (r *Report) Ladder() genome.Ladder {
	ladder := r.experiment.NewLadder()
	for _, cast := range r.Casts {
		ladder.Rungs = append(ladder.Rungs, genome.Rung{Name: cast.Name(), WinRate: cast.Against[0].WinRate, Cast: cast.genomes})
	}
	return ladder
}

// Name is the target's, or "tuned" if that has none.
func (c *Cast) Name() string { return cmp.Or(c.Target.Name, "tuned") }

// TargetFor returns the cast's first target for a player, if it has one.
func (c *Cast) TargetFor(player string) (_ Target, exists bool) {
	for _, t := range c.Targets {
		if t.Player == player {
			return t.Target, true
		}
	}
	return c.Target, c.Target.Player == player
}

func (r *Report) ladderRows() [][]string {
	rows := [][]string{{"cast", "player", "skill", "style", "target", "player_win_rate", "low", "high", "timeout_rate", "episode_seconds", "episodes", "variety"}}
	for _, cast := range r.Casts {
		variety := ""
		if cast.Diversity != nil {
			variety = output.Number(cast.Variety)
		}
		for i, f := range cast.Against {
			player := r.Players[i]
			target, isAimedAt := cast.TargetFor(player.Name)
			rows = append(rows, []string{
				cast.Name(), output.TextCell(player.Name), output.Number(player.Skill), output.TextCell(player.Style),
				output.NumberCell(target.WinRate, isAimedAt),
				output.Number(f.WinRate), output.Number(f.Interval[0]), output.Number(f.Interval[1]),
				output.Number(f.TimeoutRate), output.Number(f.Seconds), strconv.Itoa(f.Episodes), variety,
			})
		}
	}
	return rows
}

// archiveRows prefixes the columns that users name, so that no two can be the same.
func (r *Report) archiveRows() [][]string {
	header := []string{"class", "cell", "episodes", "threat"}
	for _, trait := range r.archives[0].traits {
		header = append(header, "trait."+trait.Name)
	}
	for _, emotion := range r.experiment.Emotions.Names() {
		header = append(header, "emotion."+emotion)
	}
	for _, cast := range r.Casts {
		header = append(header, "copies."+cast.Name())
	}
	rows := [][]string{header}
	for class, a := range r.archives {
		middle := a.meanThreat()
		for i, m := range a.members {
			row := []string{output.TextCell(a.class), strconv.Itoa(a.cell(m)), strconv.Itoa(m.episodes), output.Number((m.effect[threat] - middle) * threatInRate)}
			for trait, sum := range m.traitSums {
				row = append(row, output.NumberCell(a.value(m, trait), sum.Decisions > 0))
			}
			for _, gene := range m.genes {
				row = append(row, output.Number(gene))
			}
			for _, cast := range r.Casts {
				row = append(row, strconv.Itoa(cast.copiesOf(class, i)))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// copiesOf is 0 for a member that was bred after the cast was picked.
func (c *Cast) copiesOf(class, member int) int {
	if copies := c.selection.classes[class].copies; member < len(copies) {
		return copies[member]
	}
	return 0
}

func (a *archive) meanThreat() (mean float64) {
	for _, m := range a.members {
		mean += m.effect[threat] / float64(len(a.members))
	}
	return mean
}
