package town

import "github.com/npc-emotion-lab/genie/arenas"

// traits returns what villagers are told apart by. They are also the bands of a day's schedule.
func traits() []arenas.Trait {
	list := []arenas.Trait{
		{Name: "sleep", Actions: []string{"sleep_at_home", "sleep_on_the_spot", "sleep_on_the_job"}, Low: "sleeps little", High: "sleeps a lot"},
		{Name: "food", Actions: []string{"eat_at_home", "eat_at_market", "steal_food", "buy_food", "forage", "eat_food", "drink_water"}, Low: "seldom stops to eat", High: "is always eating"},
		{Name: "work", Actions: []string{"work_diligently", "sell_wares"}, Low: "shirks", High: "works hard"},
		{Name: "company", Actions: []string{"seek_company", "visit", "socialise_nice", "joke", "confide"}, Low: "keeps to itself", High: "loves a chat"},
		{Name: "leisure", Actions: []string{"drink_amicably", "sing", "pray_at_church", "go_fishing"}, Low: "takes no time off", High: "takes it easy"},
		{Name: "trouble", Actions: []string{"drink_belligerently", "socialise_mean", "fight"}, Low: "keeps the peace", High: "makes trouble"},
	}
	for i := range list {
		list[i].While = senses[senseArrived].Name // the walk to work is not work
	}
	return list
}
