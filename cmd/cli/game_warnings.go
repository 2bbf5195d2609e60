package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/lab/outside"
)

// warningLog prints each kind of warning about an outside game once in a
// command, however many experiments and workers meet it.
type warningLog struct {
	add   func(string)
	given []string
}

func gameWarnings(c *cli.Context) *warningLog {
	const key = "game warnings"
	log, started := c.App.Metadata[key].(*warningLog)
	if !started {
		log = &warningLog{}
		log.add = outside.WarnOnce(func(warning string) {
			log.given = append(log.given, warning)
			warn(c, warning)
		})
		c.App.Metadata[key] = log
	}
	return log
}
