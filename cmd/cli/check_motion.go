package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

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
	trace := fmt.Sprintf("episode-%d.json", fault.Episode)
	record := onSameExperiment(c, "play").with("--episodes", fmt.Sprint(fault.Episode+1), "--trace-episode", fmt.Sprint(fault.Episode), "--trace", trace)
	return fmt.Sprintf("    %s\n    %s", record, commandLine{"replay", trace, "--tick", fmt.Sprint(fault.Tick), "--npc", fmt.Sprint(fault.Slot)})
}
