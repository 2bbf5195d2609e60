package reports

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/render/summary"
)

// Story says in plain sentences what a run changed, or how a cast played.
//
// It says that a figure rose or fell only if the 95% intervals agree: with
// several replicates, that of the mean change; with one, those of its episodes.
func Story(measured *result.Summary) []string { return summary.Of(measured).Sentences() }

// writePage writes report.html around plots that are already saved.
func writePage(dir string, run *result.Summary, plots []*page.Block) error {
	s, plan := summary.Of(run), run.Plan
	title, subject := "Evolution in the ", "the last generation"
	sizes := fmt.Sprintf("Population %d, %s, %s, %s selection", plan.Population, page.Count(plan.Generations, "generation"), page.Count(plan.Replicates, "replicate"), plan.Selection)
	if plan.Generations == 0 {
		title, subject = "Play in the ", "the population"
		sizes = page.Count(plan.Replicates, "replicate") + ", with no evolution"
	}
	opening := []*page.Block{page.Headlines(s.Headlines()...), page.Sentences(s.Sentences()...)}
	if len(plan.Classes) > 1 {
		opening = append(opening, page.Table(strings.ToUpper(subject[:1])+subject[1:]+", class by class", s.ClassRows()))
	}
	if rows := s.OpponentRows(); len(rows) > 1 {
		opening = append(opening, page.Table("Against the further opponents of evaluate.players", rows))
	}
	behaviours, err := behaviourSections(dir, subject)
	if err != nil {
		return err
	}
	if plan.Generations == 0 && len(plan.Endings) > 0 {
		behaviours = nil // in a social scenario, genomes only fill in the traits that its named people lack
	}
	repeat := page.RepeatSection("run", store.ExperimentFile)
	if run.Inputs["scoring"] == "delegate" {
		repeat.Blocks = []*page.Block{page.Note("Go code scored this run, so only that program can repeat it, from experiment.yaml.")}
	}
	return page.Page{
		Title:    title + plan.Arena + " arena",
		Subtitle: fmt.Sprintf("%s. Measured on %s.", sizes, page.Count(run.Replicates[0].Episodes, "fresh episode")),
		Sections: slices.Concat([]page.Section{{Title: "What happened", Blocks: opening}, {Title: "Plots", Blocks: []*page.Block{page.Gallery(plots...)}}}, behaviours, []page.Section{repeat}),
	}.Write(dir)
}

func behaviourSections(dir, subject string) ([]page.Section, error) {
	if _, err := os.Stat(filepath.Join(dir, store.BehaviourFile)); errors.Is(err, fs.ErrNotExist) {
		return []page.Section{{Title: "Archetypes and trees", Blocks: []*page.Block{
			page.Note("This folder has no " + store.BehaviourFile + ". Repeating the run writes one, and genie tree draws the trees without it."),
		}}}, nil
	}
	record, err := behaviour.Read(dir)
	return page.Behaviour(subject, page.Cast{Record: record}), err
}
