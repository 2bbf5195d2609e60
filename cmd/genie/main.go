// Genie evolves NPC emotions in headless arenas. Run "genie help" for its commands.
package main

import (
	"context"
	"os"

	"github.com/npc-emotion-lab/genie/cmd/cli"
)

func main() { os.Exit(cli.Run(context.Background(), os.Args, cli.Options{})) }
