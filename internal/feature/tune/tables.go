package tune

import (
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/base/output"
)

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
