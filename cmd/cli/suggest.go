package cli

import (
	"fmt"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/exploit"
	"github.com/npc-emotion-lab/genie/internal/feature/suggest"
	suggestreport "github.com/npc-emotion-lab/genie/internal/feature/suggest/report"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func suggestCommand() *cli.Command {
	return &cli.Command{
		Name: "suggest", Usage: "propose small edits to the NPCs' trees, each with its measured effect", ArgsUsage: "EXPERIMENT",
		Description: examples("Given the folder of an exploit, it closes that hole. It changes none of your files: each suggestion is\nan experiment of its own, with a patch.",
			"genie suggest my-game --population tuned --for harder --out ideas", "genie suggest holes --out fixes"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "for", Usage: "the `AIM`: fitness, harder, easier or variety", DefaultText: "harder, for the folder of an exploit"},
			populationFlag(), replicateFlag(),
			&cli.StringFlag{Name: "min-variety", Usage: "keep at least this `SHARE` of the unedited trees' variety", Value: "80%"},
			budgetFlag("80000; for an outside game, 3000"),
			&cli.StringFlag{Name: "out", Usage: "write the suggestions and the report to `DIR`", DefaultText: "a new folder under runs/"},
			resumeFlag(), setFlag(), workersFlag(), onFlag(), srunFlag(),
		},
		Action: runSuggest,
	}
}

func runSuggest(c *cli.Context) error {
	options, err := readSuggestOptions(c)
	if err != nil {
		return err
	}
	loader := loaderOf(c)
	loader.Unscored = options.For != suggest.Fitness
	newPlan := func(experiment *config.Experiment, cast config.Cast) (castPlan[*suggest.Report], error) {
		if options.Exploit == nil && !c.IsSet("for") {
			return nil, usageError(c.Command, "suggest needs --for fitness, harder, easier or variety, or else the folder of an exploit")
		}
		options.Cast = cast
		return suggest.NewPlan(experiment, options)
	}
	return search[*suggest.Report]{
		kind: store.Suggest, save: suggestreport.Save, read: suggest.Read, answer: answerSuggest,
	}.runAgainstCast(c, loader, newPlan, nil)
}

func readSuggestOptions(c *cli.Context) (options suggest.Options, err error) {
	if options.Budget, err = readBudget(c); err != nil {
		return options, err
	}
	if err := readRate(c, "min-variety", &options.MinVariety); err != nil {
		return options, err
	}
	options.For = suggest.Harder
	if c.IsSet("for") {
		if options.For, err = suggest.ParseAim(c.String("for")); err != nil {
			return options, input.Errorf("--for: %v", err)
		}
	}
	source := c.Args().First()
	folder := filepath.Dir(document.FileIn(source, store.ExperimentFile))
	if options.For == suggest.Harder && !isPreset(c, source) {
		if options.Exploit, err = readExploit(folder); err != nil {
			return options, err
		}
	}
	if options.Exploit == nil && !c.IsSet("for") && store.KindOf(folder) == store.Exploit {
		return options, usageError(c.Command, "no exploit was found in %s, so there is no hole to close; for another aim, give --for", source)
	}
	return options, nil
}

// readExploit returns nil unless the player of a folder's experiment has an exploit. Suggestions against one keep a copy of it.
func readExploit(dir string) (*suggest.Exploit, error) {
	switch store.KindOf(dir) {
	case store.Exploit:
		report, err := exploit.Read(dir)
		if err != nil || !report.Found {
			return nil, err
		}
		return &suggest.Exploit{BaselineTree: report.BaselineTree, Strategy: report.Strategy.Tree, TreePaths: report.TreePaths}, nil
	case store.Suggest:
		report, err := suggest.Read(dir)
		if err != nil {
			return nil, err
		}
		return report.Exploit, nil
	}
	return nil, nil
}

func answerSuggest(c *cli.Context, report *suggest.Report, dir string) error {
	lines := []string{suggestreport.Headline(report)}
	for _, n := range report.Suggestions {
		lines = append(lines, n.Folder+". "+suggestreport.Effect(report, n))
		lines = append(lines, indented(append(suggestreport.SideEffects(report, n), n.Edits...))...)
	}
	lines = append(lines, suggestreport.Evidence(report), "The report is "+pageIn(dir)+".")
	if len(report.Suggestions) > 0 {
		best := filepath.Join(dir, report.Suggestions[0].Folder)
		lines = append(lines, "The first is the experiment "+best+", and its patch is "+filepath.Join(best, store.PatchFile)+".")
	} else if holes := c.Args().First(); report.Exploit != nil && store.KindOf(holes) == store.Exploit {
		lines = append(lines, "If players will learn the strategy, tune the cast against it instead, as the first command does.",
			onPaths(c, "tune", holes).with("--win-rate", exampleWinRate).next())
	}
	return answer(c, struct {
		Out  string `json:"out"`
		Page string `json:"report"`
		*suggest.Report
	}{dir, pageIn(dir), report}, append(lines, afterSuggest(c, report, dir).next())...)
}

// afterSuggest tries the best suggestion or, if there is none, searches for longer.
func afterSuggest(c *cli.Context, report *suggest.Report, dir string) commandLine {
	if len(report.Suggestions) == 0 {
		return onPaths(c, "suggest", dir).with("--for", string(report.For), "--budget", fmt.Sprint(3*report.Episodes)).withTyped(c, "min-variety")
	}
	best := report.Suggestions[0]
	if best.Gains != nil { // closing a hole moves the usual player's win rate too
		return onPaths(c, "tune", filepath.Join(dir, best.Folder)).with("--win-rate", output.Percent(best.WinRateBefore, 0))
	}
	return onPaths(c, "play", filepath.Join(dir, best.Folder))
}
