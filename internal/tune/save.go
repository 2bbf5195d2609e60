package tune

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strconv"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/behaviour"
	"github.com/npc-emotion-lab/genie/internal/output"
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

func number(value float64) string { return output.NumberCell(value, true) }

func (r *Report) ladderRows() [][]string {
	rows := [][]string{{"cast", "player", "skill", "style", "target", "player_win_rate", "low", "high", "timeout_rate", "episode_seconds", "episodes", "variety"}}
	for _, cast := range r.Casts {
		variety := ""
		if cast.Spread != nil {
			variety = number(cast.Variety)
		}
		for i, f := range cast.Against {
			player := r.Players[i]
			rows = append(rows, []string{
				cast.Name(), output.TextCell(player.Name), number(player.Skill), output.TextCell(player.Style),
				output.NumberCell(cast.Target.WinRate, player.Name == cast.Target.Player), number(f.WinRate), number(f.Interval[0]), number(f.Interval[1]),
				number(f.TimeoutRate), number(f.Seconds), strconv.Itoa(f.Episodes), variety,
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
	for _, emotion := range r.sets[0].Names() {
		header = append(header, "emotion."+emotion)
	}
	for _, cast := range r.Casts {
		header = append(header, "copies."+cast.Name())
	}
	rows := [][]string{header}
	for class, a := range r.archives {
		middle := a.meanThreat()
		for i, m := range a.members {
			row := []string{output.TextCell(a.class), strconv.Itoa(m.cell), strconv.Itoa(m.record.episodes), number(m.effect[threat] - middle)}
			for trait, reading := range m.readings {
				row = append(row, output.NumberCell(a.value(m, trait), reading.Decisions > 0))
			}
			for _, gene := range m.genes {
				row = append(row, number(gene))
			}
			for _, cast := range r.Casts {
				row = append(row, strconv.Itoa(cast.casting.parts[class].copies[i]))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func (a *archive) meanThreat() (mean float64) {
	for _, m := range a.members {
		mean += m.effect[threat] / float64(len(a.members))
	}
	return mean
}
