package cli

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

// findReplay is findTrace, unless an archetype is asked for.
func findReplay(c *cli.Context) (trace *replay.Trace, stem string, example *shownArchetype, err error) {
	if c.IsSet("archetype") {
		return traceArchetype(c, c.Args().First())
	}
	trace, stem, err = findTrace(c)
	return trace, stem, nil, err
}

// findTrace reads or regenerates the episode, and gives the path of its page without the extension.
func findTrace(c *cli.Context) (trace *replay.Trace, stem string, err error) {
	source := c.Args().First()
	if dir, is := playtest.IsPlaythrough(source); is {
		if err := refuseFlags(c, "a playthrough is one episode", "episode"); err != nil {
			return nil, "", err
		}
		return tracePlaythrough(c, dir, source)
	}
	var experiment *config.Experiment
	var spec *eval.EpisodeSpec
	switch info, statErr := os.Stat(source); {
	case statErr != nil && isPreset(c, source):
		return nil, "", input.Errorf("%s is a preset, not a trace; record one with genie play %s --trace FILE", source, source)
	case statErr != nil || !info.IsDir():
		if trace, err = replay.Read(source); err == nil {
			err = refuseFlags(c, "a trace holds one episode", "seed", "episode", "ending", "replicate", "generation", "opponent", "set")
		}
		return trace, strings.TrimSuffix(source, filepath.Ext(source)), err
	case store.KindOf(source) == store.Sweep:
		return nil, "", input.Errorf("%s is a sweep; name the folder of one of its combinations", source)
	case store.KindOf(source) == store.Playtest:
		return traceFromPlaytest(c, source)
	case store.KindOf(source) == store.Run:
		experiment, spec, stem, err = runEpisode(c, source)
	case store.KindOf(source) == store.Adapt:
		experiment, spec, stem, err = castEpisode(c, source, readStartingRung)
	case holdsOwnCast(c, source) || store.KindOf(source) == store.Exploit:
		experiment, spec, stem, err = castEpisode(c, source, readOwnCast)
	case store.Holds(source, store.PopulationFile) || store.Holds(source, store.LadderFile):
		experiment, spec, stem, err = castEpisode(c, source, readTunedCast)
	default:
		err = input.Errorf("%s holds no run and no tuned cast; to watch an experiment, record a trace with genie play --trace", source)
	}
	if err != nil {
		return nil, "", err
	}
	if trace, err = replay.RecordEpisode(c.Context, experiment, spec); trace == nil {
		return nil, "", err
	}
	return trace, filepath.Join(source, stem), nil // a failed episode is shown up to its failure
}

func refuseFlags(c *cli.Context, because string, names ...string) error {
	for _, name := range names {
		if c.IsSet(name) {
			return usageError(c.Command, "--%s does not apply here: %s", name, because)
		}
	}
	return nil
}

// loadFolder reads a folder's experiment, even if the folder is named like a preset.
// The defaults are overrides that --set may override in turn.
func loadFolder(c *cli.Context, dir string, defaults ...string) (*config.Experiment, error) {
	loader := loaderOf(c)
	loader.Set = slices.Concat(defaults, loader.Set)
	loader.NoCommands = !c.Bool("allow-command")
	file := filepath.Join(dir, store.ExperimentFile)
	game, err := loader.PeekGame(file)
	if err != nil {
		return nil, err
	}
	if game != nil && loader.NoCommands {
		return nil, input.Errorf("%s is of an outside game, so a replay would %s; if you trust the folder, add --allow-command", c.Args().First(), game.Describe())
	}
	experiment, err := loader.Load(file)
	if err == nil && experiment.Plan().Nondeterministic {
		warn(c, "the game is declared non-deterministic, so this is a new playing, and may differ from the episode that was measured; "+
			"one that selection played cannot be found again")
	}
	return experiment, err
}

func runEpisode(c *cli.Context, dir string) (_ *config.Experiment, _ *eval.EpisodeSpec, stem string, err error) {
	if err := refuseFlags(c, "a run's episodes are replayed as they were played; --opponent chooses among its players", "set"); err != nil {
		return nil, nil, "", err
	}
	options := evolve.Query{Opponent: c.Int("opponent")}
	if seed := c.Int64("seed"); seed < 0 || seed > math.MaxInt32 {
		return nil, nil, "", usageError(c.Command, "an episode's seed is from 0 to %d, not %d", math.MaxInt32, seed)
	} else if c.IsSet("seed") {
		if err := refuseFlags(c, "--seed already names the episode", "episode", "ending"); err != nil {
			return nil, nil, "", err
		}
		options.Seed = new(int32(seed))
	}
	if c.IsSet("replicate") {
		options.Replicate = new(c.Int("replicate"))
	}
	if c.IsSet("generation") {
		options.Generation = new(c.Int("generation"))
	}
	experiment, err := loadFolder(c, dir)
	if err != nil {
		return nil, nil, "", err
	}
	find := func(episode int) (*eval.EpisodeSpec, error) {
		options.Episode = episode
		return evolve.FindEpisode(c.Context, experiment, dir, options)
	}
	episode := c.Int("episode")
	if c.IsSet("ending") {
		if episode, err = replay.FindEnding(c.Context, experiment, c.String("ending"), episode, episode+replay.MaxEpisodesSearched, find); err != nil {
			return nil, nil, "", err
		}
	}
	spec, err := find(episode)
	if err != nil {
		return nil, nil, "", err
	}
	// One fresh seed serves every generation and opponent.
	stem = fmt.Sprint("replay-", spec.Seed)
	for _, name := range []string{"generation", "opponent"} {
		if c.IsSet(name) {
			stem += fmt.Sprintf("-%s-%d", name, c.Int(name))
		}
	}
	return experiment, spec, stem, nil
}
