package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
	playtestreport "github.com/npc-emotion-lab/genie/internal/feature/playtest/report"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/ui/loopback"
	"github.com/npc-emotion-lab/genie/internal/ui/player"
)

func playtestCommand() *cli.Command {
	return &cli.Command{
		Name: "playtest", Usage: "play against a cast in a browser, or run a perception study", ArgsUsage: "EXPERIMENT",
		Description: examples("Open the address that it prints; Ctrl-C stops it. Each episode is saved as it ends, and counts in\n"+
			"playtests.csv, which calibrate reads. The same command goes on with its folder.",
			"genie playtest fps --out played", "genie playtest my-game --ladder ladder --group novices --out played",
			"genie playtest my-game --ladder ladder --win-rate 60% --out adaptive", "genie playtest fps --study --out study"),
		Flags: []cli.Flag{
			populationFlag(), replicateFlag(),
			&cli.StringFlag{Name: "ladder", Usage: "let the player pick a rung of the `DIR` that tune wrote, or start the live pool from it", TakesFile: true},
			&cli.StringFlag{Name: "win-rate", Usage: "give each participant a live pool that aims at this win `RATE`, as 0.6 or 60%"},
			&cli.BoolFlag{Name: "study", Usage: "play an episode for each emotion, and ask what was seen", DisableDefaultText: true},
			&cli.StringSliceFlag{Name: "forms", Usage: "of a study: ask only these `NAMES` among blind, pairs and ratings", DefaultText: "all"},
			&cli.StringFlag{Name: "group", Usage: "count the episodes under `NAME` in playtests.csv", DefaultText: "players"},
			&cli.BoolFlag{Name: "scripted", Usage: "a dry run with no page: the scripted player plays, and answers at random", DisableDefaultText: true},
			budgetFlag(fmt.Sprintf("no limit, or %d if scripted", playtest.DefaultScriptedEpisodes)),
			&cli.StringFlag{Name: "out", Usage: "write the playthroughs, tables and report to `DIR`", DefaultText: "a new folder under runs/"},
			&cli.BoolFlag{Name: "resume", Usage: "go on with the folder of --out, as a playtest always does", DisableDefaultText: true},
			portFlag(), setFlag(), workersFlag(),
		},
		Action: runPlaytest,
	}
}

func runPlaytest(c *cli.Context) error {
	if err := checkPort(c); err != nil {
		return err
	}
	experiment, err := load(c)
	if err != nil {
		return err
	}
	options, err := playtestOptions(c, experiment)
	if err != nil {
		return err
	}
	hold := func(dir string) error { return servePlaytest(c, experiment, dir, options) }
	if options.Scripted {
		hold = func(dir string) error { return scriptPlaytest(c, experiment, dir, options) }
	}
	if c.IsSet("out") {
		return hold(c.String("out"))
	}
	return store.InNumbered("playtest", hold)
}

func playtestOptions(c *cli.Context, experiment *config.Experiment) (o playtest.Options, err error) {
	o = playtest.Options{Group: c.String("group"), Scripted: c.Bool("scripted")}
	o.Workers = c.Int("workers")
	if o.Budget, err = readBudget(c); err != nil {
		return o, err
	}
	if o.Forms, err = readForms(c); err != nil {
		return o, err
	}
	if c.IsSet("win-rate") {
		if err := readRate(c, "win-rate", &o.WinRate); err != nil {
			return o, err
		}
		if o.WinRate <= 0 || o.WinRate >= 1 {
			return o, usageError(c.Command, "--win-rate must be above 0%% and below 100%%")
		}
	}
	if c.IsSet("ladder") {
		experiment.WarnIfMadeAsReleased(c.String("ladder"))
		if o.Ladder, err = store.ReadLadder(experiment.Plan(), c.String("ladder")); err != nil {
			return o, err
		}
	}
	if c.IsSet("population") || c.IsSet("replicate") || o.Ladder == nil && o.WinRate == 0 {
		o.Cast, _, err = readCast(c, experiment)
	}
	return o, err
}

// readForms returns those of a study in the order in which they are asked, or nil if there is no study.
func readForms(c *cli.Context) ([]playtest.Form, error) {
	if !c.Bool("study") {
		return nil, refuseFlags(c, "only a --study has forms", "forms")
	}
	if !c.IsSet("forms") {
		return playtest.Forms, nil
	}
	var known []string
	for _, form := range playtest.Forms {
		known = append(known, string(form))
	}
	typed := strings.Split(strings.ReplaceAll(strings.Join(c.StringSlice("forms"), ","), " ", ""), ",")
	for _, name := range typed {
		if input.Index(known, name) < 0 {
			return nil, input.Errorf("--forms: %s", input.Unknown("form", name, known))
		}
	}
	return slices.DeleteFunc(slices.Clone(playtest.Forms), func(form playtest.Form) bool { return input.Index(typed, string(form)) < 0 }), nil
}

func servePlaytest(c *cli.Context, experiment *config.Experiment, dir string, options playtest.Options) error {
	site, err := loopback.Listen("playtest", c.Int("port"))
	if err != nil {
		return err
	}
	test, err := playtest.Open(c.Context, experiment, dir, options)
	if err != nil {
		return errors.Join(err, site.Close())
	}
	handler := player.NewHandler(test)
	handler.OnEnd = func(t *playtest.Playthrough) {
		tell(c.App, "Participant %d, episode %d: %s after %.0f s.", t.Participant, t.Number, strings.ReplaceAll(t.Outcome, "_", " "), t.Seconds)
	}
	mux := http.NewServeMux()
	mux.Handle(player.Route, handler)
	mux.Handle("GET /{$}", http.RedirectHandler(site.URL()+player.Route[1:], http.StatusFound))
	url := site.URL() + player.Route[1:]
	err = answer(c, map[string]string{"url": url, "out": dir}, "Play at", "  "+url, "Episodes are saved in "+dir+". Ctrl-C stops it.")
	if err == nil {
		err = site.Serve(c.Context, mux)
	}
	if err := errors.Join(err, handler.Close(), test.Close()); err != nil {
		return err
	}
	tell(c.App, "%s", strings.Join(playtestLines(c, playtest.Summarise([]*playtest.Records{&test.Records}), dir, dir), "\n"))
	return c.Err()
}

func scriptPlaytest(c *cli.Context, experiment *config.Experiment, dir string, options playtest.Options) error {
	if err := refuseFlags(c, "a scripted playtest serves no page", "port"); err != nil {
		return err
	}
	bar := &progress{out: c.App.ErrWriter, unit: "episodes"}
	options.Budget, options.Progress = cmp.Or(options.Budget, playtest.DefaultScriptedEpisodes), bar.show
	test, err := playtest.Open(c.Context, experiment, dir, options)
	if err != nil {
		return err
	}
	err = errors.Join(test.PlayScripted(c.Context), test.Close())
	bar.clear()
	if err != nil {
		return err
	}
	return answerPlaytests(c, dir, &test.Records)
}

// answerPlaytests draws the report of some playtests in dir.
func answerPlaytests(c *cli.Context, dir string, all ...*playtest.Records) error {
	report := playtest.Summarise(all)
	if err := playtestreport.Draw(report, dir); err != nil {
		return err
	}
	return answer(c, struct {
		Out  string `json:"out"`
		Page string `json:"report"`
		*playtest.Report
	}{dir, pageIn(dir), report}, playtestLines(c, report, dir, all[0].Dir)...)
}

// playtestLines take the folder of the report, and one that holds the experiment.
func playtestLines(c *cli.Context, report *playtest.Report, dir, experiment string) []string {
	lines := append(playtestreport.Sentences(report), "The report is "+pageIn(dir)+".")
	if len(report.Arenas) == 1 && slices.ContainsFunc(report.Arenas[0].Rows, func(row playtest.Row) bool { return row.Games > 0 }) {
		return append(lines, onPaths(c, "calibrate", experiment, filepath.Join(dir, store.PlaytestsFile)).next())
	}
	return append(lines, onPaths(c, "playtest", experiment).next())
}

// mergePlaytests reports the folders that are the arguments as one.
func mergePlaytests(c *cli.Context) error {
	var all []*playtest.Records
	for _, dir := range c.Args().Slice() {
		if store.KindOf(dir) != store.Playtest {
			return usageError(c.Command, "%s is not the folder of a playtest, as %s is", dir, c.Args().First())
		}
		records, err := playtest.Read(dir)
		if err != nil {
			return err
		}
		all = append(all, records)
	}
	warnings, err := playtest.Merge(all)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		warn(c, warning)
	}
	return writeOut(c, store.Merger, "report", func(dir string) error {
		if err := playtest.WriteTables(dir, all); err != nil {
			return err
		}
		return answerPlaytests(c, dir, all...)
	})
}
