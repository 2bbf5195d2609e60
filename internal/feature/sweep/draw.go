package sweep

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// draw writes the plots and the page, for the runs that are finished.
func (s *Sweep) draw(table *Table, finished []int, arena string) (err error) {
	shown := s.withoutFolders()
	var keys []string
	for _, axis := range s.Axes {
		keys = append(keys, axis.Key)
	}
	c := comparison{
		title: "A sweep in the " + arena + " arena", subtitle: page.Count(s.Runs(), "run") + ", over " + strings.Join(keys, " by ") + ".",
		table: table, arguments: []string{"run", store.ExperimentFile},
	}
	if missing := s.Runs() - len(finished); missing > 0 {
		c.warnings = []string{fmt.Sprintf("Not finished, and left out: %d of %d runs. In this folder, genie run . --resume plays them.", missing, s.Runs())}
	}
	for _, run := range finished {
		c.runs = append(c.runs, shownRun{number: run, name: runName(run), label: shown.label(run), dir: runName(run)})
	}
	if c.plots, err = shown.plotEffects(table); err != nil {
		return err
	}
	return c.write(s.Dir)
}

// absoluteFolder matches the folders of a path that starts a value, or one within a map or a list.
var absoluteFolder = regexp.MustCompile(`(^|[ \["])(?:[A-Za-z]:)?[/\\](?:[^,"]*[/\\])?`)

// withoutFolders keeps the machine's own paths out of what is drawn, which is meant to be passed on.
func (s *Sweep) withoutFolders() *Sweep {
	shown := &Sweep{Axes: slices.Clone(s.Axes), Dir: s.Dir}
	for i, axis := range s.Axes {
		shown.Axes[i].Values = nil
		for _, value := range axis.Values {
			shown.Axes[i].Values = append(shown.Axes[i].Values, absoluteFolder.ReplaceAllString(value, "$1"))
		}
	}
	return shown
}

// RunsWithoutPages lists the folders of the finished runs to which the sweep's page could not link.
func (s *Sweep) RunsWithoutPages() (dirs []string) {
	finished, _ := s.takeStock()
	for _, run := range finished {
		if (shownRun{dir: runName(run)}).link(s.Dir) == "" {
			dirs = append(dirs, s.runDir(run))
		}
	}
	return dirs
}
