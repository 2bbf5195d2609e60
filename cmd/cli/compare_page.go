package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/gate"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/ui/comparison"
)

// A comparisonAnswer is the JSON of compare. Only --html adds to the gate's result.
type comparisonAnswer struct {
	*gate.Result
	Page   string              `json:"page,omitempty"`
	Replay *comparison.Finding `json:"replay,omitempty"`
}

// claimComparisonPage lets the page replace an earlier one, as the other reports do, but not a result's own report.
func claimComparisonPage(c *cli.Context) error {
	if !c.IsSet("html") {
		return refuseFlags(c, "it goes with --html", "allow-command")
	}
	path := c.String("html")
	if kind := store.KindOf(filepath.Dir(path)); kind != nil && input.Fold(filepath.Base(path)) == store.PageFile {
		return input.Errorf("%s is the report of a %s; choose another name", path, kind.Name)
	}
	return cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), claimOutput(c, path, ".html", true))
}

// writeComparisonPage does what --html asks. Whatever keeps the episodes from being played is
// said, and is no error, so that asking for the page never changes the gate's exit code.
func writeComparisonPage(c *cli.Context, compared *gate.Result, before, after *result.Summary) (_ comparisonAnswer, lines []string, _ error) {
	path := c.String("html")
	if path == "" {
		return comparisonAnswer{Result: compared}, nil, nil
	}
	loader := loaderOf(c)
	loader.NoCommands = !c.Bool("allow-command")
	report := comparison.Report{Names: [2]string(c.Args().Slice()), Result: compared}
	var obstacles [2]error
	for i, summary := range []*result.Summary{before, after} {
		report.Sides[i], obstacles[i] = comparison.Open(loader, report.Names[i], summary)
	}
	obstacle := cmp.Or(obstacles[0], obstacles[1])
	if before == after { // as at the first --accept
		obstacle = errors.New("there was no baseline to compare with")
	}
	if obstacle == nil {
		report.Finding, obstacle = comparison.Search(c.Context, report.Sides[0], report.Sides[1])
	}
	if obstacle != nil {
		report.Finding = &comparison.Finding{Skipped: obstacle.Error()}
	}
	if err := c.Err(); err != nil {
		return comparisonAnswer{}, nil, err
	}
	lines = append([]string{report.Finding.Heading()}, indented(report.Finding.Details())...)
	return comparisonAnswer{compared, path, report.Finding}, append(lines, "Wrote "+path), report.Write(path)
}

// keepPlayInputs saves what a play played, so that compare can play it again.
func keepPlayInputs(c *cli.Context, e *config.Experiment, options measure.PlayOptions) error {
	if options.Out == "" {
		return nil
	}
	dir := filepath.Join(options.Out, store.PlayInputsFolder)
	if _, err := os.Lstat(dir); err == nil {
		aside, err := store.SetAside(dir)
		if err != nil {
			return err
		}
		warn(c, fmt.Sprintf("%s is written again; what it held is in %s", dir, aside))
	}
	return comparison.SavePlay(dir, e, options.Cast, options.Pin)
}
