package probe

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
)

var usual = Options{Episodes: 100, Low: 0.1, High: 0.9}

func probe(t *testing.T, name string, options Options, set ...string) *Report {
	t.Helper()
	e, err := experiments.Load(name, experiments.LoadOptions{Set: set})
	if err != nil {
		t.Fatal(err)
	}
	report, err := Run(t.Context(), e, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func (r *Report) pair(class, emotion, action string) Pair {
	return r.Pairs[slices.IndexFunc(r.Pairs, func(p Pair) bool { return p.Class == class && p.Emotion == emotion && p.Action == action })]
}

func TestEveryEmotionShowsAndTableIIIIsMet(t *testing.T) {
	for _, c := range []struct {
		arena string
		pairs int
		rises [][3]string // what the paper says that an emotion does
	}{
		{"fps", 15, [][3]string{{"soldier", "afraid", "take_cover"}, {"soldier", "bold", "charge"}, {"soldier", "tactical", "flank"}, {"soldier", "angry", "press"}, {"soldier", "yielding", "give_ground"}}},
		{"stealth", 7, [][3]string{{"guard", "forgetful", "daydream"}, {"guard", "strategic", "ambush"}}},
		{"rpg", 14, [][3]string{{"melee", "cautious", "guard"}, {"healer", "cautious", "keep_distance"}, {"minion", "shy", "avoid"}}},
		{"roguelike", 8, [][3]string{{"rat", "greedy", "loot"}, {"shaman", "coward", "call_allies"}}},
	} {
		t.Run(c.arena, func(t *testing.T) {
			t.Parallel()
			r := probe(t, c.arena, usual)
			if r.DistinctPairs < c.pairs || len(r.Silent) > 0 {
				t.Errorf("%d pairs, want %d; silent: %v", r.DistinctPairs, c.pairs, r.Silent)
			}
			for _, rise := range c.rises {
				if p := r.pair(rise[0], rise[1], rise[2]); p.A12 < 0.6 || p.High <= p.Low {
					t.Errorf("got %+v", p)
				}
			}
		})
	}
}

func TestAKnownTreeGivesKnownEffects(t *testing.T) {
	tree := filepath.Join(t.TempDir(), "t.yaml")
	if err := os.WriteFile(tree, []byte("{if: bold > 0.5, then: attack, else: idle}"), 0o666); err != nil {
		t.Fatal(err)
	}
	r := probe(t, "fps", Options{Episodes: 30, Low: 0.1, High: 0.9}, "classes.soldier.tree="+tree, "classes.twin={like: soldier, count: 2}", "emotions=[bold, afraid]")
	if got := r.pair("twin", "bold", "attack"); got != (Pair{"twin", "bold", "attack", "", 0, 1, 1}) || r.pair("twin", "bold", "idle").A12 != 0 {
		t.Errorf("got %+v", got)
	}
	// Both strengths meet the same episodes, so an unread gene changes nothing at all.
	if got := r.pair("soldier", "afraid", "attack"); got.Low != got.High || got.A12 != 0.5 || got.Low < 0.2 {
		t.Errorf("got %+v", got)
	}
	if r.DistinctPairs != 2 || !slices.Equal(r.Silent, []string{"afraid"}) {
		t.Errorf("%d distinct pairs; silent: %v", r.DistinctPairs, r.Silent)
	}
}

func TestBadOptions(t *testing.T) {
	for _, o := range []Options{{Episodes: 5, High: 1}, {Episodes: 50, Low: 0.6, High: 0.4}, {Episodes: 50, High: 2}} {
		if err := o.Check(); !errors.Is(err, experiments.ErrBadInput) {
			t.Errorf("%+v: %v", o, err)
		}
	}
}
