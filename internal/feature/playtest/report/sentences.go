package report

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// Sentences say what a report holds, for a terminal.
func Sentences(r *playtest.Report) (lines []string) {
	if r.Scripted {
		lines = append(lines, DryRun)
	}
	for _, a := range r.Arenas {
		lines = append(lines, fmt.Sprintf("%s: %s.", a.Arena, participants(r, &a)))
		for _, row := range a.Rows {
			line := fmt.Sprintf("  %s won %d of %d against %s", row.Group, row.Wins, row.Games, row.Cast)
			if row.Abandoned > 0 {
				line += fmt.Sprintf(", and abandoned %d more", row.Abandoned)
			}
			lines = append(lines, line+".")
		}
		if a.Blind != nil {
			lines = append(lines, "  "+blindSentence(a.Blind))
		}
		if a.Pairs != nil {
			counts := countBands(a.Pairs)
			lines = append(lines, fmt.Sprintf("  Pairs noticed by under 33%%, by up to 66%% and by more: %d, %d and %d.", counts[0], counts[1], counts[2]))
		}
	}
	return lines
}

func participants(r *playtest.Report, a *playtest.ArenaReport) string {
	text := page.Count(a.Participants, "participant")
	if r.Scripted {
		text = page.Count(a.Participants, "scripted stand-in")
	}
	if a.Unfinished > 0 {
		text += fmt.Sprintf(", of whom %d did not finish", a.Unfinished)
	}
	return text
}

func blindSentence(f *playtest.BlindFigures) string {
	verdict := map[string]string{
		playtest.AboveChance: "Above chance", playtest.AtChance: "Cannot be told from chance", playtest.BelowChance: "Below chance",
	}[f.Verdict]
	percent := func(share float64) string { return output.Percent(share, 0) }
	return fmt.Sprintf("%s: %s of %s named the emotion (95%% interval %s to %s); chance is %s.",
		verdict, percent(f.Right.Rate()), page.Count(f.Right.Of, "blind answer"), percent(f.Right.Interval[0]), percent(f.Right.Interval[1]), percent(f.Chance))
}
