package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A storedCast is a folder's cast, in an experiment that has the player whom it should meet.
type storedCast struct {
	experiment *config.Experiment
	genomes    config.Cast
	note       string // says which player that is, and why
}

// castEpisode plays the cast that read finds in a folder.
func castEpisode(c *cli.Context, dir string, read func(*cli.Context, string) (storedCast, error)) (_ *config.Experiment, _ *eval.EpisodeSpec, stem string, err error) {
	if err := refuseFlags(c, dir+" is a cast and not a run, so choose with --episode and --set", "seed", "ending", "replicate", "generation", "opponent"); err != nil {
		return nil, nil, "", err
	}
	cast, err := read(c, dir)
	if err != nil {
		return nil, nil, "", err
	}
	spec, err := eval.PlayEpisode(cast.experiment, cast.genomes, nil, c.Int("episode"))
	if err != nil {
		return nil, nil, "", err
	}
	if cast.experiment.Spec().HasPlayer() {
		tell(c.App, "%s", cast.note)
	}
	return cast.experiment, spec, fmt.Sprint("replay-", spec.Seed), nil
}

// readTunedCast reads the folder of a tune, or of a rung, whose experiment is in the folder above it.
func readTunedCast(c *cli.Context, dir string) (cast storedCast, err error) {
	if err := refuseManyCasts(dir); err != nil {
		return cast, err
	}
	tunedFor, err := tune.PlayerOf(dir)
	if err != nil {
		return cast, err
	}
	var defaults []string
	if tunedFor != nil {
		defaults = tunedFor.Overrides()
	}
	if cast.experiment, err = loadFolder(c, store.ExperimentFolder(dir), defaults...); err != nil {
		return cast, err
	}
	switch playing := describePlayer(cast.experiment); {
	case tunedFor == nil:
		cast.note = fmt.Sprintf("no %s says whom this cast was tuned for; the player is %s", store.TuneFile, playing)
	case playing == describeSkill(tunedFor.Style, tunedFor.Skill):
		cast.note = fmt.Sprintf("the player is %s (%s), whom this cast was tuned for", input.Quote(tunedFor.Name), playing)
	default:
		cast.note = fmt.Sprintf("the player is %s, as --set asks; this cast was tuned for %s (%s)", playing, input.Quote(tunedFor.Name), describeSkill(tunedFor.Style, tunedFor.Skill))
	}
	cast.genomes, err = cast.experiment.ReadCast(dir)
	return cast, err
}

// readOwnCast reads the folder of a search over rules or trees. That of an exploit has no cast if the genomes were random.
func readOwnCast(c *cli.Context, dir string) (cast storedCast, err error) {
	if cast.experiment, err = loadFolder(c, dir); err != nil {
		return cast, err
	}
	cast.note = "the player is " + describePlayer(cast.experiment)
	if cast.experiment.PlayerTree != nil {
		cast.note += ", and follows " + cast.experiment.PlayerTreeText().Name
	}
	if store.Holds(dir, store.PopulationFile) {
		cast.genomes, err = cast.experiment.ReadCast(dir)
	}
	return cast, err
}

// readStartingRung reads the folder of an adapt. That keeps no cast of its pools, so this takes the
// rung of their starting ladder that is nearest to their win rate, against the experiment's player.
func readStartingRung(c *cli.Context, dir string) (cast storedCast, err error) {
	pool, hasLadder, err := store.ReadPool(dir)
	if err != nil {
		return cast, err
	}
	if !hasLadder {
		return cast, input.Errorf("%s keeps no cast, since its pools started from random genomes; to watch those, record a trace with genie play --trace", dir)
	}
	if cast.experiment, err = loadFolder(c, dir); err != nil {
		return cast, err
	}
	rungs, err := store.ReadLadder(cast.experiment.Plan(), dir)
	if err != nil {
		return cast, err
	}
	miss := func(r genome.Rung) float64 { return math.Abs(r.WinRate - pool.WinRate) }
	nearest := slices.MinFunc(rungs, func(a, b genome.Rung) int { return cmp.Compare(miss(a), miss(b)) })
	cast.genomes = nearest.Cast
	cast.note = fmt.Sprintf("adapt keeps only the ladder that it started from; this is the rung nearest to its win rate, %s, and the player is %s",
		input.Quote(nearest.Name), describePlayer(cast.experiment))
	return cast, nil
}

// warnOfTunedTree says so if a cast was tuned against a player's tree, and is to meet another tree or the script.
func warnOfTunedTree(c *cli.Context, e *config.Experiment, path string) {
	home := store.ExperimentFolder(filepath.Dir(document.FileIn(path, store.PopulationFile)))
	isChosen := slices.ContainsFunc(c.StringSlice("set"), func(set string) bool { return strings.HasPrefix(input.Fold(set), input.Fold("player.tree")) })
	if isChosen || store.KindOf(home) != store.Tune {
		return
	}
	// The experiment is only parsed, since loading it might start a game. A damaged one need not stop its cast from playing.
	text, _ := input.ReadFile(filepath.Join(home, store.ExperimentFile), document.MaxYAMLBytes)
	saved, _ := document.Parse(store.ExperimentFile, text)
	name := saved.Get("player").Get("tree")
	if name == nil || name.Text == "" {
		return
	}
	tree := filepath.Join(home, name.Text)
	if data, err := input.ReadFile(tree, document.MaxYAMLBytes); err == nil && !bytes.Equal(data, e.PlayerTreeText().Data) {
		warn(c, "this cast was tuned against a tree for the player, which the experiment's player does not follow; to meet it, add --set "+output.ShellWord("player.tree="+tree))
	}
}

// warnOfTunedPlayer says so if a cast is to meet another player than it was tuned for, unless --set chose that one.
func warnOfTunedPlayer(c *cli.Context, e *config.Experiment, path string) {
	isChosen := slices.ContainsFunc(c.StringSlice("set"), func(set string) bool { return strings.HasPrefix(input.Fold(set), "player") })
	tunedFor, _ := tune.PlayerOf(path) // a damaged tune.json need not stop its cast from playing
	if isChosen || tunedFor == nil || describePlayer(e) == describeSkill(tunedFor.Style, tunedFor.Skill) {
		return
	}
	warn(c, fmt.Sprintf("this cast was tuned for the player %s, and not for the experiment's; to meet that one, add --set player.skill=%v --set %s",
		input.Quote(tunedFor.Name), tunedFor.Skill, output.ShellWord("player.style="+tunedFor.Style)))
}

// describePlayer is empty for an arena with no player.
func describePlayer(e *config.Experiment) string {
	if !e.Spec().HasPlayer() {
		return ""
	}
	return describeSkill(e.Spec().Styles[e.Player.Style].Name, e.Player.Skill)
}

func describeSkill(style string, skill float64) string {
	return fmt.Sprintf("%s, skill %v", style, skill)
}
