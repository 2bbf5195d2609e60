// Package report presents a tuning as sentences, plots and report.html. It plays
// nothing, and can draw a folder again from its files alone.
package report

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// Save writes a whole folder. The marker, tune.json, comes last, so that a folder which has it is complete.
func Save(r *tune.Report, dir string) error {
	if err := r.SaveData(dir); err != nil {
		return err
	}
	maps := r.ArchiveMap()
	if err := output.WriteJSON(filepath.Join(dir, store.ArchiveFile), maps); err != nil {
		return err
	}
	repeat, err := saveCommand(r, dir)
	if err != nil {
		return err
	}
	if err := drawPage(r, dir, maps, repeat); err != nil {
		return err
	}
	return output.WriteJSON(filepath.Join(dir, store.TuneFile), r)
}

// Read returns a folder's figures, but not the genomes: the report cannot be saved.
func Read(dir string) (*tune.Report, error) {
	r := &tune.Report{}
	if err := document.DecodeFile(filepath.Join(dir, store.TuneFile), tune.Format, r); err != nil {
		return nil, err
	}
	isDamaged := func(c tune.Cast) bool { // a name is also a folder that gets written to
		return len(c.Against) != len(r.Players) || c.Target.Name != "" && !input.IsWord(input.Fold(c.Target.Name)) || strings.Contains(c.Target.Name, " ")
	}
	if len(r.Casts) == 0 || len(r.Players) == 0 || slices.ContainsFunc(r.Casts, isDamaged) {
		return nil, input.Errorf("%s in %s is damaged; tune again", store.TuneFile, dir)
	}
	r.AddVerdicts()
	return r, nil
}

// Redraw draws a folder's plots and page again, from the folder alone.
func Redraw(dir string) (*tune.Report, error) {
	var maps tune.ArchiveMap
	var repeat command
	read := func(name string, into any) error {
		return document.DecodeFile(filepath.Join(dir, name), tune.Format, into)
	}
	r, err := Read(dir)
	if err := errors.Join(err, read(store.ArchiveFile, &maps), read(store.CommandFile, &repeat)); err != nil {
		return nil, err
	}
	if len(maps.Classes) == 0 {
		return nil, input.Errorf("%s in %s is damaged; tune again", store.ArchiveFile, dir)
	}
	return r, drawPage(r, dir, &maps, repeat)
}

func drawPage(r *tune.Report, dir string, maps *tune.ArchiveMap, repeat command) error {
	var plots []*page.Block
	if HasLadder(r) {
		f := ladderPlot(r)
		if _, err := f.Save(filepath.Join(dir, "ladder")); err != nil {
			return err
		}
		plots = append(plots, page.Plot(f, "ladder"))
	}
	var casts []page.Cast
	var folds []*page.Block
	for i, cast := range r.Casts {
		f, name := archivePlot(r, maps, i), filepath.Join(cast.Target.Name, "archive")
		record, err := behaviour.Read(filepath.Join(dir, cast.Target.Name))
		if err != nil {
			return err
		}
		if _, err := f.Save(filepath.Join(dir, name)); err != nil {
			return err
		}
		title := fmt.Sprintf("%s (%s)", cast.Name(), asked(&cast))
		casts = append(casts, page.Cast{Name: title, Dir: cast.Target.Name, Record: record})
		if i == 0 {
			plots = append(plots, page.Plot(f, name))
		} else {
			folds = append(folds, page.Collapsible("The archive, with "+title, false, page.Gallery(page.Plot(f, name))))
		}
	}
	subject := "the cast"
	if len(casts) > 1 {
		subject = "each cast"
	}
	return page.Page{
		Title:    "Tuning in the " + r.Arena + " arena",
		Subtitle: fmt.Sprintf("%s and %s, in %d episodes, from the seed %d.", page.Count(max(len(r.Casts), len(r.Casts[0].Targets)), "target"), page.Count(len(r.Players), "player"), r.Episodes, r.Seed),
		Sections: slices.Concat(
			[]page.Section{{Title: "What happened", Blocks: opening(r)}, {Title: "In play", Blocks: inPlay(r)}, {Title: "Plots", Blocks: append([]*page.Block{page.Gallery(plots...)}, folds...)}},
			page.Behaviour(subject, casts...), []page.Section{page.RepeatSection(repeat.Arguments...)}),
	}.Write(dir)
}

var tones = map[estimate.TargetVerdict]page.Tone{estimate.Met: page.Good, estimate.Missed: page.Bad, estimate.Inconclusive: page.Unsure}

func opening(r *tune.Report) []*page.Block {
	blocks := castOpening(r)
	if len(r.Casts) > 1 {
		blocks = ladderOpening(r)
	}
	if r.Change != nil {
		blocks = append(blocks, page.Note(SinceEarlier(r.Change)))
	}
	if r.GeneratedLevels {
		blocks = append(blocks, page.Note(LevelsCaveat))
	}
	if HasLadderTable(r) {
		blocks = append(blocks, page.Table(LadderCaption, transposeIfWide(LadderTable(r))))
	}
	return blocks
}

// transposeIfWide transposes a table that is too wide for a page, if that makes it narrower.
func transposeIfWide(rows [][]string) [][]string {
	const widest = 8
	if len(rows[0]) <= max(len(rows), widest) {
		return rows
	}
	turned := make([][]string, len(rows[0]))
	for _, row := range rows {
		for column, cell := range row {
			turned[column] = append(turned[column], cell)
		}
	}
	return turned
}

func castOpening(r *tune.Report) []*page.Block {
	c, varietyDetail := &r.Casts[0], "of a random population's"
	if c.Diversity == nil {
		varietyDetail = "the game decides for itself"
	}
	reach, rangeDetail := output.Percent(c.Hardest.WinRate, 0)+" to "+output.Percent(c.Easiest.WinRate, 0), "from the hardest cast to the easiest"
	if !c.KnowsRange() {
		reach, rangeDetail = "unknown", "too few episodes to tell"
	} else if c.Hardest.Modelled || c.Easiest.Modelled {
		rangeDetail = "a rough estimate, " + rangeDetail
	}
	headlines := []page.Headline{
		{Name: "The player's win rate", Value: page.Rate(c.WinRate, c.Interval), Detail: fmt.Sprintf("the target is %.4g%%", 100*c.Target.WinRate)},
		{Name: "Variety", Value: varietyRatio(c), Detail: varietyDetail},
		{Name: "An episode", Value: fmt.Sprintf("%.1f s", c.Seconds), Detail: "on average"},
		{Name: "Range found", Value: reach, Detail: rangeDetail},
	}
	if len(c.Targets) > 0 { // the cast's own figures are only the first target's
		headlines = headlines[1:2]
	}
	for i, t := range c.Targets {
		headlines = slices.Insert(headlines, i, page.Headline{Name: whose(t.Target), Value: page.Rate(t.WinRate, t.Interval), Detail: fmt.Sprintf("the target is %.4g%%", 100*t.Target.WinRate)})
	}
	return []*page.Block{
		page.Verdict(Headline(c), tones[c.Verdict]),
		page.Headlines(headlines...),
		page.Sentences(Sentences(r, c)...),
		page.Links("The cast is in", page.Link{Text: store.PopulationFile, Path: tune.CastFile("", c.Target)}),
	}
}

func ladderOpening(r *tune.Report) []*page.Block {
	rows := [][]string{{"cast", "target", "verdict", "win rate", "time-outs", "episode", "variety (random is 100%)"}}
	var paths, details []string
	for i := range r.Casts {
		c := &r.Casts[i]
		rows = append(rows, []string{
			c.Name(), asked(c), string(c.Verdict), page.Rate(c.WinRate, c.Interval),
			output.Percent(c.TimeoutRate, 1), fmt.Sprintf("%.1f s", c.Seconds), varietyRatio(c),
		})
		paths = append(paths, tune.CastFile("", c.Target))
		details = append(details, strings.Join(append([]string{Headline(c)}, Sentences(r, c)...), " "))
	}
	overall := page.Verdict(overallVerdict(r), tones[r.Verdict()])
	table := page.Table("Each cast against its own player, with the 95% interval. A name links to its population.json.", rows, paths...)
	const fewCasts = 4 // more would push the table off the first screen
	if len(r.Casts) <= fewCasts {
		return []*page.Block{overall, page.Sentences(details...), table}
	}
	return []*page.Block{overall, table, page.Collapsible("Each target in words", r.Verdict() != estimate.Met, page.Sentences(details...))}
}
