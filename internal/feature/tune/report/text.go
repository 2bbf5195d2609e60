package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// LevelsCaveat goes with the figures of a report that has GeneratedLevels.
const LevelsCaveat = "These figures are for one sample of generated levels. On others the win rate can differ by more than its interval; a larger rules.pool.size narrows that."

// LadderCaption explains [LadderTable].
const LadderCaption = "The player's win rate, with its 95% interval (* tuned for this player)"

// Headline says what was asked of a cast, and the verdict.
func Headline(c *tune.Cast) string {
	if c.Target.Name == "" {
		return fmt.Sprintf("Target %s: %s.", asked(c), c.Verdict)
	}
	return fmt.Sprintf("Target %s (%s): %s.", c.Target.Name, asked(c), c.Verdict)
}

func asked(c *tune.Cast) string {
	var parts []string
	for _, t := range c.Targets {
		parts = append(parts, fmt.Sprintf("%.4g%% for %s", 100*t.Target.WinRate, whose(t.Target)))
	}
	text := cmp.Or(strings.Join(parts, " and "), fmt.Sprintf("%.4g%% for %s", 100*c.Target.WinRate, c.Target.Player))
	if c.Target.Seconds > 0 {
		text += fmt.Sprintf(" in %g s", c.Target.Seconds)
	}
	for _, l := range c.Limits {
		text += ", " + limitWords(l.Limit)
	}
	return text
}

func whose(t tune.Target) string {
	if t.Level > 0 {
		return fmt.Sprint(t.Player, " on level ", t.Level)
	}
	return t.Player
}

func limitWords(l tune.Limit) string {
	return fmt.Sprintf("%s %s %g", l.Event, strings.ReplaceAll(string(l.Bound), "_", " "), l.Amount)
}

func overallVerdict(r *tune.Report) string {
	if r.Verdict() == estimate.Met {
		return fmt.Sprintf("All %d targets were met.", len(r.Casts))
	}
	var parts []string
	for _, verdict := range []estimate.TargetVerdict{estimate.Met, estimate.Missed, estimate.Inconclusive} {
		var names []string
		for _, c := range r.Casts {
			if c.Verdict == verdict {
				names = append(names, c.Name())
			}
		}
		if len(names) > 0 {
			parts = append(parts, strings.ToUpper(string(verdict[:1]))+string(verdict[1:])+": "+strings.Join(names, ", ")+".")
		}
	}
	return strings.Join(parts, " ")
}

func varietyRatio(c *tune.Cast) string {
	if c.Diversity == nil {
		return "unknown"
	}
	return output.Percent(c.VarietyRatio, 0)
}

// Sentences say how a cast fares and, unless it meets its target, why not.
func Sentences(r *tune.Report, cast *tune.Cast) []string {
	const lowVariety = 0.7
	sentences := []string{fmt.Sprintf("The player wins %s (95%% interval %s to %s)%s, and %s time out. An episode lasts %.1f s of game time.",
		output.Percent(cast.WinRate, 1), output.Percent(cast.Interval[0], 1), output.Percent(cast.Interval[1], 1), source(r, cast), output.Percent(cast.TimeoutRate, 1), cast.Seconds)}
	if len(cast.Targets) > 0 {
		sentences = nil
	}
	for _, t := range cast.Targets {
		sentences = append(sentences, fmt.Sprintf("For %s the win rate is %s, and the target of %.4g%% is %s.", whose(t.Target), page.Rate(t.WinRate, t.Interval), 100*t.Target.WinRate, t.Verdict))
	}
	for _, l := range cast.Limits {
		sentences = append(sentences, fmt.Sprintf("Over all classes, a life has %s of %s on average (95%% interval %s to %s), so its limit is %s.",
			amount(l.Mean), l.Event, amount(l.Interval[0]), amount(l.Interval[1]), l.Verdict))
	}
	if cast.Diversity != nil {
		sentences = append(sentences, fmt.Sprintf("Variety is %.3f, which is %s of a random population's %.3f.", cast.Variety, varietyRatio(cast), r.RandomVariety))
	}
	if losses := 1 - cast.WinRate - cast.TimeoutRate; cast.TimeoutRate >= 0.1 && cast.TimeoutRate > losses/2 {
		sentences = append(sentences, "Much of what the player does not win is time-outs, so this cast stalls more than it threatens. A person with no time limit would win more often.")
	}
	if cast.Diversity != nil && cast.VarietyRatio < lowVariety && r.MinVariety == 0 {
		sentences = append(sentences, "To come this near the target, the cast gave up much of its variety; --min-variety sets a floor.")
	}
	if cast.Verdict == estimate.Missed || !cast.Met && cast.Verdict != estimate.Met {
		sentences = append(sentences, explainMiss(r, cast))
	}
	for _, row := range cast.Compromises {
		sentences = append(sentences, compromise(cast, row))
	}
	if cast.Verdict == estimate.Inconclusive && cast.Needs > 0 {
		sentences = append(sentences, fmt.Sprintf("The win rate's interval is too wide to say whether it is within %.3g points of the target. "+
			"Up to about %d more episodes would settle it: add --tolerance %.3[1]g%%, and --from with this folder.", 100*r.Tolerance, cast.Needs))
	}
	return sentences
}

// source follows a cast's win rate, and says where it comes from.
func source(r *tune.Report, c *tune.Cast) string {
	switch {
	case !c.Modelled:
		return fmt.Sprintf(" of %d fresh episodes", c.Episodes)
	case r.Change != nil:
		return fmt.Sprintf(" as estimated from the search's %d episodes and the earlier tune", c.Episodes)
	}
	return fmt.Sprintf(" as estimated from the search's %d episodes", c.Episodes)
}

// SoFar says what is known of a cast whose search was stopped.
func SoFar(c *tune.Cast) string {
	if !c.Modelled || c.Interval[1]-c.Interval[0] > 0.5 {
		return "Too few episodes have been played to tell its win rate."
	}
	return fmt.Sprintf("The player wins between %s and %s against it (95%% interval).", output.Percent(c.Interval[0], 0), output.Percent(c.Interval[1], 0))
}

// SinceEarlier says whether the tune that this one started from still holds.
func SinceEarlier(c *tune.Change) string {
	figures := fmt.Sprintf("the player won %s against its first cast, and would now win about %s.", output.Percent(c.Before, 0), page.Rate(c.After, c.Interval))
	if c.Found {
		return "The earlier tune no longer holds, so the game has changed: " + figures + " This tune allows for that."
	}
	return "No clear change since the earlier tune: " + figures
}

func explainMiss(r *tune.Report, cast *tune.Cast) string {
	const fewEpisodes = 2000
	var remedies []string
	if r.Episodes < fewEpisodes*len(r.Casts) {
		remedies = append(remedies, "allow more episodes")
	}
	if r.MinVariety > 0 {
		remedies = append(remedies, "lower --min-variety")
	}
	further := " To go further, " + strings.Join(append(remedies, "change the rules, the level or the bounds"), ", or ") + "."
	reach := fmt.Sprintf("the casts found run from %s to %s", page.Rate(cast.Hardest.WinRate, cast.Hardest.Interval), page.Rate(cast.Easiest.WinRate, cast.Easiest.Interval))
	switch {
	case len(cast.Targets) > 0 && !cast.WinRateMet:
		return "No cast was found that meets all these targets, and this is the nearest." + further
	case len(cast.Limits) > 0 && cast.Verdict != estimate.Missed && cast.WinRateMet:
		return "The mean of an event is just past its limit. More episodes would aim better."
	case len(cast.Limits) > 0 && cast.SecondsMet && !cast.OutOfReach():
		return "No cast was found that has the win rate within the limits, and this is the nearest." + further
	case cast.OutOfReach() && !cast.KnowsRange():
		return "The target was not reached, and this is the nearest cast that was found." + further
	case cast.OutOfReach():
		return "The target was not reached: for this player " + reach + ", and this is the nearest." + further
	case cast.Diversity != nil && cast.VarietyRatio < r.MinVariety:
		return "No cast was found that keeps as much variety as --min-variety asks."
	case !cast.SecondsMet:
		return "The length was not reached: this is the nearest found at that win rate." + further
	}
	return "The target was not reached, though it seems to lie within the range of the casts found. More episodes, or a larger population, would aim better."
}

func compromise(c *tune.Cast, row []tune.Figures) string {
	var rates []string
	for i, f := range row[:min(len(row), len(c.Targets))] {
		rates = append(rates, page.Rate(f.WinRate, f.Interval)+" for "+whose(c.Targets[i].Target))
	}
	return "Another cast reaches " + strings.Join(rates, " with ") + "; ask for those to get it."
}

// HasLadder reports whether there is more than one cast against one player.
func HasLadder(r *tune.Report) bool {
	return len(r.Casts) > 1 || len(r.Players) > 1 || len(r.Casts[0].Targets) > 1
}

// HasLadderTable is false for one cast on several levels, which a table of players cannot show.
func HasLadderTable(r *tune.Report) bool {
	return HasLadder(r) && (len(r.Casts) > 1 || r.Casts[0].Target.Level == 0)
}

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
			if _, isAimedAt := cast.TargetFor(f.Player); isAimedAt {
				cell += " *"
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return rows
}
