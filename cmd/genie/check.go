package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name: "check", Usage: "validate an experiment, its trees and its levels", ArgsUsage: "EXPERIMENT",
		Description: examples("An error exits 2. Warnings, such as of a dead branch or an emotion that no tree reads, exit 0.",
			"genie check my-game/experiment.yaml"),
		Flags: []cli.Flag{setFlag(), workersFlag()},
		Action: func(c *cli.Context) error {
			experiment, err := load(c)
			if err != nil {
				return err
			}
			budget := fmt.Sprintf("A run plays at least %d episodes.", experiment.Budget())
			if len(experiment.Sweep()) > 0 {
				if budget, err = checkSweep(c, experiment); err != nil {
					return err
				}
			}
			warnings := append([]string{}, experiment.Warnings()...)
			return answer(c, struct {
				Plan     experiments.Plan `json:"plan"`
				Warnings []string         `json:"warnings"`
			}{experiment.Plan(), warnings},
				fmt.Sprintf("%s is valid. Warnings: %d.", c.Args().First(), len(warnings)),
				"It evolves "+describePlan(experiment.Plan())+".", budget)
		},
	}
}
