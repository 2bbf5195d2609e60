package town

import (
	"cmp"
	"embed"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

//go:embed preset
var files embed.FS

// maxVillagerDays keeps one episode to seconds.
const maxVillagerDays = 150_000

// Arena returns the town.
func Arena() arenas.Arena {
	return arenas.Arena{Spec: spec(), Preset: sim.Preset(files), Prepare: prepare}
}

func spec() arenas.Spec {
	trait := func(name, about string) arenas.Entry {
		return arenas.Entry{Name: name, About: about, Range: &arenas.Range{Min: -1, Max: 1}}
	}
	var entries []arenas.Entry
	for index, a := range actions {
		entry := sim.Action(a.name, a.about)
		entry.Together = needsCompanion(index)
		if a.place != anywhere {
			entry.Place = places[a.place-1].Name
		}
		entries = append(entries, entry)
	}
	var jobs []arenas.Entry
	for occupation, name := range occupationNames {
		jobs = append(jobs, arenas.Entry{Name: name, About: "works at the marker " + markers()[workMarker+occupation].Name})
	}
	return arenas.Spec{
		Name:    "town",
		About:   "A village by day and night, with no player. A game second is an hour.",
		Classes: []arenas.Entry{{Name: "villager", About: "has a home and one of five occupations"}},
		Emotions: []arenas.Entry{
			trait("openness", "heeds the time of day, and whom it meets"),
			trait("conscientiousness", "minds its wealth and its stores"),
			trait("extraversion", "wants company, and heeds its energy"),
			trait("agreeableness", "keeps its temper, and stays sober"),
			trait("neuroticism", "feels hunger and low moods keenly"),
		},
		Senses:             slices.Clone(senses[:]),
		Actions:            entries,
		Events:             slices.Clone(events[:]),
		Rules:              slices.Concat(rulebook.Rules, effectRules()),
		Styles:             []arenas.Entry{},
		Markers:            markers(),
		Places:             slices.Clone(places),
		Jobs:               jobs,
		Needs:              arenas.Names(senses[:states]),
		Clock:              senses[senseTimeOfDay].Name,
		Traits:             traits(),
		DecisionsPerSecond: sim.TicksPerSecond,
	}
}

// A stage is what every episode of an experiment shares.
type stage struct {
	rules     *rules
	roster    []int
	byClass   []*classRules // by class
	layouts   []*layout
	residents []arenas.Resident // nil if villagers start as strangers
}

func prepare(setup arenas.Setup) (arenas.Stage, error) {
	shared, byClass, err := sim.ResolveClasses(setup, resolve)
	if err != nil {
		return arenas.Stage{}, err
	}
	s := &stage{rules: shared.rules, byClass: byClass, residents: setup.Residents}
	roster, warnings, err := sim.AssignClasses(setup.Classes, "villagers", cmp.Or(len(s.residents), s.rules.Villagers))
	if err != nil {
		return arenas.Stage{}, err
	}
	if len(s.residents) > 0 && len(s.residents) != len(roster) {
		return arenas.Stage{}, input.Errorf("the counts of the classes give %d places for %d people", len(roster), len(s.residents))
	}
	if len(roster)*s.rules.Days > maxVillagerDays {
		return arenas.Stage{}, input.Errorf("%d villagers for %d days are past the limit of %d villager-days in an episode", len(roster), s.rules.Days, maxVillagerDays)
	}
	levels, err := sim.LayOut(setup.Levels, minFloor, layOut)
	if err != nil {
		return arenas.Stage{}, err
	}
	s.roster, s.layouts = roster, levels.Layouts
	return levels.Stage(roster, warnings, s.newGame), nil
}

// traits returns the measures that tell villagers apart. They are also the bands of a day's
// schedule.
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
