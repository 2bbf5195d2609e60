package cli

import (
	"math"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

// tracePlaythrough plays a stored playthrough again, and checks that it ends as it did.
func tracePlaythrough(c *cli.Context, dir, path string) (trace *replay.Trace, stem string, err error) {
	if err := refuseFlags(c, "a playthrough is replayed as it was played", "seed", "ending", "replicate", "generation", "opponent", "set"); err != nil {
		return nil, "", err
	}
	played, err := playtest.ReadPlaythrough(path)
	if err != nil {
		return nil, "", err
	}
	experiment, err := loadFolder(c, dir)
	if err != nil {
		return nil, "", err
	}
	at := input.Place{File: path}
	spec, err := played.Episode(experiment)
	if err != nil {
		return nil, "", at.Locate(err)
	}
	if trace, err = replay.RecordEpisode(c.Context, experiment, spec); trace == nil {
		return nil, "", at.Locate(err)
	}
	const slack = 0.001 // a trace rounds its times
	if seconds := trace.Seconds(trace.LastTick); trace.Outcome != played.Outcome || math.Abs(seconds-played.Seconds) > slack {
		return nil, "", at.Errorf("it was %s after %v s, but replays as %s after %v s; it or the experiment in %s has been changed",
			played.Outcome, played.Seconds, trace.Outcome, seconds, dir)
	}
	return trace, strings.TrimSuffix(path, filepath.Ext(path)), nil
}

// traceFromPlaytest takes a folder's playthrough by --episode, counted in order of participant and number.
func traceFromPlaytest(c *cli.Context, dir string) (trace *replay.Trace, stem string, err error) {
	records, err := playtest.Read(dir)
	if err != nil {
		return nil, "", err
	}
	episode := c.Int("episode")
	if episode < 0 || episode >= len(records.Playthroughs) {
		return nil, "", input.Errorf("%s holds %s, counted from 0, so there is no episode %d", dir, page.Count(len(records.Playthroughs), "playthrough"), episode)
	}
	return tracePlaythrough(c, dir, filepath.Join(dir, records.Playthroughs[episode].File()))
}
