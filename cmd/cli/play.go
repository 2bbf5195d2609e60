package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/render/summary"
	"github.com/npc-emotion-lab/genie/internal/render/timetable"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
	"github.com/npc-emotion-lab/genie/reports"
)

func playCommand() *cli.Command {
	return &cli.Command{
		Name: "play", Usage: "play without evolving, and measure what happens", ArgsUsage: "EXPERIMENT",
		Description: examples("Genomes are random unless --population, a village or a person's traits give them.",
			"genie play fps --episodes 1000 --emotions afraid=0.9,bold=0.1", "genie play fps --population runs/fps-001/population.json"),
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "episodes", Usage: "play `N` episodes", DefaultText: "the experiment's evaluate.episodes"},
			populationFlag(), replicateFlag(),
			&cli.StringSliceFlag{Name: "emotions", Usage: "pin genes from 0 to 1, as a list of `[CLASS.]NAME=VALUE`"},
			&cli.StringFlag{Name: "out", Usage: "write summary.json, and a copy of what was played, to `DIR`"},
			&cli.BoolFlag{Name: "tables", Usage: "also write episodes.csv and lives.csv there, with a row for each", DisableDefaultText: true},
			&cli.StringFlag{Name: "trace", Usage: "record an episode in `FILE`, for genie replay"},
			&cli.IntFlag{Name: "trace-episode", Usage: "record episode `N`, counted from 0"},
			&cli.StringFlag{Name: "trace-ending", Usage: "record the first episode, from that one on, with the ending `NAME`"},
			overwriteFlag(), setFlag(), workersFlag(),
		},
		Action: play,
	}
}

func play(c *cli.Context) error {
	if c.IsSet("episodes") && c.Int("episodes") < 1 {
		return usageError(c.Command, "--episodes must be 1 or more, not %d", c.Int("episodes"))
	}
	if c.Bool("tables") && c.String("out") == "" {
		return usageError(c.Command, "--tables needs a folder, as --out")
	}
	if err := checkTraceFlags(c); err != nil {
		return err
	}
	pins, err := parsePins(c.StringSlice("emotions"))
	if err != nil {
		return err
	}
	experiment, err := load(c)
	if err != nil {
		return err
	}
	cast, who, err := readCast(c, experiment)
	if err != nil {
		return err
	}
	kind := store.Play
	if experiment.Spec().Clock != "" {
		kind = kind.Protecting(append(store.Pictures(timetable.Name), store.ScheduleFile)...)
	}
	if c.Bool("tables") {
		kind = kind.Protecting(store.EpisodesFile, store.LivesFile)
	}
	playInto := func(dir string) error {
		return playAndAnswer(c, experiment, measure.PlayOptions{Episodes: c.Int("episodes"), Cast: cast, Pin: pins, Out: dir, Tables: c.Bool("tables")}, who)
	}
	if c.String("out") == "" {
		return playInto("")
	}
	for _, name := range kind.Files {
		filesOf(c.App).add(filepath.Join(c.String("out"), name))
	}
	return writeTo(c, kind, c.String("out"), playInto)
}

func playAndAnswer(c *cli.Context, experiment *config.Experiment, options measure.PlayOptions, who string) (err error) {
	var trace *replay.Trace
	traced := replay.Options{Cast: options.Cast, Pin: options.Pin}
	if c.IsSet("trace") {
		if err := claimOutput(c, c.String("trace"), ".json", c.Bool("overwrite")); err != nil {
			return err
		}
		if traced.Episode, err = tracedEpisode(c, experiment, traced); err != nil {
			return err
		}
		if trace, err = recordTrace(c, experiment, traced); err != nil {
			return err
		}
	}
	bar := progress{out: c.App.ErrWriter, unit: "episodes"}
	options.Options = result.Options{Workers: c.Int("workers"), Progress: bar.show}
	measured, err := measure.Play(c.Context, experiment, options)
	bar.clear()
	if err != nil {
		return err
	}
	if err := keepPlayInputs(c, experiment, options); err != nil {
		return err
	}
	figures := measured.Replicates[0].Figures
	document := map[string]any{
		"episodes": figures.Episodes, "npc_ticks": figures.NPCTicks, "intervals": figures.Intervals, "actions": figures.Actions, "events": figures.Events,
	}
	if figures.ClassActions != nil {
		document["class_actions"] = figures.ClassActions
	}
	for name, value := range figures.Metrics {
		document[name] = value
	}
	if len(measured.Plan.Endings) > 0 {
		endings := map[string]float64{}
		for _, name := range measured.Plan.Endings {
			endings[name] = figures.Metrics[behaviour.EndingMetric(name)]
		}
		document["endings"] = endings
	}
	sentences := append(reports.Story(measured),
		"Decisions: "+largestFirst(figures.Actions, func(share float64) string { return output.Percent(share, 1) })+".",
		"In a life, on average: "+largestFirst(figures.Events, func(amount float64) string { return fmt.Sprintf("%.2f", amount) })+".")
	heading := fmt.Sprintf("Played %s in the %s arena, with %s.", page.Count(figures.Episodes, "episode"), measured.Plan.Arena, who)
	lines := slices.Concat([]string{heading}, indented(sentences), summary.Of(measured).ClassTable())
	if options.Out != "" && experiment.Spec().Clock != "" {
		plots, err := timetable.Draw(options.Out)
		if err != nil {
			return err
		}
		document["plots"], lines = plots, append(lines, "A day's schedule is in "+plots[0]+".")
	}
	if options.Tables {
		lines = append(lines, fmt.Sprintf("The tables are %s and %s.", filepath.Join(options.Out, store.EpisodesFile), filepath.Join(options.Out, store.LivesFile)))
	}
	if path := c.String("trace"); trace != nil {
		if episode := traced.Episode; episode >= figures.Episodes {
			warn(c, fmt.Sprintf("episode %d is traced, but the figures cover only the episodes 0 to %d", episode, figures.Episodes-1))
		}
		if err := trace.Save(path); err != nil {
			return err
		}
		document["trace"], lines = path, append(lines, "The trace of "+trace.About+" is "+path+".")
	}
	return answer(c, document, append(lines, afterPlay(c, experiment, options).next())...)
}

func afterPlay(c *cli.Context, experiment *config.Experiment, options measure.PlayOptions) commandLine {
	switch {
	case c.IsSet("trace"):
		return onPaths(c, "replay", c.String("trace")).withTyped(c, "overwrite")
	case options.Out != "" && !isPreset(c, c.Args().First()) && store.Holds(c.Args().First(), baselineFile):
		return onPaths(c, "compare", filepath.Join(c.Args().First(), baselineFile), options.Out)
	case options.Out != "" && !options.Tables:
		return baselineLine(c, options.Out)
	case experiment.Spec().HasPlayer() && options.Cast == nil && len(options.Pin) == 0 && len(experiment.Names()) == 0:
		return onSameExperiment(c, "tune").with("--win-rate", exampleWinRate)
	}
	return onSameExperiment(c, "play").withTyped(c, "population", "replicate", "emotions").with("--episodes", "1", "--trace", unusedPath("episode", ".json"))
}

func checkTraceFlags(c *cli.Context) error {
	if !c.IsSet("trace") {
		return refuseFlags(c, "it goes with --trace", "trace-episode", "trace-ending", "overwrite")
	}
	return nil
}

func tracedEpisode(c *cli.Context, experiment *config.Experiment, options replay.Options) (int, error) {
	first := c.Int("trace-episode")
	if !c.IsSet("trace-ending") {
		return first, nil
	}
	return replay.FindEnding(c.Context, experiment, c.String("trace-ending"), first, max(first+replay.MaxEpisodesSearched, c.Int("episodes")), func(episode int) (*eval.EpisodeSpec, error) {
		return eval.PlayEpisode(experiment, options.Cast, options.Pin, episode)
	})
}

// recordTrace saves a failed episode at once, since the play will get no further.
func recordTrace(c *cli.Context, experiment *config.Experiment, options replay.Options) (*replay.Trace, error) {
	trace, err := replay.Record(c.Context, experiment, options)
	if err != nil && trace != nil {
		err = errors.Join(err, trace.Save(c.String("trace")))
	}
	return trace, err
}

func readCast(c *cli.Context, experiment *config.Experiment) (cast config.Cast, who string, err error) {
	if path := c.String("population"); c.IsSet("population") {
		if err := refuseManyCasts(path); err != nil {
			return nil, "", err
		}
		filesOf(c.App).add(path)
		warnOfTunedPlayer(c, experiment, path)
		warnOfTunedTree(c, experiment, path)
		cast, err = experiment.ReadCast(path, c.IntSlice("replicate")...)
		return cast, "the population of " + path, err
	}
	if dir := c.Args().First(); !c.IsSet("replicate") && holdsOwnCast(c, dir) {
		cast, err = experiment.ReadCast(dir)
		return cast, "the population of " + dir, err
	}
	if c.IsSet("replicate") {
		return nil, "", usageError(c.Command, "--replicate chooses from a --population, but none is given")
	}
	who, doubt := "random genomes", "the genomes are random"
	if people := len(experiment.Names()); people > 0 {
		who, doubt = "its "+countPeople(people), "the genomes are not evolved"
		if experiment.Plan().Generations == 0 {
			return nil, who, nil
		}
	}
	for _, dir := range []string{c.Args().First(), filepath.Dir(c.Args().First())} {
		if store.Holds(dir, store.PopulationFile) && !isPreset(c, c.Args().First()) {
			warn(c, doubt+"; to play the evolved ones, add --population "+output.ShellWord(dir))
			break
		}
	}
	return nil, who, nil
}

func parsePins(lists []string) (map[string]float64, error) {
	pins := map[string]float64{}
	for _, list := range lists {
		at := input.Place{File: "--emotions " + list}
		for pair := range strings.SplitSeq(list, ",") {
			name, text, _ := strings.Cut(pair, "=")
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			if err != nil {
				return nil, at.Errorf("%s is not name=value, such as afraid=0.9 (decimals take a point)", input.Quote(pair))
			}
			if _, repeated := pins[input.Fold(name)]; repeated {
				return nil, at.Errorf("%s is given twice", input.Fold(name))
			}
			pins[input.Fold(name)] = value
		}
	}
	return pins, nil
}

// largestFirst lists the values that are not 0.
func largestFirst(values map[string]float64, show func(float64) string) string {
	names := slices.Sorted(maps.Keys(values))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(values[b], values[a]) })
	var parts []string
	for _, name := range names {
		if values[name] != 0 {
			parts = append(parts, name+" "+show(values[name]))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}
