package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// InPlay says what a designer would otherwise find only by playing the cast.
func InPlay(c *tune.Cast) []string {
	sentences := []string{styleSentence(c), levelSentence(c), onceSentence(c), amountSentence(c), marginSentence(c)}
	if c.Distinctness != nil {
		sentences = append(sentences, fmt.Sprintf("Distinctness is %.2f (95%% interval %.2f to %.2f), where 0 means that a machine watching two NPCs of a class could only "+
			"guess which is which, and 1 that it could always tell.", *c.Distinctness, c.DistinctnessInterval[0], c.DistinctnessInterval[1]))
	}
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

func inPlay(r *tune.Report) (blocks []*page.Block) {
	for i := range r.Casts {
		switch sentences := InPlay(&r.Casts[i]); {
		case len(sentences) == 0:
		case len(r.Casts) == 1:
			blocks = append(blocks, page.Sentences(sentences...))
		default:
			blocks = append(blocks, page.Collapsible(r.Casts[i].Name(), i == 0, page.Sentences(sentences...)))
		}
	}
	return blocks
}

func styleSentence(c *tune.Cast) string {
	if len(c.UntriedStyles) > 0 {
		return "There were too few episodes to try the player's other styles: " + strings.Join(c.UntriedStyles, ", ") + "."
	}
	var parts []string
	for _, f := range c.Styles {
		parts = append(parts, page.Rate(f.WinRate, f.Interval)+" as "+f.Player)
	}
	return listed("At the same skill, the player wins ", parts)
}

func levelSentence(c *tune.Cast) string {
	var parts []string
	for _, l := range c.Levels {
		parts = append(parts, fmt.Sprintf("%s on level %d (%s)", page.Rate(l.WinRate, l.Interval), l.Level, l.Name))
	}
	return listed("The win rate is a mean over the levels: ", parts)
}

// eventsBySize lists the events that came at most once in a life, or the others, the most frequent first.
func eventsBySize(c *tune.Cast, once bool) []string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(c.Events)), func(name string) bool { return slices.Contains(c.OnceEvents, name) != once })
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(c.Events[b], c.Events[a]) })
	return names[:min(len(names), mostEvents)]
}

// mostEvents keeps a sentence readable. tune.json has them all.
const mostEvents = 10

func onceSentence(c *tune.Cast) string {
	var parts []string
	for _, name := range eventsBySize(c, true) {
		parts = append(parts, name+" in "+output.Percent(c.Events[name], 0))
	}
	return listed("Of the NPCs' lives, there is ", parts)
}

func amountSentence(c *tune.Cast) string {
	var parts []string
	for _, name := range eventsBySize(c, false) {
		parts = append(parts, name+" "+amount(c.Events[name]))
	}
	return listed("On average, a life has ", parts)
}

func marginSentence(c *tune.Cast) string {
	if c.Margins == nil {
		return ""
	}
	return fmt.Sprintf("%s of the fights are close: the winning side has a quarter of its strength left, or less. On average it has %s left when the player wins, and %s when the player loses.",
		output.Percent(c.Margins.Close, 0), output.Percent(c.Margins.Wins, 0), output.Percent(c.Margins.Losses, 0))
}

func listed(opening string, parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return opening + strings.Join(parts, ", ") + "."
}

// amount writes three significant digits, with no exponent.
func amount(value float64) string {
	return strconv.FormatFloat(stats.ToDigits(value, 3), 'f', -1, 64)
}
