package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// A search is a command that plays episodes to get a report of the type R. Its
// episodes are journalled, so it can be resumed with no code of its own.
type search[R any] struct {
	kind       *store.Kind
	experiment *config.Experiment
	// files stand for what the command has read besides the experiment, by the flag or argument that named each.
	files map[string]any
	// mayWriteNothing is set if there is no folder without --out.
	mayWriteNothing bool

	play   func(j job, dir string) (R, error)
	save   func(report R, dir string) error
	read   func(dir string) (R, error) // what save wrote
	answer func(c *cli.Context, report R, dir string) error
}

// A job is a search under way.
type job struct {
	*cli.Context
	journalled context.Context
	journal    *eval.Journal
	workers    int // 0 for one on each core
}

// playJob plays the search where --on says, with a journal in the log.
func (s search[R]) playJob(c *cli.Context, log *store.Log, dir string) (R, error) {
	journal := eval.NewJournal(log)
	j := job{c, eval.WithJournal(c.Context, journal), journal, c.Int("workers")}
	if c.String("on") == onSlurm {
		return s.playOnSlurm(j, dir)
	}
	return s.play(j, dir)
}

// options show a stage's progress on a forecast, which the caller clears.
func (j job) options(stage string) (result.Options, *forecast) {
	bar := &forecast{progress: progress{out: j.App.ErrWriter, unit: "episodes"}, stage: stage, journal: j.journal}
	return result.Options{Workers: j.workers, Progress: bar.show}, bar
}

func resumeFlag() cli.Flag {
	return &cli.BoolFlag{Name: "resume", Usage: "continue the same command in the folder of --out, with the episodes that it has played", DisableDefaultText: true}
}

func (s search[R]) run(c *cli.Context) error {
	if err := checkSearchPlace(c, s.experiment); err != nil {
		return err
	}
	switch {
	case c.IsSet("out"):
		return s.runIn(c, c.String("out"))
	case c.Bool("resume"):
		return usageError(c.Command, "--resume needs the folder of the earlier attempt, as --out")
	case !s.mayWriteNothing:
		return store.InNumbered(fileName(c.Command.Name+"-"+s.experiment.Plan().Arena), func(dir string) error { return s.runIn(c, dir) })
	}
	report, err := s.playJob(c, nil, "")
	if err != nil {
		return err
	}
	return s.answer(c, report, "")
}

func (s search[R]) runIn(c *cli.Context, dir string) error {
	settings, err := s.settings(c)
	if err != nil {
		return err
	}
	if c.Bool("resume") {
		if isFinished, err := s.kind.HasFinished(dir, settings); err != nil {
			return err
		} else if isFinished {
			return s.answerAgain(c, dir)
		}
	}
	startsAgain, hasStarted := s.kind.HasPartialWork(dir) && (!c.Bool("resume") || !s.kind.HasJournal(dir)), false
	var answered error // may be a verdict, which is no failure to finish
	err = s.kind.Search(dir, settings, c.Bool("resume"), func(log *store.Log) error {
		hasStarted = true
		if startsAgain {
			warnOfEarlierWork(c, dir, ". To continue that one instead, give --resume, with its numbered folder there as --out")
		}
		if log.Earlier > 0 {
			tell(c.App, "Resuming, with %s from the journal.", page.Count(log.Earlier, "episode"))
		}
		report, err := s.playJob(c, log, dir)
		if err == nil {
			err = s.save(report, dir)
		}
		if err == nil {
			answered = s.answer(c, report, dir)
		}
		return err
	})
	if err != nil && hasStarted && s.kind.HasJournal(dir) {
		tell(c.App, "The episodes played so far are kept. To continue:\n  %s", resumingCommand(c, dir))
	}
	return cmp.Or(err, answered)
}

func (s search[R]) answerAgain(c *cli.Context, dir string) error {
	report, err := s.read(dir)
	if err != nil {
		return err
	}
	tell(c.App, "%s is already finished, so nothing is played.", dir)
	return s.answer(c, report, dir)
}

// settings are all that decides which episodes are played, and what is made of them.
func (s search[R]) settings(c *cli.Context) (map[string]string, error) {
	settings, err := s.experiment.Settings()
	if err != nil {
		return nil, err
	}
	for _, flag := range c.Command.Flags {
		name := flag.Names()[0]
		if c.IsSet(name) && !slices.Contains([]string{"out", "resume", "json", "workers", "set", "on", "srun", "max-win-rate"}, name) {
			settings["--"+name] = flagText(c, name)
		}
	}
	for name, content := range s.files {
		settings[name] = store.ContentPrefix + config.Hash(content)
	}
	return settings, nil
}

func flagText(c *cli.Context, name string) string {
	if values := c.StringSlice(name); len(values) > 0 {
		return strings.Join(values, " ")
	}
	return fmt.Sprint(c.Value(name))
}

const argumentsKey = "arguments"

// resumingCommand is the command line as it was typed, with what resuming needs.
func resumingCommand(c *cli.Context, dir string) string {
	line := commandLine(c.App.Metadata[argumentsKey].([]string))
	if !c.IsSet("out") {
		line = line.with("--out", dir)
	}
	if !c.Bool("resume") {
		line = line.with("--resume")
	}
	return line.String()
}
