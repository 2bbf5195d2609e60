package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// LevelsCaveat goes with the figures of a report that has GeneratedLevels.
const LevelsCaveat = "These figures are for one sample of generated levels. On others the win rate can differ by more than its interval; a larger rules.pool.size narrows that."

// LadderCaption explains [LadderTable].
const LadderCaption = "The player's win rate, with its 95% interval (* tuned for this player)"

const roughlyMet = "met, as far as so few episodes can tell"

// Headline says what was asked of a cast, and the verdict.
func Headline(c *tune.Cast) string {
	if c.Target.Name == "" {
		return fmt.Sprintf("Target %s: %s.", asked(c), verdict(c))
	}
	return fmt.Sprintf("Target %s (%s): %s.", c.Target.Name, asked(c), verdict(c))
}

func asked(c *tune.Cast) string {
	text := fmt.Sprintf("%.4g%% for %s", 100*c.Target.WinRate, c.Target.Player)
	if c.Target.Seconds > 0 {
		text += fmt.Sprintf(" in %g s", c.Target.Seconds)
	}
	return text
}

func verdict(c *tune.Cast) string {
	switch {
	case !c.Met:
		return "not reached"
	case math.Abs(c.WinRate-c.Target.WinRate) > tune.Tolerance:
		return roughlyMet
	}
	return "met"
}

func varietyRatio(c *tune.Cast) string {
	if c.Diversity == nil {
		return "unknown"
	}
	return output.Percent(c.VarietyRatio, 0)
}

// Sentences say how a cast fares and, if it misses, why.
func Sentences(r *tune.Report, cast *tune.Cast) []string {
	sentences := []string{
		fmt.Sprintf("The player wins %.1f%% (95%% interval %.1f%% to %.1f%%) of %d fresh episodes, and %.1f%% time out. An episode lasts %.1f s.",
			100*cast.WinRate, 100*cast.Interval[0], 100*cast.Interval[1], cast.Episodes, 100*cast.TimeoutRate, cast.Seconds),
	}
	if cast.Diversity != nil {
		sentences = append(sentences, fmt.Sprintf("Variety is %.3f, which is %s of a random population's %.3f.", cast.Variety, varietyRatio(cast), r.RandomVariety))
	}
	if !cast.Met {
		sentences = append(sentences, explainMiss(r, cast))
	}
	return sentences
}

func explainMiss(r *tune.Report, cast *tune.Cast) string {
	var remedies []string
	if cast.Episodes < tune.DefaultEpisodes {
		remedies = append(remedies, "allow more episodes")
	}
	if r.MinVariety > 0 {
		remedies = append(remedies, "lower --min-variety")
	}
	further := " To go further, " + strings.Join(append(remedies, "change the rules, the level or the bounds"), ", or ") + "."
	reach := fmt.Sprintf("the casts found run from %s to %s", page.Rate(cast.Hardest.WinRate, cast.Hardest.Interval), page.Rate(cast.Easiest.WinRate, cast.Easiest.Interval))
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

// HasLadder reports whether there is more than one cast against one player.
func HasLadder(r *tune.Report) bool { return len(r.Casts) > 1 || len(r.Players) > 1 }

// LadderTable has a row for each player, and a column for each cast.
func LadderTable(r *tune.Report) [][]string {
	rows := [][]string{{""}}
	for _, cast := range r.Casts {
		rows[0] = append(rows[0], cast.Name())
	}
	for _, player := range playersBySkill(r) {
		row := []string{r.Players[player].Name}
		for _, cast := range r.Casts {
			f := cast.Against[player]
			cell := page.Rate(f.WinRate, f.Interval)
			if f.Player == cast.Target.Player {
				cell += " *"
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return rows
}
