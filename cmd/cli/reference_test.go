package cli

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

var update = flag.Bool("update", false, "rewrite the reference that ends each arena's page")

const referenceStart = "<!-- The rest is written from the arena's spec by: go test ./cmd/cli -run Reference -update -->\n"

func reference(spec arenas.Spec) string {
	var text strings.Builder
	for _, section := range []struct {
		title   string
		entries []arenas.Entry
	}{{"Senses", spec.Senses}, {"Actions", spec.Actions}, {"Events", spec.Events}, {"Player styles", spec.Styles},
		{"Player senses", spec.PlayerSenses}, {"Player actions", spec.PlayerActions}, {"Markers", spec.Markers}} {
		if len(section.entries) == 0 {
			continue
		}
		fmt.Fprintf(&text, "\n## %s\n\n| Name | Meaning |\n|---|---|\n", section.title)
		for _, entry := range section.entries {
			fmt.Fprintf(&text, "| `%s` | %s |\n", entry.Name, explain(entry))
		}
	}
	text.WriteString("\n## Rules\n\nA class may have its own value of those marked *.\n\n| Name | Default | Meaning |\n|---|---|---|\n")
	var classRules []arenas.Rule
	for _, rule := range spec.Rules {
		prefix, _, dotted := strings.Cut(rule.Name, ".")
		if dotted && slices.ContainsFunc(spec.Classes, func(class arenas.Entry) bool { return class.Name == prefix }) {
			classRules = append(classRules, rule)
			continue
		}
		fmt.Fprintf(&text, "| `%s`%s | %s | %s |\n", rule.Name, perClassMark(rule), document.FormatNumber(rule.Default), explain(rule.Entry))
	}
	return text.String() + classRulesTable(spec.Classes, classRules)
}

func perClassMark(rule arenas.Rule) string {
	if rule.PerClass {
		return " *"
	}
	return ""
}

// classRulesTable has one row for a rule that several classes share, with a column for each class's default.
func classRulesTable(classes []arenas.Entry, rules []arenas.Rule) string {
	if len(rules) == 0 {
		return ""
	}
	var rows []string
	defaults := map[[2]string]string{} // by row and class
	for _, rule := range rules {
		class, name, _ := strings.Cut(rule.Name, ".")
		row := fmt.Sprintf("| `CLASS.%s`%s | %s |", name, perClassMark(rule), explain(rule.Entry))
		if !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
		defaults[[2]string{row, class}] = document.FormatNumber(rule.Default)
	}
	var text strings.Builder
	text.WriteString("\nThese have a default for each class, whose name stands for `CLASS`.\n\n| Name | Meaning |")
	for _, class := range classes {
		fmt.Fprintf(&text, " %s |", class.Name)
	}
	text.WriteString("\n|---|---|" + strings.Repeat("---|", len(classes)) + "\n")
	for _, row := range rows {
		text.WriteString(row)
		for _, class := range classes {
			fmt.Fprintf(&text, " %s |", defaults[[2]string{row, class.Name}])
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestEachArenasPageEndsWithItsReference(t *testing.T) {
	for _, arena := range experiments.Arenas() {
		path := "../../docs/reference/arenas/" + arena.Spec.Name + ".md"
		page := string(testenv.Read(t, path))
		prose, _, _ := strings.Cut(page, referenceStart)
		spec := arena.Spec
		spec.Rules = labtest.Load(t, spec.Name).DescribedSpec().Rules
		want := prose + referenceStart + reference(spec)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		} else if page != want {
			t.Errorf("%s is out of date; -update rewrites it", path)
		}
	}
}
