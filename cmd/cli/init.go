package cli

import (
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/godot"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/ui/schema"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name: "init", Usage: "write a preset's experiment, trees and level, ready to edit", ArgsUsage: "PRESET DIR",
		Description: examples("It adds JSON Schemas, by which editors complete and check the files. No file is overwritten.\n"+
			"The preset godot is a Godot 4 game with the add-on; a folder that is already a Godot project gets only the add-on.",
			"genie init fps my-game", "genie init godot my-game"),
		Flags: []cli.Flag{setFlag(), workersFlag()},
		Action: func(c *cli.Context) error {
			if name := c.Args().First(); input.Fold(name) == godot.Name && !isPreset(c, name) {
				return initGodot(c, c.Args().Get(1))
			}
			experiment, err := load(c)
			if err != nil {
				return err
			}
			file := filepath.Join(c.Args().Get(1), store.ExperimentFile)
			kind := store.Project.Protecting(schema.ExperimentFile, schema.TreeFile, schema.UtilityFile, schema.PlanningFile, schema.FeelingsFile)
			return writeTo(c, kind.Protecting(experiment.FileNames()...), c.Args().Get(1), func(dir string) error {
				if err := experiment.Save(dir); err != nil {
					return err
				}
				if err := schema.GameOf(experiment).Attach(file); err != nil {
					return err
				}
				return answer(c, map[string]string{"experiment": file},
					"Wrote "+file+", with the files that it needs beside it, for you to edit.",
					onPaths(c, "check", dir).next(), onPaths(c, "run", dir).next())
			})
		},
	}
}

func initGodot(c *cli.Context, dir string) error {
	if err := refuseFlags(c, "the Godot project is copied as it is; edit its experiment.yaml afterwards", "set"); err != nil {
		return err
	}
	file := filepath.Join(dir, store.ExperimentFile)
	lines := []string{
		"Wrote a Godot 4 game with the add-on to " + dir + ". Open its project.godot to play it.",
		onPaths(c, "check", dir).next(),
		onPaths(c, "tune", dir).with("--win-rate", exampleWinRate, "--out", filepath.Join(dir, "runs", "normal")).next(),
	}
	if godot.IsProject(dir) {
		lines = []string{
			"Added the add-on to " + filepath.Join(dir, godot.AddonFolder) + ". Add a GenieArena to a scene and a GenieNpc to each NPC.",
			onPaths(c, "describe", dir).next(),
		}
	}
	return writeTo(c, store.Engine, dir, func(dir string) error {
		if err := godot.Write(dir); err != nil {
			return err
		}
		return answer(c, map[string]string{"experiment": file}, lines...)
	})
}
