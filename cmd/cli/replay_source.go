package cli

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

// findTrace reads or regenerates the episode, and gives the path of its page without the extension.
func findTrace(c *cli.Context) (trace *replay.Trace, stem string, err error) {
	source := c.Args().First()
	holds := func(name string) bool {
		_, err := os.Stat(filepath.Join(source, name))
		return err == nil
	}
	var experiment *experiments.Experiment
	var fixture *backstage.Fixture
	switch info, statErr := os.Stat(source); {
	case statErr != nil && input.Index(arenaNames(), source) >= 0:
		return nil, "", input.Errorf("%s is a preset, not a trace; record one with genie play %s --trace FILE", source, source)
	case statErr != nil || !info.IsDir():
		if trace, err = replay.Read(source); err == nil {
			err = refuseFlags(c, "a trace holds one episode", "seed", "episode", "ending", "replicate", "generation", "opponent")
		}
		return trace, strings.TrimSuffix(source, filepath.Ext(source)), err
	case holds("sweep.csv"):
		return nil, "", input.Errorf("%s is a sweep; name the folder of one of its combinations", source)
	case holds("run.json"):
		experiment, fixture, stem, err = runFixture(c, source)
	case holds("population.json") || holds("ladder.json"):
		experiment, fixture, stem, err = castFixture(c, source, holds("experiment.yaml"))
	default:
		err = input.Errorf("%s holds no run and no tuned cast; to watch an experiment, record a trace with genie play --trace", source)
	}
	if err != nil {
		return nil, "", err
	}
	if trace, err = replay.Follow(c.Context, experiment, fixture); trace == nil {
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
func loadFolder(dir string) (*experiments.Experiment, error) {
	experiment, err := experiments.Load(filepath.Join(dir, "experiment.yaml"), experiments.LoadOptions{NoCommands: true})
	if err == nil && experiment.Plan().Outside {
		return nil, input.Errorf("replay never starts an outside game; record an episode with genie play %s --population %[1]s --trace FILE, and replay that", output.ShellWord(dir))
	}
	return experiment, err
}

func runFixture(c *cli.Context, dir string) (_ *experiments.Experiment, _ *backstage.Fixture, stem string, err error) {
	options := backstage.RecallOptions{Opponent: c.Int("opponent")}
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
	experiment, err := loadFolder(dir)
	if err != nil {
		return nil, nil, "", err
	}
	recall := func(episode int) (*backstage.Fixture, error) {
		options.Episode = episode
		return backstage.Of(experiment).Recall(c.Context, dir, options)
	}
	episode := c.Int("episode")
	if c.IsSet("ending") {
		if episode, err = replay.FindEnding(c.Context, experiment, c.String("ending"), episode, episode+replay.MostSought, recall); err != nil {
			return nil, nil, "", err
		}
	}
	fixture, err := recall(episode)
	if err != nil {
		return nil, nil, "", err
	}
	// One fresh seed serves every generation and opponent.
	stem = fmt.Sprint("replay-", fixture.Seed)
	for _, name := range []string{"generation", "opponent"} {
		if c.IsSet(name) {
			stem += fmt.Sprintf("-%s-%d", name, c.Int(name))
		}
	}
	return experiment, fixture, stem, nil
}

// castFixture plays a tuned cast. A rung's experiment is in the folder above it.
func castFixture(c *cli.Context, dir string, hasExperiment bool) (_ *experiments.Experiment, _ *backstage.Fixture, stem string, err error) {
	if err := refuseFlags(c, dir+" is a cast and not a run, so choose with --episode", "seed", "ending", "replicate", "generation", "opponent"); err != nil {
		return nil, nil, "", err
	}
	if err := refuseLadder(dir); err != nil {
		return nil, nil, "", err
	}
	home := dir
	if !hasExperiment {
		home = filepath.Join(dir, "..")
	}
	experiment, err := loadFolder(home)
	if err != nil {
		return nil, nil, "", err
	}
	cast, err := experiment.ReadCast(dir)
	if err != nil {
		return nil, nil, "", err
	}
	fixture, err := backstage.Of(experiment).PlayFixture(cast, nil, c.Int("episode"))
	if err != nil {
		return nil, nil, "", err
	}
	return experiment, fixture, fmt.Sprint("replay-", fixture.Seed), nil
}
