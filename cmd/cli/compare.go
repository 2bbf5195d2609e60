package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/gate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func compareCommand() *cli.Command {
	return &cli.Command{
		Name: "compare", Usage: "check two runs, or two plays, for a regression", ArgsUsage: "BASELINE CANDIDATE",
		Description: examples("Each is a folder or its summary.json. The exit code is 0 for a pass, 1 for a regression and 3 if inconclusive.",
			"genie compare baseline.json runs/fps-002 --junit report.xml", "genie compare baseline.json played --metric player_win_rate=0.03 --accept"),
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "metric", Usage: "hold a metric, as `NAME[:drop|rise|both][=EFFECT]`, where EFFECT is the smallest change that matters"},
			&cli.StringFlag{Name: "junit", Usage: "also write JUnit XML to `FILE`"},
			&cli.StringFlag{Name: "markdown", Usage: "also write Markdown to `FILE`"},
			&cli.BoolFlag{Name: "accept", Usage: "make the candidate the baseline, with the --metric limits, and exit 0", DisableDefaultText: true},
			workersFlag(),
		},
		Action: compare,
	}
}

func compare(c *cli.Context) error {
	var limits []gate.Limit
	for _, text := range c.StringSlice("metric") {
		limit, err := gate.ParseLimit(text)
		if err != nil {
			return err
		}
		limits = append(limits, limit)
	}
	path := c.Args().First()
	for _, dir := range c.Args().Slice() {
		if err := refuseWithoutSummary(c, dir); err != nil {
			return err
		}
	}
	candidate, err := store.ReadSummary(c.Args().Get(1))
	if err != nil {
		return err
	}
	baseline := &gate.Baseline{Summary: candidate} // the first accept has nothing before it
	info, err := os.Stat(gate.FileOf(path))
	isFirst := c.Bool("accept") && (err != nil || info.Size() == 0)
	if !isFirst {
		if baseline, err = gate.ReadBaseline(path); err != nil {
			return err
		}
	}
	result, err := gate.Compare(baseline, candidate, limits)
	if err != nil {
		return err
	}
	if err := errors.Join(writeReport(c.String("junit"), result.WriteJUnit), writeReport(c.String("markdown"), result.WriteMarkdown)); err != nil {
		return err
	}
	var sentences []string
	for _, check := range result.Checks {
		sentences = append(sentences, fmt.Sprintf("%s: %s, %s.", check.Verdict, check.Metric, check.Sentence(result.Kind)))
	}
	last := "Verdict: " + string(result.Verdict) + "."
	if c.Bool("accept") {
		if err := baseline.Accepting(candidate, limits).Save(path); err != nil {
			return err
		}
		if dir := filepath.Dir(gate.FileOf(path)); filepath.Base(gate.FileOf(path)) == store.SummaryFile && store.Holds(dir, store.StatusFile) {
			warn(c, fmt.Sprintf("the summary in %[1]s no longer matches its tables; genie run %[1]s --resume restores it. Keep a baseline in a file of its own.", output.ShellWord(dir)))
		}
		last = "Accepted: " + gate.FileOf(path) + " now holds the candidate."
	}
	lines := slices.Concat([]string{result.Context()}, indented(sentences), []string{last})
	if isFirst {
		lines = []string{"There was no baseline to compare with.", last}
	}
	if err := answer(c, result, lines...); err != nil || c.Bool("accept") {
		return err
	}
	return map[gate.Verdict]error{gate.Regression: verdictError(exitNegative), gate.Inconclusive: verdictError(exitInconclusive)}[result.Verdict]
}

func writeReport(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return output.Write(path, write)
}
