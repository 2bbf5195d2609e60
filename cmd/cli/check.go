package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/feature/conform"
	"github.com/npc-emotion-lab/genie/internal/feature/motion"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name: "check", Usage: "validate an experiment, its trees, its levels and its outside game", ArgsUsage: "EXPERIMENT",
		Description: examples("An error exits 2. Warnings, such as of a dead branch or an emotion that no tree reads, exit 0.\n"+
			"It watches a few episodes of a fight, and warns of the lines of a tree that make NPCs jitter or leave them stuck.\n"+
			"An outside game plays a few episodes: one that breaks the protocol exits 4, and one that does not repeat exits 1.",
			"genie check my-game/experiment.yaml"),
		Flags:  []cli.Flag{setFlag(), workersFlag()},
		Action: check,
	}
}

func check(c *cli.Context) error {
	experiment, err := load(c)
	if err != nil {
		return err
	}
	plan := experiment.Plan()
	verb := "It evolves "
	if plan.Generations == 0 {
		verb = "It plays "
	}
	lines := []string{verb + describePlan(plan) + ".", fmt.Sprintf("A run plays at least %d episodes.", experiment.Budget())}
	if len(experiment.Sweep()) > 0 {
		if lines[1], err = checkSweep(c, experiment); err != nil {
			return err
		}
	}
	people := len(experiment.Names())
	if people > 0 {
		lines = append(lines, "It has "+countPeople(people)+".")
	}
	if len(plan.Endings) > 0 {
		lines = append(lines, "Its endings: "+strings.Join(plan.Endings, ", ")+".")
	}
	var game *conform.Report
	var verdict error
	state := "valid"
	if plan.Outside {
		if game, err = conform.Check(c.Context, experiment); err != nil {
			return err
		}
		for _, warning := range game.Doubts {
			gameWarnings(c).add(warning)
		}
		lines = append(lines, describeTrial(game, plan, experiment.Outside.Listen != 0)...)
		if !game.Repeats && !plan.Nondeterministic {
			verdict, state = verdictError(exitNegative), "valid, but its game does not repeat"
		}
	}
	watched, faults, err := checkMotion(c, experiment)
	if err != nil {
		return err
	}
	if watched != nil {
		lines = append(lines, fmt.Sprintf("Episodes watched for NPCs that jitter or are stuck: %d.", watched.Episodes))
	}
	next := "play"
	switch {
	case verdict != nil:
		next = "check"
	case len(experiment.Sweep()) > 0:
		next = "run"
	}
	lines = append(lines, onSameExperiment(c, next).next())
	warnings := append([]string{}, slices.Concat(experiment.Warnings(), gameWarnings(c).given, faults)...)
	if err := answer(c, struct {
		Plan     result.Plan     `json:"plan"`
		People   int             `json:"people,omitempty"`
		Warnings []string        `json:"warnings"`
		Game     *conform.Report `json:"game,omitempty"`
		Motion   *motion.Report  `json:"motion,omitempty"`
	}{plan, people, warnings, game, watched}, slices.Insert(lines, 0, fmt.Sprintf("%s is %s. Warnings: %d.", c.Args().First(), state, len(warnings)))...); err != nil {
		return err
	}
	if verdict != nil {
		tell(c.App, "%s: the game is not deterministic: %s. If that cannot be mended, set arena.deterministic to false.", c.App.Name, game.Difference)
	}
	return verdict
}

func countPeople(people int) string {
	if people == 1 {
		return "1 named person"
	}
	return fmt.Sprint(people, " named people")
}

func describeTrial(game *conform.Report, plan result.Plan, wasRunning bool) []string {
	lines := []string{fmt.Sprintf("The game kept to the protocol in %d episodes, with %d decisions.", game.Episodes, game.Decisions)}
	switch {
	case game.Repeats && plan.Nondeterministic:
		return append(lines, "They repeated for the same seed, though the game is declared non-deterministic.")
	case game.Repeats && wasRunning:
		return append(lines, "They repeated for the same seed, also in another order.")
	case game.Repeats:
		return append(lines, "They repeated for the same seed, in a new process and in another order.")
	case plan.Nondeterministic:
		return append(lines, "As declared, they did not repeat for the same seed.")
	}
	return lines
}
