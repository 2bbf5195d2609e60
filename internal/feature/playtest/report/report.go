// Package report presents playtests as sentences and report.html. It plays nothing.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// DryRun is said wherever scripted figures are shown.
const DryRun = "A dry run: the scripted player played, and answered any forms at random. None of this comes from people."

// Draw writes the page.
func Draw(r *playtest.Report, dir string) error {
	var names []string
	for _, a := range r.Arenas {
		names = append(names, a.Arena)
	}
	p := page.Page{Title: "Playtest: " + strings.Join(names, ", ")}
	if r.Scripted {
		p.Subtitle = "scripted inputs, not people"
		p.Sections = append(p.Sections, page.Section{Blocks: []*page.Block{page.Verdict(DryRun, page.Bad)}})
	}
	for _, a := range r.Arenas {
		suffix := ""
		if len(r.Arenas) > 1 {
			suffix = ": " + a.Arena
		}
		p.Sections = append(p.Sections,
			page.Section{Title: "Episodes" + suffix, Blocks: episodeBlocks(r, &a)},
			page.Section{Title: "Blind form" + suffix, Blocks: blindBlocks(a.Blind)},
			page.Section{Title: "Ratings" + suffix, Blocks: ratingBlocks(a.Ratings)})
	}
	p.Sections = append(p.Sections, page.Section{Title: "Pairs of emotion and action", Blocks: pairBlocks(r)})
	return p.Write(dir)
}

func interval(s playtest.Share) string {
	if s.Of == 0 {
		return "–"
	}
	return page.Rate(s.Rate(), s.Interval)
}

func episodeBlocks(r *playtest.Report, a *playtest.ArenaReport) []*page.Block {
	if len(a.Rows) == 0 {
		return []*page.Block{page.Note("Nobody has played yet.")}
	}
	rows := [][]string{{"Group", "Against", "Won", "Finished", "Win rate (95% interval)", "Abandoned"}}
	for _, row := range a.Rows {
		rows = append(rows, []string{row.Group, row.Cast, strconv.Itoa(row.Wins), strconv.Itoa(row.Games), interval(playtest.ShareOf(row.Wins, row.Games)), strconv.Itoa(row.Abandoned)})
	}
	return []*page.Block{
		page.Table(participants(r, a), rows),
		page.Note("An abandoned episode counts as no game, so many of them may hide losses. The intervals take episodes as independent, which those of one person are not quite."),
	}
}

func blindBlocks(f *playtest.BlindFigures) []*page.Block {
	if f == nil {
		return nil
	}
	rows := [][]string{slices.Concat([]string{"Drove them"}, f.Emotions, []string{"Named rightly (95% interval)"})}
	for truth, counts := range f.Confusion {
		asked := 0
		for _, count := range counts {
			asked += count
		}
		rows = append(rows, slices.Concat([]string{f.Emotions[truth]}, cells(counts), []string{interval(playtest.ShareOf(counts[truth], asked))}))
	}
	tone := map[string]page.Tone{playtest.AboveChance: page.Good, playtest.AtChance: page.Unsure, playtest.BelowChance: page.Bad}[f.Verdict]
	return []*page.Block{page.Verdict(blindSentence(f), tone), page.Table("Confusion matrix: each row is the emotion that drove the marked NPCs, and each column the one that was named", rows)}
}

func ratingBlocks(ratings []playtest.RatingFigures) []*page.Block {
	if ratings == nil {
		return nil
	}
	rows := [][]string{slices.Concat([]string{"Emotion"}, playtest.Grades, []string{"Good or better (95% interval)"})}
	for _, f := range ratings {
		rows = append(rows, slices.Concat([]string{f.Emotion}, cells(f.Counts), []string{interval(f.GoodOrBetter)}))
	}
	return []*page.Block{page.Table("How well each emotion was shown: the participants who gave each rating, as in the GENIE paper's Table IV", rows)}
}

// bands are the rows of the paper's Table III.
var bands = [...]string{"less than 33%", "between 33% and 66%", "more than 66%"}

// countBands counts the pairs that fall in each band.
func countBands(pairs []playtest.PairFigures) (counts [len(bands)]int) {
	for _, f := range pairs {
		switch rate := f.Noticed.Rate(); {
		case rate < 0.33:
			counts[0]++
		case rate <= 0.66:
			counts[1]++
		default:
			counts[2]++
		}
	}
	return counts
}

func pairBlocks(r *playtest.Report) []*page.Block {
	summary := [][]string{{"Share of players"}, {bands[0]}, {bands[1]}, {bands[2]}}
	var details []*page.Block
	for _, a := range r.Arenas {
		if a.Pairs == nil {
			continue
		}
		summary[0] = append(summary[0], a.Arena)
		for band, count := range countBands(a.Pairs) {
			summary[band+1] = append(summary[band+1], strconv.Itoa(count))
		}
		rows := [][]string{{"Pair", "Noticed by", "Share (95% interval)"}}
		for _, f := range a.Pairs {
			rows = append(rows, []string{f.Name(), fmt.Sprintf("%d of %d", f.Noticed.Count, f.Noticed.Of), interval(f.Noticed)})
		}
		details = append(details, page.Table("Each pair in "+a.Arena, rows))
	}
	if details == nil {
		return nil
	}
	return slices.Concat([]*page.Block{page.Table("Pairs by the share of players who noticed them, as in the GENIE paper's Table III", summary)}, details,
		[]*page.Block{page.Note("Pairs and ratings are what participants say of themselves, and have no chance level. The blind form has one.")})
}

func cells(counts []int) (texts []string) {
	for _, count := range counts {
		texts = append(texts, strconv.Itoa(count))
	}
	return texts
}
