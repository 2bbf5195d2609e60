package tune

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// Redraw draws a folder's plots and page again, from the folder alone. It
// returns the figures, but not the genomes: the report cannot be saved.
func Redraw(dir string) (*Report, error) {
	r, maps, repeat := &Report{}, &chart{}, command{}
	read := func(name string, into any) error {
		return document.DecodeFile(filepath.Join(dir, name), reportFormat, into)
	}
	if err := errors.Join(read(store.TuneFile, r), read(store.ArchiveFile, maps), read(store.CommandFile, &repeat)); err != nil {
		return nil, err
	}
	isDamaged := func(c Cast) bool { // a name is also a folder that gets written to
		return len(c.Against) != len(r.Players) || c.Target.Name != "" && !input.IsWord(c.Target.Name)
	}
	if len(r.Casts) == 0 || len(r.Players) == 0 || len(maps.Classes) == 0 || slices.ContainsFunc(r.Casts, isDamaged) {
		return nil, input.Errorf("%s or %s in %s is damaged; tune again", store.TuneFile, store.ArchiveFile, dir)
	}
	return r, r.draw(dir, maps, repeat)
}

func (r *Report) draw(dir string, maps *chart, repeat command) error {
	var plots []*page.Block
	if r.HasLadder() {
		f := r.ladderPlot()
		if _, err := f.Save(filepath.Join(dir, "ladder")); err != nil {
			return err
		}
		plots = append(plots, page.Plot(f, "ladder"))
	}
	var casts []page.Cast
	var folds []*page.Block
	for i, cast := range r.Casts {
		f, name := r.archiveMap(maps, i), filepath.Join(cast.Target.Name, "archive")
		record, err := behaviour.Read(filepath.Join(dir, cast.Target.Name))
		if err != nil {
			return err
		}
		if _, err := f.Save(filepath.Join(dir, name)); err != nil {
			return err
		}
		title := fmt.Sprintf("%s (%s)", cast.Name(), cast.asked())
		if casts = append(casts, page.Cast{Name: title, Record: record}); i == 0 {
			plots = append(plots, page.Plot(f, name))
		} else {
			folds = append(folds, page.Fold("The archive, with "+title, false, page.Gallery(page.Plot(f, name))))
		}
	}
	subject := "the cast"
	if len(casts) > 1 {
		subject = "each cast"
	}
	return page.Page{
		Title:    "Tuning in the " + r.Arena + " arena",
		Subtitle: fmt.Sprintf("%s and %s, in %d episodes, from the seed %d.", page.Count(len(r.Casts), "target"), page.Count(len(r.Players), "player"), r.Episodes, r.Seed),
		Sections: slices.Concat(
			[]page.Section{{Title: "What happened", Blocks: r.opening()}, {Title: "Plots", Blocks: append([]*page.Block{page.Gallery(plots...)}, folds...)}},
			page.Behaviour(subject, casts...), []page.Section{page.Repeat(repeat.Arguments...)}),
	}.Write(dir)
}

func (r *Report) opening() []*page.Block {
	opening := r.castOpening()
	if len(r.Casts) > 1 {
		opening = r.ladderOpening()
	}
	if r.GeneratedLevels {
		opening = append(opening, page.Note(LevelsCaveat))
	}
	if r.HasLadder() {
		opening = append(opening, page.Table(LadderCaption, upright(r.LadderTable())))
	}
	return opening
}

// upright turns a table that is too wide for a page, if that makes it narrower.
func upright(rows [][]string) [][]string {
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

func (r *Report) castOpening() []*page.Block {
	c, yardstick := &r.Casts[0], "of a random population's"
	if c.Spread == nil {
		yardstick = "the game decides for itself"
	}
	return []*page.Block{
		page.Verdict(c.Headline(), c.Met),
		page.Headlines(
			page.Headline{Name: "The player's win rate", Value: fmt.Sprintf("%.1f%%", 100*c.WinRate), Detail: fmt.Sprintf("the target is %.4g%%", 100*c.Target.WinRate)},
			page.Headline{Name: "Variety", Value: c.ofRandom(), Detail: yardstick},
			page.Headline{Name: "An episode", Value: fmt.Sprintf("%.1f s", c.Seconds), Detail: "on average"},
			page.Headline{Name: "Range found", Value: fmt.Sprintf("%.0f%% to %.0f%%", 100*c.Hardest.WinRate, 100*c.Easiest.WinRate), Detail: "from the hardest cast to the easiest"},
		),
		page.Story(r.Story(c)...),
		page.Links("The cast is in", page.Link{Text: store.PopulationFile, Path: CastFile("", c.Target)}),
	}
}

func (r *Report) ladderOpening() []*page.Block {
	rows := [][]string{{"cast", "target", "verdict", "win rate", "time-outs", "episode", "variety (random is 100%)"}}
	var paths, misses, details []string
	for _, c := range r.Casts {
		rows = append(rows, []string{
			c.Name(), c.asked(), c.verdict(), page.Rate(c.WinRate, c.Interval),
			fmt.Sprintf("%.1f%%", 100*c.TimeoutRate), fmt.Sprintf("%.1f s", c.Seconds), c.ofRandom(),
		})
		if paths = append(paths, CastFile("", c.Target)); !c.Met {
			misses = append(misses, c.Name())
		}
		details = append(details, strings.Join(append([]string{c.Headline()}, r.Story(&c)...), " "))
	}
	verdict := fmt.Sprintf("All %d targets were met.", len(r.Casts))
	if slices.ContainsFunc(r.Casts, func(c Cast) bool { return c.verdict() == roughlyMet }) {
		verdict = fmt.Sprintf("All %d targets were %s.", len(r.Casts), roughlyMet)
	}
	if len(misses) > 0 {
		verdict = fmt.Sprintf("Met: %d of %d targets. Not reached: %s.", len(r.Casts)-len(misses), len(r.Casts), strings.Join(misses, ", "))
	}
	table := page.Table("Each cast against its own player, with the 95% interval. A name links to its population.json.", rows, paths...)
	const fewCasts = 4 // more would push the table off the first screen
	if len(r.Casts) <= fewCasts {
		return []*page.Block{page.Verdict(verdict, r.Met()), page.Story(details...), table}
	}
	return []*page.Block{page.Verdict(verdict, r.Met()), table, page.Fold("Each target in words", !r.Met(), page.Story(details...))}
}
