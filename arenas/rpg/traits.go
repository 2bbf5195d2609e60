package rpg

import "github.com/npc-emotion-lab/genie/arenas"

// traits returns what tuning tells NPCs apart by.
func traits() []arenas.Trait {
	return []arenas.Trait{
		{Name: "aggression", Actions: []string{"attack", "ability", "protect"}, While: "alert", Low: "seldom attacks", High: "presses the attack"},
		{Name: "distance", Sense: "distance", While: "sees_player", Low: "fights up close", High: "keeps its distance"},
		{Name: "defence", Actions: []string{"guard", "recover", "regroup"}, While: "alert", Low: "drops its guard", High: "guards and regroups"},
		{Name: "support", Actions: []string{"heal", "protect"}, While: "alert", Low: "leaves allies to it", High: "looks after allies"},
		{Name: "retreat", Actions: []string{"flee", "keep_distance"}, While: "alert", Low: "stands its ground", High: "backs away"},
	}
}
