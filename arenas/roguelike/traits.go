package roguelike

import "github.com/npc-emotion-lab/genie/arenas"

// traits returns what tuning tells NPCs apart by.
func traits() []arenas.Trait {
	return []arenas.Trait{
		{Name: "aggression", Actions: []string{"chase", "strike", "special"}, While: "alert", Low: "holds back", High: "presses the attack"},
		{Name: "distance", Sense: "distance", While: "sees_player", Low: "fights up close", High: "keeps its distance"},
		{Name: "looting", Actions: []string{"loot"}, Low: "ignores loot", High: "goes for loot"},
		{Name: "retreat", Actions: []string{"back_off", "retreat", "call_allies"}, While: "alert", Low: "stands its ground", High: "backs away"},
	}
}
