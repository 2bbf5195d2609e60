// Package report presents a balance as sentences, a plot and report.html. It plays
// nothing, and can draw a folder again from balance.json alone.
package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/balance"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

const plotName = "effects"

// Save writes a whole folder. The marker, balance.json, comes last, so that a folder which has it is complete.
func Save(r *balance.Report, dir string) error {
	if err := r.SaveExperiment(dir); err != nil {
		return err
	}
	if err := draw(r, dir); err != nil {
		return err
	}
	return output.WriteJSON(filepath.Join(dir, store.BalanceFile), r)
}

// Read returns a folder's figures, but not its experiment: the report cannot be saved.
func Read(dir string) (*balance.Report, error) {
	r := &balance.Report{}
	if err := document.DecodeFile(filepath.Join(dir, store.BalanceFile), balance.Format, r); err != nil {
		return nil, err
	}
	if (r.Change == nil) == (r.Survey == nil) || r.Survey != nil && slices.ContainsFunc(r.Effects, cannotBePlotted) {
		return nil, input.Errorf("%s in %s is damaged; balance again", store.BalanceFile, dir)
	}
	return r, nil
}

// cannotBePlotted finds a point far off the axis, which spans the intervals. Rasterising one takes minutes.
func cannotBePlotted(e balance.Effect) bool {
	const slack, most = 1, 1e9 // in points
	low, high := e.Interval[0], e.Interval[1]
	return low < -most || high > most || low > high || e.Points < low-slack || e.Points > high+slack
}

// Redraw draws a folder's plot and page again.
func Redraw(dir string) (*balance.Report, error) {
	r, err := Read(dir)
	if err != nil {
		return nil, err
	}
	return r, draw(r, dir)
}

func draw(r *balance.Report, dir string) (err error) {
	p := page.Page{Title: "Balance: " + r.Arena, Subtitle: fmt.Sprintf("%s, with %s", page.Count(r.Episodes, "episode"), page.Genomes(r.HasCast))}
	if r.Change != nil {
		p.Sections, err = drawChange(r, dir)
	} else {
		p.Sections, err = drawSurvey(r, dir)
	}
	if err != nil {
		return err
	}
	p.Sections = append(p.Sections, page.RepeatSection(r.Arguments...))
	return p.Write(dir)
}

func drawChange(r *balance.Report, dir string) ([]page.Section, error) {
	tone := map[estimate.TargetVerdict]page.Tone{estimate.Met: page.Good, estimate.Missed: page.Bad, estimate.Inconclusive: page.Unsure}[r.Verdict]
	sections := []page.Section{{Blocks: []*page.Block{page.Verdict(Headline(r), tone), page.Sentences(Sentences(r)...)}}}
	rows := [][]string{{"Rule", "Before", "After", "Change"}}
	var difference strings.Builder
	fmt.Fprintf(&difference, "# %s\n", Headline(r))
	for _, name := range changedRules(r) {
		old, now := r.OldRules[name], r.Rules[name]
		rows = append(rows, []string{name, number(old), number(now), relative(old, now)})
		fmt.Fprintf(&difference, "-%s: %s\n+%[1]s: %[3]s\n", name, number(old), number(now))
	}
	if len(rows) > 1 {
		sections = append(sections, page.Section{Title: "The new rules", Blocks: []*page.Block{
			page.Table("Rules that changed", rows),
			page.Note(fmt.Sprintf("In this folder, %s has the new rules, and %s lists the changes.", store.ExperimentFile, store.ChangesFile)),
		}})
	}
	return sections, output.WriteBytes(filepath.Join(dir, store.ChangesFile), []byte(difference.String()))
}

func drawSurvey(r *balance.Report, dir string) ([]page.Section, error) {
	sections := []page.Section{{Blocks: []*page.Block{page.Verdict(Headline(r), page.Unsure), page.Sentences(Sentences(r)...)}}}
	played := Played(r)
	if len(played) == 0 {
		return sections, nil
	}
	f := effectsPlot(r, played)
	if _, err := f.Save(filepath.Join(dir, plotName)); err != nil {
		return nil, err
	}
	return append(sections, page.Section{Title: "Which rules matter", Blocks: []*page.Block{
		page.Plot(f, plotName),
		page.Collapsible("Every rule that was played", false, page.Table(EffectsCaption, EffectsTable(played)),
			page.Note("Where the values compared are not a rise of 10%, the points are scaled to one.")),
	}}), nil
}
