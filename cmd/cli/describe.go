package cli

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

func describeCommand() *cli.Command {
	return &cli.Command{
		Name: "describe", Usage: "list an arena's classes, emotions, senses, actions, events and rules", ArgsUsage: "ARENA",
		Description: examples("These are the names that trees, scoring tables and rules may use. ARENA may also be an experiment,\nwhich is how to see an outside game's.", "genie describe fps", "genie describe my-game/experiment.yaml"),
		Flags:       []cli.Flag{schemaFlag()},
		Action: func(c *cli.Context) error {
			if c.IsSet("schema") {
				return printSchema(c)
			}
			spec, err := findSpec(c)
			if err != nil {
				return err
			}
			next := onSameExperiment(c, "check")
			if isPreset(c, c.Args().First()) {
				next = commandLine{"init", c.Args().First(), unusedPath("my-game", "")}
			}
			return answer(c, spec, specText(spec), "", next.next())
		},
	}
}

func findSpec(c *cli.Context) (arenas.Spec, error) {
	name := c.Args().First()
	if _, err := os.Stat(name); err != nil && !isPreset(c, name) && !strings.ContainsAny(name, `./\`) {
		return arenas.Spec{}, input.Errorf("%s", input.Unknown("arena", name, baseLoader(c.App).ArenaNames()))
	}
	experiment, err := loaderOf(c).Load(c.Args().First())
	if err != nil {
		return arenas.Spec{}, err
	}
	return experiment.DescribedSpec(), nil
}

func specText(spec arenas.Spec) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	printf(table, "%s: %s\n", spec.Name, spec.About)
	if spec.DecisionsPerSecond > 0 {
		printf(table, "NPCs decide %v times a game second.\n", spec.DecisionsPerSecond)
	}
	genes, traits := "Emotions (from 0 to 1)", "Traits, by which tune tells NPCs apart"
	if len(behaviour.SignedAmong(arenas.Names(spec.Emotions), spec.Emotions)) > 0 {
		genes, traits = "Traits, which are its genes (shown from -1 to 1; files, pins and trees hold them from 0 to 1)", "Activities, by which reports tell NPCs apart"
	}
	for _, section := range []struct {
		title   string
		entries []arenas.Entry
	}{
		{"Classes", spec.Classes}, {genes, spec.Emotions}, {"Senses", spec.Senses}, {"Actions", spec.Actions},
		{"Places", spec.Places}, {"Jobs", spec.Jobs}, {"Events", spec.Events}, {"Player styles", spec.Styles},
		{"Player senses, for player.tree", spec.PlayerSenses}, {"Player actions, for player.tree", spec.PlayerActions}, {"Level markers", spec.Markers},
	} {
		if len(section.entries) > 0 {
			printf(table, "\n%s\n", section.title)
		}
		for _, entry := range section.entries {
			printf(table, "  %s\t%s\n", entry.Name, explain(entry))
		}
	}
	if len(spec.Traits) > 0 {
		printf(table, "\n%s\n", traits)
	}
	for _, trait := range spec.Traits {
		printf(table, "  %s\t%s\n", trait.Name, explainTrait(trait))
	}
	if len(spec.Rules) > 0 {
		printf(table, "\nRules, with their defaults (* a class may have its own)\n")
	}
	for _, rule := range spec.Rules {
		if rule.PerClass {
			rule.Name += " *"
		}
		printf(table, "  %s\t%s\t%s\n", rule.Name, document.FormatNumber(rule.Default), explain(rule.Entry))
	}
	_ = table.Flush() // into memory
	return strings.TrimSpace(text.String())
}

func explainTrait(trait arenas.Trait) string {
	text := "the share of its decisions for " + strings.Join(trait.Actions, ", ")
	if trait.Sense != "" {
		text = "the mean of " + trait.Sense
	}
	if trait.While != "" {
		text += ", while " + trait.While
	}
	return text
}

func explain(entry arenas.Entry) string {
	var notes []string
	if entry.Unit != "" {
		notes = append(notes, entry.Unit)
	}
	if entry.Range != nil {
		notes = append(notes, document.FormatNumber(entry.Range.Min)+" to "+document.FormatNumber(entry.Range.Max))
	}
	if entry.Place != "" {
		notes = append(notes, "place: "+entry.Place)
	}
	if len(notes) == 0 {
		return entry.About
	}
	return fmt.Sprintf("%s (%s)", entry.About, strings.Join(notes, ", "))
}
