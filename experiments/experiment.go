package experiments

import (
	"context"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// ErrBadInput matches, through errors.Is, every error that the user's files or
// options caused. Any other error is a failure while running.
var ErrBadInput = input.ErrBad

// The plain data of an experiment and its results. Package [result] documents the fields.
type (
	// A Plan is what an experiment will do.
	Plan = result.Plan
	// An Axis is a swept key, with its values.
	Axis = result.Axis
	// Options say how to work.
	Options = result.Options
	// Progress counts generations in a run, and episodes in play.
	Progress = result.Progress
	// A Summary is the content of summary.json.
	Summary = result.Summary
	// A Replicate is the result of one independent repeat.
	Replicate = result.Replicate
	// Figures measure a population on episodes that selection never saw.
	Figures = result.Figures
)

// An Experiment is a checked experiment file with its trees and levels. It
// never changes, and may be run or played from several goroutines.
type Experiment struct{ config *config.Experiment }

// A Cast is a population picked for play: genomes by class, each in the order
// of the plan's emotions.
type Cast map[string][]genome.Genome

// LoadOptions change or add to what an experiment file says.
type LoadOptions struct {
	// Set overrides keys, each as "dotted.key=value". Its paths are relative to
	// the working folder.
	Set []string
	// Score, if set, scores every life instead of the experiment's table.
	Score fitness.Delegate
	// Arenas are the caller's own games, which the experiment may name.
	Arenas []arenas.Arena
	// ReadFile, if set, reads the experiment and every file that it names, in
	// place of the disk. An editor can thus load what it has not saved.
	ReadFile func(path string) ([]byte, error)
	// NoCommands refuses whatever would start an outside game. A run folder still
	// loads, since it holds the game's spec.
	NoCommands bool
	// Warn, if set, is told once of each odd thing that an outside game does, now
	// or in later play, from any goroutine.
	Warn func(warning string)
	// Context, if set, can stop the wait for an outside game's spec.
	Context context.Context
}

// Load reads a preset by name, an experiment file, or a folder that holds an
// experiment.yaml. Whatever a file leaves out comes from its arena's preset.
// If the file names an outside game, Load runs that command to ask for its spec.
func Load(name string, options LoadOptions) (*Experiment, error) {
	loader := config.Loader{
		BuiltIn: Arenas(), Own: options.Arenas, Set: options.Set, Score: options.Score,
		ReadFile: options.ReadFile, NoCommands: options.NoCommands, Warn: options.Warn, Context: options.Context,
	}
	return wrap(loader.Load(name))
}

func wrap(loaded *config.Experiment, err error) (*Experiment, error) {
	if err != nil {
		return nil, err
	}
	return &Experiment{loaded}, nil
}

// Plan says what the experiment will do.
func (e *Experiment) Plan() Plan { return e.config.Plan() }

// Spec describes the experiment's arena, with any senses that its feelings add.
func (e *Experiment) Spec() arenas.Spec { return e.config.Spec() }

// Tree returns the tree of one of the plan's classes, or nil for any other name
// and for a class that has another kind of mind, or none.
func (e *Experiment) Tree(class string) *dtree.Tree { return e.config.Tree(class) }

// Warnings lists what is allowed but probably not meant, such as a dead branch
// or an emotion that no tree reads.
func (e *Experiment) Warnings() []string { return e.config.Warnings() }

// Sweep lists the swept keys. An experiment with any is not run itself: each of
// its combinations is, as [Experiment.At] gives them.
func (e *Experiment) Sweep() []Axis { return e.config.Sweep() }

// At returns one combination of a sweep, given a position among the values of
// each axis. It reads the experiment's files again.
func (e *Experiment) At(choice ...int) (*Experiment, error) { return wrap(e.config.At(choice...)) }

// Save writes the experiment into dir as a commented experiment.yaml that
// spells out every setting, with copies of its trees and levels beside it.
// It overwrites nothing.
func (e *Experiment) Save(dir string) error { return e.config.Save(dir) }

// ReadCast reads a population.json, or that of a run folder. It pools the chosen
// replicates, or all if none is chosen. The file may leave out pinned emotions.
func (e *Experiment) ReadCast(path string, chosen ...int) (Cast, error) {
	return e.config.ReadCast(path, chosen...)
}

// WriteCast writes a cast as a population.json, replacing any file at that path.
func (e *Experiment) WriteCast(path string, cast Cast) error { return e.config.WriteCast(path, cast) }

// RunOptions say how to run an experiment.
type RunOptions struct {
	Options
	// Resume continues the run in the folder, if there is one, to the same bytes
	// as an unbroken run. Only its generations and replicates may have been raised.
	Resume bool
	// LastStep, if set, is called when the data files are complete, and before
	// the run counts as finished. Plots are drawn here.
	LastStep func(dir string) error
}

// Run evolves every replicate, and writes the run folder as it goes. Unless it
// resumes, the folder must be new or empty. However the run ends, the folder
// keeps the generations that were finished.
func (e *Experiment) Run(ctx context.Context, dir string, options RunOptions) (*Summary, error) {
	experiment := e.config
	if options.Resume {
		var err error
		if experiment, err = experiment.Resuming(dir); err != nil {
			return nil, err
		}
	}
	return evolve.Run(ctx, experiment, dir, evolve.Options(options))
}

// PlayOptions say who plays, and for how long.
type PlayOptions struct {
	Options
	Episodes int  // 0 uses the experiment's evaluate.episodes
	Cast     Cast // nil plays random genomes, or a village's own
	// Pin holds emotions fixed, over the cast and the experiment's own pins. A
	// key is an emotion or, for one class only, "class.emotion".
	Pin         map[string]float64
	Out         string // if set, a folder for summary.json, and for schedule.json if the arena keeps a clock
	SkipVariety bool   // saves the episodes that sample its situations
}

// Play measures a cast without evolving it. The summary has one replicate.
// Plays of one experiment meet the same episodes and the same random genomes.
func (e *Experiment) Play(ctx context.Context, options PlayOptions) (summary *Summary, err error) {
	err = store.Play.WriteIfNamed(options.Out, func(dir string) (err error) {
		summary, err = measure.Play(ctx, e.config, measure.PlayOptions{
			Options: options.Options, Episodes: options.Episodes, Cast: options.Cast, Pin: options.Pin, Out: dir, SkipVariety: options.SkipVariety,
		})
		return err
	})
	return summary, err
}

// ReadSummary reads a summary.json, or that of a folder.
func ReadSummary(path string) (*Summary, error) { return store.ReadSummary(path) }

// Finished reports whether a folder holds a finished run, with none of its results cut or lost.
func Finished(dir string) bool { return store.HasFinishedRun(dir) }
