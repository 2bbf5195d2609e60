package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/calibrate"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	tunereport "github.com/npc-emotion-lab/genie/internal/feature/tune/report"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func tuneCommand() *cli.Command {
	return &cli.Command{
		Name: "tune", Usage: "find a varied cast that the player beats as often as asked", ArgsUsage: "EXPERIMENT",
		Description: examples("It tunes every class at once, and uses no scoring. It exits 1 if a target is missed, and still writes the nearest cast.\nWith --tolerance, it exits 3 if the budget ends before the verdict is settled.",
			"genie tune fps --win-rate 60% --out tuned",
			"genie tune my-game --win-rate 60% --budget 200 --out rough --resume",
			"genie tune my-game --win-rate 60% --from rough --tolerance 3% --out exact",
			"genie tune my-game --win-rate easy=80%,normal=60%,hard=40% --player novice=0.2,expert=0.8 --out ladder",
			"genie tune fps --one-cast --player novice=0.3,expert=0.7 --win-rate 40%@novice,75%@expert --at-most surrender=0.1 --out both",
			"genie tune my-game --curve 80%,70%,60% --out levels",
			"genie tune my-game --players calibrated --win-rate 60%@novices --seconds 70 --out for-novices"),
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "win-rate", Usage: "the player's win `RATE`, as 0.6 or 60%; or several, each as NAME=RATE[@PLAYER]"},
			&cli.StringSliceFlag{Name: "curve", Usage: "instead, a win rate for each of the experiment's levels, as `RATE,RATE,...`"},
			&cli.BoolFlag{Name: "one-cast", Usage: "find one cast that meets all the targets, which then need no names", DisableDefaultText: true},
			&cli.StringSliceFlag{Name: "at-most", Usage: "keep an event's mean in a life to at most N, as `EVENT=N`"},
			&cli.StringSliceFlag{Name: "at-least", Usage: "keep an event's mean in a life to at least N, as `EVENT=N`"},
			&cli.StringSliceFlag{Name: "seconds", Usage: "also aim at a mean episode of `[NAME=]SECONDS`"},
			&cli.StringSliceFlag{Name: "player", Usage: "a further player to measure against or aim at, as `NAME=SKILL[:STYLE]`"},
			&cli.StringFlag{Name: "players", Usage: "take further players from the `DIR` that calibrate wrote"},
			&cli.StringFlag{Name: "min-variety", Usage: "miss a target sooner than keep less than this `SHARE` of random genomes' variety", Value: "0"},
			budgetFlag("no limit"),
			&cli.StringFlag{Name: "tolerance", Usage: "play until the win rate is known to be within `P` of the target, or beyond it, as 0.02 or 2%", DefaultText: "judge at 3%"},
			&cli.IntFlag{Name: "episodes", Usage: "also measure each cast on `N` fresh episodes; the search grows in step", DefaultText: "none"},
			&cli.StringFlag{Name: "from", Usage: "start from what the tune in `DIR` learned"},
			resumeFlag(),
			&cli.StringFlag{Name: "out", Usage: "write the casts, plots and report to `DIR`", DefaultText: "a new folder under runs/"},
			setFlag(), workersFlag(), onFlag(), srunFlag(),
		},
		Action: runTune,
	}
}

func runTune(c *cli.Context) error {
	options, err := tuneOptions(c)
	if err != nil {
		return err
	}
	experiment, err := load(c)
	if err != nil {
		return err
	}
	if err := addCalibrated(c, experiment, &options); err != nil {
		return err
	}
	files := map[string]any{}
	if c.IsSet("players") {
		files["--players"] = options.Players
	}
	if c.IsSet("from") {
		if options.From, err = tune.ReadEarlier(experiment, c.String("from")); err != nil {
			return err
		}
		files["--from"] = options.From.Content()
	}
	return search[*tune.Report]{
		kind: store.Tune, experiment: experiment, files: files,
		play: func(j job, dir string) (*tune.Report, error) {
			report, err := tuneWithForecast(j, experiment, options, "Tuning")
			if err != nil && report != nil {
				saveBestSoFar(c, report, dir)
			}
			return report, err
		},
		save: saveTuneWithReplays(c, experiment), read: tunereport.Read,
		answer: func(c *cli.Context, report *tune.Report, dir string) error {
			return answerWithVerdict(c, report, dir, exploitTuned(c, experiment, report, dir))
		},
	}.run(c)
}

func tuneWithForecast(j job, experiment *config.Experiment, options tune.Options, stage string) (*tune.Report, error) {
	var bar *forecast
	options.Options, bar = j.options(stage)
	defer bar.clear()
	bar.isRough = options.Tolerance > 0
	if j.Command.Name == "tune" && options.Budget == 0 {
		bar.advise = func(timeOf func(int) time.Duration) {
			adviseBudget(j.App, tune.SmallerBudgets(experiment, options), timeOf)
		}
	}
	return tune.Run(j.journalled, experiment, options)
}

func adviseBudget(app *cli.App, choices []tune.Choice, timeOf func(episodes int) time.Duration) {
	var rows [][]string
	for _, choice := range choices {
		rows = append(rows, []string{fmt.Sprint("--budget ", choice.Budget), roughly(timeOf(choice.Budget)), fmt.Sprintf("within about %.0f points, 19 times in 20", 100*choice.Margin)})
	}
	if len(rows) > 0 {
		tell(app, "To finish sooner, press Ctrl-C now, and start afresh with a budget:\n%s", aligned(rows))
	}
}

func saveBestSoFar(c *cli.Context, report *tune.Report, dir string) {
	if err := report.SaveCasts(dir); err != nil {
		warn(c, "the best cast so far could not be written: "+err.Error())
		return
	}
	for _, cast := range report.Casts {
		tell(c.App, "The best cast so far is %s. %s", tune.CastFile(dir, cast.Target), tunereport.SoFar(&cast))
	}
}

// answerWithVerdict goes by the key "met" unless there is a tolerance, since scripts rely on that.
func answerWithVerdict(c *cli.Context, report *tune.Report, dir string, next []string) error {
	switch err := answerTuning(c, report, dir, next...); {
	case err != nil:
		return err
	case c.IsSet("tolerance"):
		return map[estimate.TargetVerdict]error{estimate.Missed: verdictError(exitNegative), estimate.Inconclusive: verdictError(exitInconclusive)}[report.Verdict()]
	case !report.Met():
		return verdictError(exitNegative)
	}
	return nil
}

func tuneOptions(c *cli.Context) (options tune.Options, err error) {
	options.Episodes = c.Int("episodes")
	if options.Budget, err = readBudget(c); err != nil {
		return options, err
	}
	switch {
	case !c.IsSet("win-rate") && !c.IsSet("curve"):
		return options, usageError(c.Command, "tune needs --win-rate, or --curve")
	case c.IsSet("win-rate") && c.IsSet("curve"):
		return options, usageError(c.Command, "--curve gives the win rates, so it takes no --win-rate")
	case c.IsSet("episodes") && options.Episodes < 1:
		return options, usageError(c.Command, "--episodes must be a number of episodes, not %d", options.Episodes)
	case c.IsSet("episodes") && c.IsSet("tolerance"):
		return options, usageError(c.Command, "--tolerance plays as many episodes as the verdict needs, so it takes no --episodes; cap it with --budget")
	}
	if err := readTargets(c, &options); err != nil {
		return options, err
	}
	if err := tune.ParseSeconds(c.StringSlice("seconds"), options.Targets); err != nil {
		return options, input.Errorf("--seconds: %v", err)
	}
	if options.Players, err = tune.ParsePlayers(c.StringSlice("player")); err != nil {
		return options, input.Errorf("--player: %v", err)
	}
	if c.IsSet("tolerance") {
		if options.Tolerance, err = tune.ParseTolerance(c.String("tolerance")); err != nil {
			return options, input.Errorf("--tolerance: %v", err)
		}
	}
	err = readRate(c, "min-variety", &options.MinVariety)
	return options, err
}

func readTargets(c *cli.Context, options *tune.Options) (err error) {
	flag, parse := "win-rate", tune.ParseTargets
	if c.IsSet("curve") {
		flag, parse = "curve", tune.ParseCurve
	}
	options.OneCast = c.Bool("one-cast")
	if options.Targets, err = parse(c.StringSlice(flag), options.OneCast); err != nil {
		return input.Errorf("--%s: %v", flag, err)
	}
	for _, bound := range []tune.Bound{tune.AtMost, tune.AtLeast} {
		limits, err := tune.ParseLimits(c.StringSlice(bound.Flag()), bound)
		if err != nil {
			return input.Errorf("--%s: %v", bound.Flag(), err)
		}
		options.Limits = append(options.Limits, limits...)
	}
	return nil
}

// addCalibrated leaves out a group that no skill fits, and refuses to aim at one.
func addCalibrated(c *cli.Context, experiment *config.Experiment, options *tune.Options) error {
	if !c.IsSet("players") {
		return nil
	}
	groups, err := calibrate.ReadPlayers(c.String("players"))
	if err != nil {
		return err
	}
	at := input.Place{File: c.String("players")}
	for _, group := range groups {
		isTarget := slices.ContainsFunc(options.Targets, func(t tune.Target) bool { return input.Fold(t.Player) == input.Fold(group.Name) })
		switch {
		case group.Arena != experiment.Plan().Arena:
			return at.Errorf("these players were calibrated in the arena %s, not %s", group.Arena, experiment.Plan().Arena)
		case group.Fits:
			if isTarget && group.Vague {
				warn(c, at.Sprintf("the playtests hardly constrain the skill of the group %s, so its cast may suit it badly", input.Quote(group.Name)))
			}
			options.Players = append(options.Players, tune.Player{Name: group.Name, Skill: group.Skill, Style: group.Style})
		case isTarget:
			return at.Errorf("no skill fits the group %s; to aim at the nearest all the same, give --player NAME=%v", input.Quote(group.Name), group.Skill)
		default:
			warn(c, at.Sprintf("no skill fits the group %s, so it is left out", input.Quote(group.Name)))
		}
	}
	return nil
}

// exploitTuned suggests an attack on the first cast, if a tree can steer the player whom that was tuned for.
func exploitTuned(c *cli.Context, experiment *config.Experiment, report *tune.Report, dir string) []string {
	cast := report.Casts[0]
	if len(experiment.Spec().PlayerActions) == 0 || cast.Player != report.Players[0].Name || cast.Target.Level > 0 {
		return nil
	}
	return []string{onSameExperiment(c, "exploit").with("--population", filepath.Join(dir, cast.Target.Name)).next()}
}

func answerTuning(c *cli.Context, report *tune.Report, dir string, next ...string) error {
	return answer(c, struct {
		Out  string `json:"out"`
		Page string `json:"report"`
		Met  bool   `json:"met"`
		*tune.Report
	}{dir, pageIn(dir), report.Met(), report}, slices.Concat(describeTuning(report, dir), next, []string{exportLine(c, dir).next()})...)
}

func describeTuning(report *tune.Report, dir string) []string {
	var lines []string
	if report.Change != nil {
		lines = indented([]string{tunereport.SinceEarlier(report.Change)})
	}
	for _, cast := range report.Casts {
		lines = append(lines, tunereport.Headline(&cast))
		lines = append(lines, indented(tunereport.Sentences(report, &cast))...)
		if len(report.Casts) == 1 {
			lines = append(lines, "In play:")
			lines = append(lines, indented(tunereport.InPlay(&cast))...)
			lines = append(lines, "Archetypes, by what sets each apart from the rest of its class:")
			for _, a := range cast.Archetypes {
				lines = append(lines, "  "+a.String())
			}
		}
	}
	if report.GeneratedLevels {
		lines = append(lines, indented([]string{tunereport.LevelsCaveat})...)
	}
	if tunereport.HasLadderTable(report) {
		lines = append(lines, "", tunereport.LadderCaption+":", aligned(tunereport.LadderTable(report)), "")
	}
	first := tune.CastFile(dir, report.Casts[0].Target)
	if len(report.Casts) > 1 {
		return append(lines, fmt.Sprintf("Each cast is in a folder such as %s. The report is %s.", filepath.Dir(first), pageIn(dir)))
	}
	return append(lines, fmt.Sprintf("The cast is %s. The report is %s.", first, pageIn(dir)))
}

// aligned lays rows out as an indented table.
func aligned(rows [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		printf(table, "  %s\n", strings.Join(row, "\t"))
	}
	_ = table.Flush() // into memory
	return strings.TrimRight(text.String(), "\n")
}
