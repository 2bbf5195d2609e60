//go:build integration

package probe

import "testing"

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
				if p := r.pair(rise[0], rise[1], rise[2]); !(p.A12 >= 0.6 && p.High > p.Low) {
					t.Errorf("got %+v", p)
				}
			}
		})
	}
}
