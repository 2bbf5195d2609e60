package cli

import (
	"cmp"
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
			&cli.StringSliceFlag{Name: "metric", Usage: "hold a metric, or behaviour, action.NAME or event.NAME, as `NAME[:drop|rise|both][=EFFECT]`, where EFFECT is the smallest change that matters"},
			&cli.StringFlag{Name: "junit", Usage: "also write JUnit XML to `FILE`"},
			&cli.StringFlag{Name: "markdown", Usage: "also write Markdown to `FILE`"},
			&cli.StringFlag{Name: "html", Usage: "also write a page to `FILE`; for two folders, it replays the first episode that plays differently"},
			&cli.BoolFlag{Name: "accept", Usage: "make the candidate the baseline, with the --metric limits, and exit 0", DisableDefaultText: true},
			workersFlag(), allowCommandFlag(),
		},
		Action: compare,
	}
}

func compare(c *cli.Context) error {
	limits, err := readLimits(c)
	if err != nil {
		return err
	}
	for _, dir := range c.Args().Slice() {
		if err := refuseWithoutSummary(c, dir); err != nil {
			return err
		}
	}
	candidate, err := gate.ReadBaseline(c.Args().Get(1))
	if err != nil {
		return err
	}
	if err := claimCompareFiles(c); err != nil {
		return err
	}
	path := c.Args().First()
	baseline := &gate.Baseline{Summary: candidate.Summary} // the first accept has nothing before it
	info, err := os.Stat(gate.FileOf(path))
	isFirst := c.Bool("accept") && (err != nil || info.Size() == 0)
	if !isFirst {
		if baseline, err = gate.ReadBaseline(path); err != nil {
			return explainBadBaseline(c, err)
		}
	}
	result, err := gate.Compare(baseline, candidate.Summary, limits)
	if err != nil {
		return err
	}
	if err := errors.Join(writeReport(c.String("junit"), result.WriteJUnit), writeReport(c.String("markdown"), result.WriteMarkdown)); err != nil {
		return err
	}
	lines := describeChecks(c, result)
	if isFirst {
		lines = []string{"There was no baseline to compare with."}
	}
	document, pageLines, err := writeComparisonPage(c, result, baseline.Summary, candidate.Summary)
	if err != nil {
		return err
	}
	lines = append(lines, pageLines...)
	if c.Bool("accept") {
		if err := accept(c, baseline.Accepting(candidate, limits), path); err != nil {
			return err
		}
		return answer(c, document, append(lines, "Accepted: "+gate.FileOf(path)+" now holds the candidate.", afterCompare(c).next())...)
	}
	lines = append(lines, "Verdict: "+result.Conclusion()+".")
	if result.Verdict != gate.Pass && c.IsSet("html") {
		lines = append(lines, "Accept the candidate only if you meant this change.")
	}
	if err := answer(c, document, append(lines, afterCompare(c).next())...); err != nil {
		return err
	}
	return map[gate.Verdict]error{gate.Regression: verdictError(exitNegative), gate.Inconclusive: verdictError(exitInconclusive)}[result.Verdict]
}

// explainBadBaseline says how to get a baseline file where there is none that can be read.
func explainBadBaseline(c *cli.Context, err error) error {
	info, statErr := os.Stat(c.Args().First())
	switch {
	case statErr != nil && filepath.Ext(c.Args().First()) == ".json":
		return fmt.Errorf("%w; to record a first baseline, add --accept", err)
	case statErr == nil && !info.IsDir() && c.Bool("accept"):
		return fmt.Errorf("%w; mend it or, to start again without its limits, delete it", err)
	}
	return err
}

// afterCompare leads from a verdict to the page that explains it, and from there to accepting the candidate.
func afterCompare(c *cli.Context) commandLine {
	same := onPaths(c, "compare", c.Args().Slice()...)
	switch {
	case c.Bool("accept"): // the baseline now holds the limits
		return same
	case !c.IsSet("html"):
		return same.withTyped(c, "metric").with("--html", unusedPath("comparison", ".html"))
	case filepath.Base(gate.FileOf(c.Args().First())) == store.SummaryFile: // a result is not to be replaced
		return baselineLine(c, c.Args().Get(1)).withTyped(c, "metric")
	}
	return same.withTyped(c, "metric").with("--accept")
}

func readLimits(c *cli.Context) (limits []gate.Limit, _ error) {
	for _, text := range c.StringSlice("metric") {
		limit, err := gate.ParseLimit(text)
		if err != nil {
			return nil, err
		}
		limits = append(limits, limit)
	}
	return limits, nil
}

// claimCompareFiles makes their folders if need be. A report may replace an earlier one, since CI runs again in one place.
func claimCompareFiles(c *cli.Context) error {
	files, baseline := filesOf(c.App), gate.FileOf(c.Args().First())
	if c.Bool("accept") {
		if err := cmp.Or(os.MkdirAll(filepath.Dir(baseline), 0o777), files.claim(baseline)); err != nil {
			return err
		}
	}
	files.add(baseline)
	files.add(gate.FileOf(c.Args().Get(1)))
	for _, report := range [][2]string{{c.String("junit"), ".xml"}, {c.String("markdown"), ".md"}} {
		if report[0] == "" {
			continue
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(report[0]), 0o777), claimOutput(c, report[0], report[1], true)); err != nil {
			return err
		}
	}
	return claimComparisonPage(c)
}

func describeChecks(c *cli.Context, result *gate.Result) []string {
	for _, doubt := range result.Doubts {
		warn(c, doubt)
	}
	var sentences []string
	for _, check := range result.Checks {
		sentences = append(sentences, fmt.Sprintf("%s: %s, %s.", check.Verdict, result.Name(check), result.Sentence(check)))
	}
	return slices.Concat([]string{result.Context()}, indented(sentences),
		underHeading(gate.BehaviourHeading, result.BehaviourLines()), indented(result.BehaviourNotes))
}

// accept keeps a run's or a play's own summary beside the baseline that takes its place.
func accept(c *cli.Context, baseline *gate.Baseline, path string) error {
	file := gate.FileOf(path)
	if old, err := gate.ReadBaseline(file); err == nil && old.Version == "" && filepath.Base(file) == store.SummaryFile {
		aside, err := store.SetAside(file)
		if err != nil {
			return err
		}
		warn(c, fmt.Sprintf("%s was a result, which is now %s. Keep a baseline in a file of its own.", file, aside))
	}
	return baseline.Save(file)
}

func writeReport(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	return output.Write(path, write)
}
