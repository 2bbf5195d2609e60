package stealth

import (
	"embed"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

//go:embed preset
var files embed.FS

// Arena returns the stealth game.
func Arena() arenas.Arena {
	return arenas.Arena{Spec: spec(), Preset: sim.Preset(files), Prepare: prepare}
}

func spec() arenas.Spec {
	return arenas.Spec{
		Name:    "stealth",
		About:   "A theft from a museum at night: the player fetches two keys and the treasure, and loses when caught.",
		Classes: []arenas.Entry{{Name: "guard", About: "walks a route or stands at a post"}},
		Emotions: []arenas.Entry{
			{Name: "bold", About: "gives chase alone, where others back off and raise the alarm"},
			{Name: "forgetful", About: "daydreams, and drops a search early to get back to its round"},
			{Name: "paranoid", About: "lingers, checks behind, and follows up faint noises, false ones too"},
			{Name: "strategic", About: "leaves the hunt to others, to lie in wait or wake the stunned"},
		},
		Senses:  slices.Clone(senses[:]),
		Actions: slices.Clone(actions[:]),
		Events:  slices.Clone(events[:]),
		Rules:   slices.Clone(rulebook.Rules),
		Styles: []arenas.Entry{
			{Name: "prowler", About: "waits for its chance, and now and then uses the torch or the crowbar"},
			{Name: "ghost", About: "waits long, and uses neither"},
			{Name: "bruiser", About: "lights its way, stuns whom it can, and will not wait"},
		},
		PlayerSenses:  slices.Clone(playerSenses[:]),
		PlayerActions: slices.Clone(playerActions[:]),
		Controls:      controls(),
		Markers:       slices.Clone(markers),
		Traits: []arenas.Trait{
			{Name: "pursuit", Actions: []string{"chase", "investigate"}, While: "alert", Low: "seldom gives chase", High: "goes straight for a clue"},
			{Name: "teamwork", Actions: []string{"converge", "ambush", "call_support"}, While: "alert", Low: "works alone", High: "calls for help and lays traps"},
			{Name: "vigilance", Actions: []string{"look_around", "check_behind"}, Low: "seldom looks round", High: "keeps looking round"},
			{Name: "slackness", Actions: []string{"daydream", "drop_search"}, Low: "stays attentive", High: "daydreams"},
		},
		DecisionsPerSecond: sim.TicksPerSecond,
	}
}

// A stage is what every episode of an experiment shares.
type stage struct {
	rules      *rules
	guardRules []*rules // for each guard, its class's rules
	layouts    []*layout
}

func prepare(setup arenas.Setup) (arenas.Stage, error) {
	shared, byClass, err := sim.ResolveClasses(setup, rulebook.Resolve)
	if err != nil {
		return arenas.Stage{}, err
	}
	roster, warnings, err := sim.AssignClasses(setup.Classes, "guards", shared.Guards)
	if err != nil {
		return arenas.Stage{}, err
	}
	levels, err := sim.LayOut(setup.Levels, minFloor, shared.layOut)
	if err != nil {
		return arenas.Stage{}, err
	}
	s := &stage{rules: shared, layouts: levels.Layouts}
	for _, class := range roster {
		s.guardRules = append(s.guardRules, byClass[class])
	}
	return levels.Stage(roster, warnings, s.newGame), nil
}
