package stealth

import "github.com/npc-emotion-lab/genie/arenas"

// traits returns what tuning tells NPCs apart by.
func traits() []arenas.Trait {
	return []arenas.Trait{
		{Name: "pursuit", Actions: []string{"chase", "investigate"}, While: "alert", Low: "seldom gives chase", High: "goes straight for a clue"},
		{Name: "teamwork", Actions: []string{"converge", "ambush", "call_support"}, While: "alert", Low: "works alone", High: "calls for help and lays traps"},
		{Name: "vigilance", Actions: []string{"look_around", "check_behind"}, Low: "seldom looks round", High: "keeps looking round"},
		{Name: "slackness", Actions: []string{"daydream", "drop_search"}, Low: "stays attentive", High: "daydreams"},
	}
}
