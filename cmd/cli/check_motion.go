package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/motion"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// checkMotion watches a few episodes, and prints and returns its warnings. The report is nil if there is nothing to watch.
func checkMotion(c *cli.Context, experiment *config.Experiment) (report *motion.Report, warnings []string, err error) {
	// The limit on decisions keeps a large level to about a second.
	const episodes, decisions = 40, 300_000
	if !motion.Applies(experiment) {
		return nil, nil, nil
	}
	report, err = motion.Measure(c.Context, experiment, motion.Options{Episodes: episodes, Decisions: decisions})
	switch {
	case c.Err() != nil:
		return nil, nil, c.Err()
	case err != nil: // the files are valid all the same
		warnings = append(warnings, "no episodes could be watched: "+err.Error())
	case report != nil:
		for _, w := range report.Warnings() {
			warnings = append(warnings, fmt.Sprintf("%s\n  %s To see why it acts:\n%s", w.Text, w.Remedy, replayCommands(c, w.Example)))
		}
	}
	for _, warning := range warnings {
		warn(c, warning)
	}
	return report, warnings, nil
}

// replayCommands record the episode of a fault, and explain its NPC in the middle of it.
func replayCommands(c *cli.Context, fault motion.Fault) string {
	experiment := output.ShellWord(c.Args().First())
	for _, set := range c.StringSlice("set") {
		experiment += " --set " + output.ShellWord(set)
	}
	trace := fmt.Sprintf("episode-%d.json", fault.Episode)
	return fmt.Sprintf("    genie play %s --episodes %d --trace-episode %d --trace %s\n    genie replay %s --tick %d --npc %d",
		experiment, fault.Episode+1, fault.Episode, trace, trace, fault.Tick, fault.Slot)
}
