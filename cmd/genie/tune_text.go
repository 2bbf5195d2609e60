package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/npc-emotion-lab/genie/internal/behaviour"
	"github.com/npc-emotion-lab/genie/internal/tune"
)

func describeTuning(report *tune.Report, dir string) []string {
	var lines []string
	for _, cast := range report.Casts {
		lines = append(lines, describeCast(report, &cast)...)
		if len(report.Casts) == 1 {
			lines = append(lines, describeArchetypes(cast.Archetypes)...)
		}
	}
	if report.GeneratedLevels {
		lines = append(lines, "These figures are for one sample of generated levels. On others the win rate can differ by more", "than its interval; a larger rules.pool.size narrows that.")
	}
	if len(report.Casts) > 1 || len(report.Players) > 1 {
		lines = append(lines, "", "The player's win rate, with its 95% interval (* tuned for this player):", ladderTable(report))
	}
	first := tune.CastFile(dir, report.Casts[0].Target)
	if len(report.Casts) > 1 {
		return append(lines, "", fmt.Sprintf("Each cast is in a folder such as %s, with its archetypes and the map of the archive. The plot is %s.", filepath.Dir(first), filepath.Join(dir, "ladder.png")))
	}
	return append(lines, fmt.Sprintf("The cast is %s. The map of the archive is %s.", first, filepath.Join(filepath.Dir(first), "archive.png")))
}

func describeCast(report *tune.Report, cast *tune.Cast) []string {
	target, verdict := cast.Target, "met"
	asked := fmt.Sprintf("%.4g%% for %s", 100*target.WinRate, target.Player)
	if target.Seconds > 0 {
		asked += fmt.Sprintf(" in %g s", target.Seconds)
	}
	title := "Target " + asked
	if target.Name != "" {
		title = fmt.Sprintf("Target %s (%s)", target.Name, asked)
	}
	if !cast.Met {
		verdict = "not reached"
	} else if math.Abs(cast.WinRate-target.WinRate) > tune.Tolerance {
		verdict = "met, as far as so few episodes can tell"
	}
	sentences := []string{
		fmt.Sprintf("The player wins %.1f%% (95%% interval %.1f%% to %.1f%%) of %d fresh episodes, and %.1f%% time out. An episode lasts %.1f s.",
			100*cast.WinRate, 100*cast.Interval[0], 100*cast.Interval[1], cast.Episodes, 100*cast.TimeoutRate, cast.Seconds),
		fmt.Sprintf("Variety is %.3f, which is %.0f%% of a random population's %.3f.", cast.Variety, 100*cast.VarietyRatio, report.RandomVariety),
	}
	if !cast.Met {
		sentences = append(sentences, explainMiss(report, cast))
	}
	return append([]string{fmt.Sprintf("%s: %s.", title, verdict)}, indented(sentences)...)
}

func explainMiss(report *tune.Report, cast *tune.Cast) string {
	var remedies []string
	if cast.Episodes < tune.DefaultEpisodes {
		remedies = append(remedies, "allow more episodes")
	}
	if report.MinVariety > 0 {
		remedies = append(remedies, "lower --min-variety")
	}
	further := " To go further, " + strings.Join(append(remedies, "change the rules, the level or the bounds"), ", or ") + "."
	reach := fmt.Sprintf("the casts found run from %s to %s", rateCell(cast.Hardest.WinRate, cast.Hardest.Interval), rateCell(cast.Easiest.WinRate, cast.Easiest.Interval))
	switch {
	case cast.OutOfReach():
		return "The target is out of this search's reach: for this player " + reach + ", and this is the nearest." + further
	case !cast.WinRateMet:
		return "The search missed, though " + reach + ". More episodes, or a larger population, would aim better."
	case !cast.SecondsMet:
		return "The win rate is met, but not the length: this is the nearest found at that win rate." + further
	}
	return "No cast was found that keeps as much variety as --min-variety asks."
}

func describeArchetypes(archetypes []behaviour.Archetype) []string {
	lines := []string{"Archetypes, by how they differ from random genomes:"}
	for _, a := range archetypes {
		lines = append(lines, "  "+a.String())
	}
	return lines
}

func ladderTable(report *tune.Report) string {
	rows := [][]string{{""}}
	for _, cast := range report.Casts {
		rows[0] = append(rows[0], cast.Name())
	}
	for _, player := range report.PlayersBySkill() {
		row := []string{report.Players[player].Name}
		for _, cast := range report.Casts {
			f := cast.Against[player]
			cell := rateCell(f.WinRate, f.Interval)
			if f.Player == cast.Target.Player {
				cell += " *"
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return aligned(rows)
}

func rateCell(rate float64, interval [2]float64) string {
	return fmt.Sprintf("%.0f%% (%.0f-%.0f)", 100*rate, 100*interval[0], 100*interval[1])
}

// aligned lays rows out as an indented table.
func aligned(rows [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		printf(table, "  %s\n", strings.Join(row, "\t"))
	}
	_ = table.Flush() // into memory
	return strings.TrimRight(text.String(), "\n")
}
