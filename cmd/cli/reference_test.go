package cli

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

var update = flag.Bool("update", false, "rewrite the reference that ends each arena's page")

const referenceStart = "<!-- The rest is written from the arena's spec by: go test ./cmd/cli -run Reference -update -->\n"

func reference(spec arenas.Spec) string {
	var text strings.Builder
	for _, section := range []struct {
		title   string
		entries []arenas.Entry
	}{{"Senses", spec.Senses}, {"Actions", spec.Actions}, {"Events", spec.Events}, {"Player styles", spec.Styles}, {"Markers", spec.Markers}} {
		if len(section.entries) == 0 {
			continue
		}
		fmt.Fprintf(&text, "\n## %s\n\n| Name | Meaning |\n|---|---|\n", section.title)
		for _, entry := range section.entries {
			fmt.Fprintf(&text, "| `%s` | %s |\n", entry.Name, explain(entry))
		}
	}
	text.WriteString("\n## Rules\n\nA class may have its own value of those marked *.\n\n| Name | Default | Meaning |\n|---|---|---|\n")
	for _, rule := range spec.Rules {
		fmt.Fprintf(&text, "| `%s`%s | %s | %s |\n", rule.Name, map[bool]string{true: " *"}[rule.PerClass], document.FormatNumber(rule.Default), explain(rule.Entry))
	}
	return text.String()
}

func TestEachArenasPageEndsWithItsReference(t *testing.T) {
	for _, arena := range experiments.Arenas() {
		path := "../../docs/" + arena.Spec.Name + ".md"
		page := string(testenv.Read(t, path))
		prose, _, _ := strings.Cut(page, referenceStart)
		want := prose + referenceStart + reference(arena.Spec)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		} else if page != want {
			t.Errorf("%s is out of date; -update rewrites it", path)
		}
	}
}
