package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/version"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// Sentence says how a metric moved, and what was made of it.
func (r *Result) Sentence(c Check) string {
	text := fmt.Sprintf("%.4g to %.4g", c.Baseline, c.Candidate)
	limit := "a " + c.Direction.noun()
	switch {
	case c.Subject != "":
		text = c.Subject + " " + c.figures
	case c.isUnmeasured:
		return c.Note
	case c.Note == absent:
		text = fmt.Sprintf("%.4g before", c.Baseline)
	case c.Bounds == nil:
	case c.Bounds[0] == c.Bounds[1]:
		text += fmt.Sprintf(" (with no spread; %s of %.3g matters)", limit, c.Effect)
	default:
		text += fmt.Sprintf(" (change bounded by %+.3g and %+.3g; %s of %.3g matters; p %.2g)", c.Bounds[0], c.Bounds[1], limit, c.Effect, *c.P)
	}
	if c.Note != "" {
		text += "; " + c.Note
	}
	if c.Needs > 0 {
		text += fmt.Sprintf("; about %d %s a side would settle it", c.Needs, map[bool]string{true: "episodes", false: "replicates"}[r.isPlay()])
	}
	return text
}

// HasFigures reports whether Baseline and Candidate were both measured.
func (c Check) HasFigures() bool { return !c.isUnmeasured && c.Note != absent }

// Context says what was compared, and which inputs differ.
func (r *Result) Context() string {
	seeds := map[bool]string{true: "paired by seed", false: "on different seeds"}[r.Paired]
	if r.nondeterministic {
		seeds = "unpaired since the game is non-deterministic"
	} else if r.episodes[0] != r.episodes[1] {
		seeds = fmt.Sprintf("unpaired since the baseline has %d episodes and the candidate %d", r.episodes[0], r.episodes[1])
	}
	text := r.upgradeNotice() + fmt.Sprintf("Two %ss of %s, %s. Changed inputs: %s.", r.Kind, r.Arena, seeds, cmp.Or(strings.Join(r.Changed, ", "), "none"))
	if r.BaselineVersion != "" && r.BaselineVersion != version.String() {
		text += fmt.Sprintf(" The baseline is from genie %s, and this is %s.", r.BaselineVersion, version.String())
	}
	return text
}

// Conclusion is the verdict in words. A pass also says if behaviour changed.
func (r *Result) Conclusion() string {
	if r.Verdict == Pass && len(r.Behaviour) > 0 {
		return "pass, but behaviour changed"
	}
	return string(r.Verdict)
}

// BehaviourHeading stands over the lines of [Result.BehaviourLines].
const BehaviourHeading = "What the NPCs do differently:"

// BehaviourLines gives the largest changes as sentences. Edited branches come first, since they are the
// likely cause of the rest. A branch that accounts for the change in its action stands for both.
func (r *Result) BehaviourLines() (lines []string) {
	const mostEdited, mostOthers = 6, 5
	var edited, rest []string
	for _, change := range r.Behaviour {
		switch {
		case slices.ContainsFunc(r.Behaviour, func(branch behaviour.Change) bool { return branch.Explains(change) }):
		case change.Edit != "":
			edited = append(edited, change.String()+".")
		default:
			rest = append(rest, change.String()+".")
		}
	}
	lines = slices.Concat(edited[:min(len(edited), mostEdited)], rest[:min(len(rest), mostOthers)])
	others := len(edited) + len(rest) - len(lines)
	if others > 0 {
		lines = append(lines, fmt.Sprintf("And %d more, which --json lists.", others))
	}
	return lines
}

// Name is a check's metric, with its limit if the metric has several.
func (r *Result) Name(c Check) string {
	if !slices.ContainsFunc(r.Checks, func(other Check) bool { return other.Metric == c.Metric && other.Limit != c.Limit }) {
		return c.Metric
	}
	if slices.ContainsFunc(r.Checks, func(other Check) bool {
		return other.Metric == c.Metric && other.Direction == c.Direction && other.Effect != c.Effect
	}) {
		return fmt.Sprintf("%s:%s=%.3g", c.Metric, c.Direction, c.Effect)
	}
	return c.Metric + ":" + string(c.Direction)
}
