package report

import (
	"fmt"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/suggest"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

func percent(share float64) string { return output.Percent(share, 1) }

func purpose(r *suggest.Report) string {
	switch {
	case r.Exploit != nil:
		return "to close the hole"
	case r.For == suggest.Fitness || r.For == suggest.Variety:
		return "to raise " + string(r.For)
	}
	return "to make the game " + string(r.For)
}

// Headline is the answer in one sentence.
func Headline(r *suggest.Report) string {
	switch len(r.Suggestions) {
	case 0:
		return "No edit that was tried clearly helps " + purpose(r) + "."
	case 1:
		return "1 suggestion " + purpose(r) + "."
	}
	return page.Count(len(r.Suggestions), "suggestion") + " " + purpose(r) + ", the best first. Each stands alone."
}

// Effect gives the change in the figure that was aimed at.
func Effect(r *suggest.Report, n suggest.Suggestion) string {
	subject, show, showChange := "The player's win rate", percent, func(share float64) string { return fmt.Sprintf("%+.1f", 100*share) }
	unit := " points"
	if r.Exploit != nil {
		subject = "The exploit's win rate"
	}
	if r.For == suggest.Fitness || r.For == suggest.Variety {
		subject, unit = map[suggest.Aim]string{suggest.Fitness: "Fitness", suggest.Variety: "Variety"}[r.For], ""
		show, showChange = func(value float64) string { return fmt.Sprintf("%.3f", value) }, func(value float64) string { return fmt.Sprintf("%+.3f", value) }
	}
	return fmt.Sprintf("%s goes from %s to %s (%s%s, 95%% interval %s to %s).",
		subject, show(n.Before), show(n.After), showChange(n.Change), unit, showChange(n.ChangeInterval[0]), showChange(n.ChangeInterval[1]))
}

// SideEffects give the other figures that a designer must weigh.
func SideEffects(r *suggest.Report, n suggest.Suggestion) (sentences []string) {
	switch {
	case n.WinRates == nil:
	case n.Gains != nil:
		sentences = append(sentences, fmt.Sprintf("The usual player's goes from %s to %s. Tuned back, this strategy should gain %.0f to %.0f points, where it gained %.0f.",
			percent(n.WinRateBefore), percent(n.WinRateAfter), 100*n.GainInterval[0], 100*n.GainInterval[1], 100*n.GainBefore))
	case r.For == suggest.Fitness || r.For == suggest.Variety:
		sentences = append(sentences, fmt.Sprintf("The player's win rate goes from %s to %s.", percent(n.WinRateBefore), percent(n.WinRateAfter)))
	}
	if r.For != suggest.Variety {
		sentences = append(sentences, fmt.Sprintf("Variety goes from %.3f to %.3f.", n.VarietyBefore, n.VarietyAfter))
	}
	for _, tree := range n.Trees {
		if !filepath.IsLocal(tree.File) {
			sentences = append(sentences, "patch will refuse "+tree.File+", which is outside the experiment's folder; copy it from the suggestion's folder.")
		}
	}
	return sentences
}

// Evidence says what the figures rest on.
func Evidence(r *suggest.Report) string {
	text := fmt.Sprintf("The search tried %s with %s.", page.Count(r.Tried, "candidate"), page.Genomes(r.HasCast))
	if r.Checked > 0 {
		text += fmt.Sprintf(" It checked %d of them on %s.", r.Checked, page.Count(r.Measured, "fresh episode"))
	}
	if r.TooUniform > 0 {
		text += fmt.Sprintf(" It left out %d that kept under %s of the variety; --min-variety can allow less.", r.TooUniform, output.Percent(r.MinVariety, 0))
	}
	if len(r.Suggestions) == 0 {
		text += " A larger --budget may find a small effect."
	}
	return text
}
