package eval_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

func TestMoodsInAnOutsideGameFollowItsSensesAndItsPace(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	labtest.WriteFile(t, dir, "orc.yaml", "{if: afraid > 0.4, then: flee, else: attack}")
	file := labtest.WriteFile(t, dir, "e.yaml", `{arena: {command: game, spec: spec.json}, scoring: {per_second: 1}, classes: {orc: {tree: orc.yaml}},
		moods: {enabled: true, fade: 1, pushes: {afraid: {hit: 1, health_falls: 1}}}}`)
	for _, c := range []struct {
		pace    string
		step    float64 // of the time that the game sends
		actions []int
		warns   bool
	}{
		{`, "decisions_per_second": 1`, 0, []int{0, 1, 1, 0}, false},
		{`, "decisions_per_second": 1`, 2, []int{0, 1, 0, 0}, false},
		{"", 0, []int{0, 1, 1, 1}, true},
	} {
		labtest.WriteFile(t, dir, "spec.json", `{"name": "duel", "classes": ["orc"], "emotions": ["afraid"], "senses": ["health"], "actions": ["attack", "flee"], "events": ["hit"]`+c.pace+"}")
		warned := false
		e := labtest.LoadWith(t, file, config.Loader{NoCommands: true, Warn: func(string) { warned = true }})
		if len(e.Moods.Pushes) != 1 || !strings.Contains(strings.Join(e.Warnings(), ""), "reports events only when an episode ends") {
			t.Fatalf("got %v and %v", e.Moods.Pushes, e.Warnings())
		}
		mind, actions := eval.NewMind(e, 0, nil), []int{}
		mind.Begin([]float64{0}, 2)
		for i, health := range []float64{1, 0, 0, 0} {
			actions = append(actions, mind.Decide(&arenas.Situation{Time: c.step * float64(i), Senses: []float64{health}}).Action)
		}
		if !slices.Equal(actions, c.actions) || warned != c.warns {
			t.Errorf("%+v: got %v, warned %v", c, actions, warned)
		}
	}
}
