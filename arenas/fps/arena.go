package fps

import (
	"embed"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

//go:embed preset
var files embed.FS

// Arena returns the FPS.
func Arena() arenas.Arena {
	return arenas.Arena{Spec: spec(), Preset: sim.Preset(files), Prepare: prepare}
}

func spec() arenas.Spec {
	return arenas.Spec{
		Name:    "fps",
		About:   "A shooter in a harbour: the player fights a wave of soldiers at each of three goals.",
		Classes: []arenas.Entry{{Name: "soldier", About: "starts with a random weapon, and always carries a knife"}},
		Emotions: []arenas.Entry{
			{Name: "afraid", About: "takes cover, where it is hard to hit but fires slowly"},
			{Name: "angry", About: "presses the attack, firing fast and wide until the ammunition is gone"},
			{Name: "bold", About: "closes in across open ground, even with a knife"},
			{Name: "tactical", About: "flanks, and fetches better weapons and ammunition, which costs it time"},
			{Name: "yielding", About: "gives ground, flees or gives up"},
		},
		Senses:  slices.Clone(senses[:]),
		Actions: slices.Clone(actions[:]),
		Events:  slices.Clone(events[:]),
		Rules:   slices.Clone(rulebook.Rules),
		Styles: []arenas.Entry{
			{Name: "balanced", About: "fights at middle range, from cover when it is near"},
			{Name: "rusher", About: "runs at the target and seldom takes cover"},
			{Name: "sniper", About: "keeps its distance and waits for a shot"},
		},
		PlayerSenses:  slices.Concat(sim.FightSenses[:], playerSenses[:]),
		PlayerActions: slices.Clone(playerActions[:]),
		Controls:      controls(),
		Markers:       slices.Clone(markers),
		Traits: []arenas.Trait{
			{Name: "aggression", Actions: []string{"press", "charge"}, While: "alert", Low: "holds back", High: "presses the attack"},
			{Name: "distance", Sense: "distance", While: "sees_player", Low: "fights up close", High: "keeps its distance"},
			{Name: "cover", Actions: []string{"take_cover"}, While: "alert", Low: "stays in the open", High: "takes cover"},
			{Name: "flanking", Actions: []string{"flank"}, While: "alert", Low: "comes head-on", High: "flanks"},
			{Name: "retreat", Actions: []string{"give_ground", "flee", "surrender"}, While: "alert", Low: "stands its ground", High: "gives ground"},
		},
		DecisionsPerSecond: sim.TicksPerSecond,
	}
}

// A stage is what every episode of an experiment shares.
type stage struct {
	rules   *rules
	wave    []*rules // for each slot of a wave, its class's rules
	layouts []*layout
}

func prepare(setup arenas.Setup) (arenas.Stage, error) {
	shared, byClass, err := sim.ResolveClasses(setup, rulebook.Resolve)
	if err != nil {
		return arenas.Stage{}, err
	}
	wave, warnings, err := sim.AssignClasses(setup.Classes, "wave_size", shared.WaveSize)
	if err != nil {
		return arenas.Stage{}, err
	}
	s := &stage{rules: shared}
	for _, class := range wave {
		if !byClass[class].Weapons.Knife.melee() {
			return arenas.Stage{}, input.Errorf("weapons.knife.rounds must be 0: the knife is what an NPC has left when its rounds are gone")
		}
		s.wave = append(s.wave, byClass[class])
	}
	levels, err := sim.LayOut(setup.Levels, minFloor, shared.layOut)
	if err != nil {
		return arenas.Stage{}, err
	}
	s.layouts = levels.Layouts
	return levels.Stage(slices.Repeat(wave, shared.Missions), warnings, s.newGame), nil
}
