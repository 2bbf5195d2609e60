package config_test

import (
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
)

const boundedBoss = `
bounds: {angry: {min: 0.5}}
classes:
  soldier: {bounds: {bold: [0.1, 0.3]}}
  boss: {like: soldier, count: 1, bounds: {yielding: 0, bold: [0, 1]}}
  aide: {like: boss, count: 1}
population: 20
generations: 2
episodes: 1
evaluate: {episodes: 10}
`

func TestBoundsHoldInARunAndItsSavedExperiment(t *testing.T) {
	e, err := loadText(t, boundedBoss, "pin.afraid=1", "classes.aide.bounds.afraid=0")
	if err != nil {
		t.Fatal(err)
	}
	dir, _ := labtest.Evolve(t, e, 0)
	want := map[string]string{
		"soldier": "angry: [0.5, 1], bold: [0.1, 0.3]",
		"boss":    "angry: [0.5, 1], yielding: [0, 0]",
		"aide":    "angry: [0.5, 1], yielding: [0, 0]",
	}
	// Read without the bounds, which would hide a stray gene.
	unbounded, err := loadText(t, "classes: {boss: {like: soldier, count: 1}, aide: {like: soldier, count: 1}}")
	if err != nil {
		t.Fatal(err)
	}
	cast, err := unbounded.ReadCast(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range labtest.Load(t, dir).Classes {
		if got := e.BoundsText(c.Genes, unbounded.Emotions); got != want[c.Name] {
			t.Errorf("%s has the bounds %s", c.Name, got)
		}
		for _, genes := range cast[c.Name] {
			for gene, name := range c.Genes.Names() {
				if low, high := c.Genes.Bounds(name); !(genes[gene] >= low && genes[gene] <= high) || genes[0] != 1 {
					t.Errorf("a %s is %v", c.Name, genes)
				}
			}
		}
	}
}

func TestBadBounds(t *testing.T) {
	for text, want := range map[string]string{
		"bounds: {bold: [0.6, 0.4]}":  "e.yaml:2:10: bold cannot be at least 0.6 and at most 0.4",
		"bounds: {bolt: [0, 1]}":      `did you mean "bold"`,
		"bounds: {bold: [0, 0.5, 1]}": "the least and the most",
		"bounds: {bold: {most: 1}}":   `"most"`,
		"bounds: {bold: [0, 20]}":     "from 0 to 1",
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
