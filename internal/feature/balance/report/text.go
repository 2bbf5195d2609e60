package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/balance"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// EffectsCaption says what [EffectsTable] holds.
const EffectsCaption = "Points of the player's win rate for a rise of 10%"

func number(value float64) string { return document.FormatNumber(value) }

func percent(share float64) string { return output.Percent(share, 1) }

func rate(share float64, interval [2]float64) string {
	return fmt.Sprintf("%s (95%% interval %s to %s)", percent(share), percent(interval[0]), percent(interval[1]))
}

func signed(points float64) string {
	if math.Abs(points) < 0.05 {
		return "0.0"
	}
	return fmt.Sprintf("%+.1f", points)
}

func relative(old, now float64) string {
	if old == 0 {
		return "from 0"
	}
	return fmt.Sprintf("%+.3g%%", 100*(now-old)/math.Abs(old))
}

func changedRules(r *balance.Report) []string { return slices.Sorted(maps.Keys(r.Rules)) }

// Headline is the answer in one sentence.
func Headline(r *balance.Report) string {
	if r.Change == nil {
		return fmt.Sprintf("Against %s, the player wins %s.", page.Genomes(r.HasCast), rate(r.WinRate, r.Interval))
	}
	rules := "the rules as they are"
	if len(r.Rules) > 0 {
		rules = page.Count(len(r.Rules), "rule") + " changed"
	}
	return fmt.Sprintf("Target %s: %s. With %s, the player wins %s.", percent(r.Target), r.Verdict, rules, rate(r.WinRate, r.Interval))
}

// Sentences follow the headline.
func Sentences(r *balance.Report) []string {
	if r.Change != nil {
		return changeSentences(r)
	}
	return surveySentences(r)
}

func changeSentences(r *balance.Report) (sentences []string) {
	for _, name := range changedRules(r) {
		old, now := r.OldRules[name], r.Rules[name]
		sentences = append(sentences, fmt.Sprintf("Change %s from %s to %s (%s).", name, number(old), number(now), relative(old, now)))
	}
	if len(r.Rules) > 0 {
		sentences = append(sentences, fmt.Sprintf("Under the old rules the player wins %s.", rate(r.Before.WinRate, r.Before.Interval)))
	}
	for _, c := range r.Cliffs {
		sentences = append(sentences, fmt.Sprintf("The target lies inside a cliff: %s of %s gives about %s, and %s about %s.",
			c.Rule, number(c.From), output.Percent(c.WinRates[0], 0), number(c.To), output.Percent(c.WinRates[1], 0)))
	}
	switch {
	case r.Verdict == estimate.Met:
	case r.RanOut:
		sentences = append(sentences, "The budget limited the search, so a larger --budget may come nearer.")
	case len(r.Cliffs) > 0:
		sentences = append(sentences, "To land between them, vary a further rule.")
	case r.Verdict == estimate.Missed:
		sentences = append(sentences, "The search found nothing nearer within these rules' ranges. Widen them, or vary other rules.")
	default:
		sentences = append(sentences, fmt.Sprintf("The interval reaches more than %.0f points from the target. A larger --budget may settle it.", 100*balance.Tolerance))
	}
	return append(sentences, fmt.Sprintf("The verdict rests on %s, against %s.", page.Count(r.Measured, "fresh episode"), page.Genomes(r.HasCast)))
}

func surveySentences(r *balance.Report) (sentences []string) {
	for _, c := range r.Cliffs {
		verb := "gains"
		if c.Points < 0 {
			verb = "costs"
		}
		sentences = append(sentences, fmt.Sprintf("A cliff: taking %s from %s to %s %s the player %.0f points, from %s to %s.",
			c.Rule, number(c.From), number(c.To), verb, math.Abs(c.Points), output.Percent(c.WinRates[0], 0), output.Percent(c.WinRates[1], 0)))
	}
	played := Played(r)
	switch {
	case len(r.Scanned) == 0 && len(played) > 0:
		sentences = append(sentences, "The budget is too small to look for cliffs.")
	case len(r.Scanned) > 0 && len(r.Cliffs) == 0:
		sentences = append(sentences, fmt.Sprintf("No cliff was confirmed in the %s searched.", page.Count(len(r.Scanned), "rule")))
	}
	const fewEpisodes = 150 // at which a jump of 15 points is under three standard errors
	if len(r.Scanned) > 0 && r.ScanEpisodes < fewEpisodes {
		sentences = append(sentences, fmt.Sprintf("With %d episodes for each value, only a very large cliff would show. Raise --budget, or vary fewer rules.", r.ScanEpisodes))
	}
	if len(r.Scanned) > 0 && len(r.Scanned) < len(played) {
		sentences = append(sentences, fmt.Sprintf("Only the %d strongest of %d rules were searched for cliffs; --vary chooses others.", len(r.Scanned), len(played)))
	}
	for _, skip := range []struct {
		reason balance.Reason
		words  string
	}{
		{balance.OtherStyle, "Not played, as they are for other styles of player"},
		{balance.AtZero, "Not raised, as 10% of 0 is nothing"},
		{balance.Switch, "Not raised, as they are only off or on"},
		{balance.Refused, "Not played, as the arena takes neither a rise nor a fall"},
	} {
		var names []string
		for _, e := range r.Effects {
			if e.Skipped == skip.reason {
				names = append(names, e.Rule)
			}
		}
		if len(names) > 0 {
			sentences = append(sentences, skip.words+": "+someOf(names)+".")
		}
	}
	return sentences
}

func someOf(names []string) string {
	const most = 3
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
}

// Played returns the effects that were measured, the largest first.
func Played(r *balance.Report) []balance.Effect {
	return slices.DeleteFunc(slices.Clone(r.Effects), func(e balance.Effect) bool { return e.Skipped != "" })
}

// EffectsTable has a header, and a row for each effect.
func EffectsTable(effects []balance.Effect) [][]string {
	rows := [][]string{{"Rule", "Points", "95% interval", "Compared"}}
	for _, e := range effects {
		rows = append(rows, []string{e.Rule, signed(e.Points), signed(e.Interval[0]) + " to " + signed(e.Interval[1]), number(e.From) + " and " + number(e.To)})
	}
	return rows
}
