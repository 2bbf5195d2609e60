package fps

import "github.com/npc-emotion-lab/genie/arenas"

// traits returns what tuning tells NPCs apart by.
func traits() []arenas.Trait {
	return []arenas.Trait{
		{Name: "aggression", Actions: []string{"press", "charge"}, While: "alert", Low: "holds back", High: "presses the attack"},
		{Name: "distance", Sense: "distance", While: "sees_player", Low: "fights up close", High: "keeps its distance"},
		{Name: "cover", Actions: []string{"take_cover"}, While: "alert", Low: "stays in the open", High: "takes cover"},
		{Name: "flanking", Actions: []string{"flank"}, While: "alert", Low: "comes head-on", High: "flanks"},
		{Name: "retreat", Actions: []string{"give_ground", "flee", "surrender"}, While: "alert", Low: "stands its ground", High: "gives ground"},
	}
}
