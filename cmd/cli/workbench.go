package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/ui/workbench"
)

func workbenchCommand() *cli.Command {
	return &cli.Command{
		Name: "workbench", Usage: "edit trees and scoring in a browser, and watch what they do", ArgsUsage: "DIR",
		Description: examples("DIR holds an experiment.yaml. Open the address that it prints; Ctrl-C stops it.",
			"genie init fps my-game", "genie workbench my-game", "genie workbench my-game --suggestions edits",
			"genie workbench my-own-game --allow-command"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "suggestions", Usage: "preview and accept the edits that genie suggest wrote to `DIR`", TakesFile: true},
			portFlag(), workersFlag(), allowCommandFlag(),
		},
		Action: runWorkbench,
	}
}

func runWorkbench(c *cli.Context) error {
	if err := checkPort(c); err != nil {
		return err
	}
	loader := baseLoader(c.App)
	loader.Warn = gameWarnings(c).add
	server, err := workbench.Listen(loader, c.Args().First(), workbench.Options{
		Port: c.Int("port"), Workers: c.Int("workers"), AllowCommand: c.Bool("allow-command"), Suggestions: c.String("suggestions"),
	})
	if err != nil {
		return err
	}
	server.UnderOwnName = func(message string) string { return underOwnName(c.App, message) }
	if note := server.GameNote(); note != "" {
		tell(c.App, "%s", note)
	}
	if err := answer(c, map[string]string{"url": server.URL()}, "The workbench is at", "  "+server.URL(), "Ctrl-C stops it.", onPaths(c, "check", c.Args().First()).next()); err != nil {
		return err
	}
	if err := server.Serve(c.Context); err != nil {
		return err
	}
	return c.Err()
}
