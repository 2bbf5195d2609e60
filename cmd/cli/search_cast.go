package cli

import (
	"context"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A castPlan is a checked search over rules or trees, which holds the cast fixed.
type castPlan[R any] interface {
	Run(context.Context, result.Options) (R, error)
}

// runAgainstCast loads the experiment and its cast, and runs the plan that is made for them.
// If finish is not nil, it completes the report before that is saved.
func (s search[R]) runAgainstCast(c *cli.Context, loader config.Loader, newPlan func(*config.Experiment, config.Cast) (castPlan[R], error), finish func(report R, dir string) error) error {
	experiment, err := loadWith(c, loader)
	if err != nil {
		return err
	}
	cast, _, err := readCast(c, experiment)
	if err != nil {
		return err
	}
	plan, err := newPlan(experiment, cast)
	if err != nil {
		return err
	}
	s.experiment, s.files = experiment, map[string]any{"--population": cast}
	s.play = func(j job, dir string) (R, error) {
		options, bar := j.options("The search")
		bar.isRough = true
		report, err := plan.Run(j.journalled, options)
		bar.clear()
		if err == nil && finish != nil {
			err = finish(report, dir)
		}
		return report, err
	}
	return s.run(c)
}
