package replay_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

func TestFirstDifference(t *testing.T) {
	t.Parallel()
	trace := func(e *config.Experiment) *replay.Trace {
		recorded, err := replay.Record(t.Context(), e, replay.Options{Episode: 1})
		if err != nil {
			t.Fatal(err)
		}
		return recorded
	}
	e := labtest.Load(t, "fps")
	edited := func(old, edit string) *replay.Trace {
		return trace(labtest.WithTrees(t, e, func(_, text string) string { return strings.Replace(text, old, edit, 1) }))
	}
	before := trace(e)
	if d := replay.FirstDifference(before, edited("if: not alert", "# every line moves\n    if: alert < 0.5")); d != nil {
		t.Errorf("a refactor differs: %+v", d)
	}

	// Until the first decision to attack, a tree that flees in its place plays the same.
	decidesToAttack := func(tick, slot int) bool {
		x, _ := before.Explain(tick, slot)
		return x.Decision != nil && x.Decision.Action == "attack"
	}
	d := replay.FirstDifference(before, trace(labtest.WithTrees(t, e, func(_, text string) string { return strings.ReplaceAll(text, ": attack", ": flee") })))
	if d == nil || d.NPC == nil || !decidesToAttack(d.Tick, *d.NPC) || !strings.HasPrefix(d.Before, "attack, by line") || !strings.HasPrefix(d.After, "flee, by line") {
		t.Fatalf("an edited action gives %+v", d)
	}
	for tick := range d.Tick {
		if active, _ := before.Active(tick); slices.ContainsFunc(active, func(slot int) bool { return decidesToAttack(tick, slot) }) {
			t.Fatalf("an NPC attacks at tick %d, before the difference at %d", tick, d.Tick)
		}
	}

	for set, want := range map[string]string{"rules.weapons.rifle.damage=30": "the health of the player", "rules.wave_size=2": "the roster"} {
		if d := replay.FirstDifference(before, trace(labtest.Load(t, "fps", set))); d == nil || d.What != want || d.Before == d.After {
			t.Errorf("%s gives %+v, want %s", set, d, want)
		}
	}
}
