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
		return trace(labtest.WithTrees(t, e, func(_, text string) string { return strings.ReplaceAll(text, old, edit) }))
	}
	before := trace(e)
	if d := replay.FirstDifference(before, edited("if: not alert", "# every line moves\n    if: alert < 0.5")); d != nil {
		t.Errorf("a refactor differs: %+v", d)
	}

	// Until an action is first chosen, a tree that idles in its place plays the same.
	for _, action := range []string{"patrol", "attack", "take_cover"} {
		chooses := func(tick, slot int) bool {
			x, _ := before.Explain(tick, slot)
			return x.Decision != nil && x.Decision.Action == action
		}
		d := replay.FirstDifference(before, edited(": "+action+"\n", ": idle\n"))
		if d == nil || d.NPC == nil || !chooses(d.Tick, *d.NPC) || !strings.HasPrefix(d.Before, action+", by line") || !strings.HasPrefix(d.After, "idle, by line") {
			t.Fatalf("an edit to %s gives %+v", action, d)
		}
		for tick := range d.Tick {
			if active, _ := before.Active(tick); slices.ContainsFunc(active, func(slot int) bool { return chooses(tick, slot) }) {
				t.Fatalf("an NPC chooses %s at tick %d, before the difference at %d", action, tick, d.Tick)
			}
		}
	}

	for set, want := range map[string]string{"rules.weapons.rifle.damage=30": "the health of the player", "rules.wave_size=2": "the roster"} {
		if d := replay.FirstDifference(before, trace(labtest.Load(t, "fps", set))); d == nil || d.What != want || d.Before == d.After {
			t.Errorf("%s gives %+v, want %s", set, d, want)
		}
	}
}
