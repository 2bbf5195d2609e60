package fps

import (
	"embed"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/input"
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
		Markers:            slices.Clone(markers),
		DecisionsPerSecond: sim.TicksPerSecond,
	}
}

// A stage is what every episode of an experiment shares.
type stage struct {
	rules   *rules
	wave    []*rules // for each place in a wave, its class's rules
	layouts []*layout
}

func prepare(setup arenas.Setup) (arenas.Stage, error) {
	shared, err := rulebook.Resolve(setup.Rules)
	if err != nil {
		return arenas.Stage{}, err
	}
	wave, warnings, err := formWave(setup.Classes, shared.WaveSize)
	if err != nil {
		return arenas.Stage{}, err
	}
	s := &stage{rules: shared}
	for _, class := range wave {
		own, err := rulebook.Resolve(setup.Rules, setup.Classes[class].Rules)
		if err != nil {
			return arenas.Stage{}, err
		}
		if !own.Weapons.Knife.melee() {
			return arenas.Stage{}, input.Errorf("weapons.knife.rounds must be 0: the knife is what an NPC has left when its rounds are gone")
		}
		s.wave = append(s.wave, own)
	}
	if len(setup.Levels) == 0 {
		return arenas.Stage{}, input.Errorf("the FPS needs a level; name one under map")
	}
	for _, level := range setup.Levels {
		layout, levelWarnings, err := newLayout(level, shared)
		if err != nil {
			return arenas.Stage{}, err
		}
		s.layouts, warnings = append(s.layouts, layout), append(warnings, levelWarnings...)
	}
	return arenas.Stage{
		Roster:   slices.Repeat(wave, shared.Missions),
		Warnings: warnings,
		NewGame:  func() (arenas.Game, error) { return newGame(s), nil },
	}, nil
}

// formWave gives each class with a count that many places in a wave, and shares
// the rest among the others.
func formWave(classes []arenas.Class, size int) (wave []int, warnings []string, err error) {
	var uncounted []int
	for i, class := range classes {
		if class.Count == 0 {
			uncounted = append(uncounted, i)
		}
		wave = append(wave, slices.Repeat([]int{i}, class.Count)...)
	}
	if len(uncounted) == 0 {
		if len(wave) != size {
			warnings = append(warnings, input.Place{}.Sprintf("every class has a count, so a wave has %d NPCs, not the wave_size of %d", len(wave), size))
		}
		return wave, warnings, nil
	}
	if needed := len(wave) + len(uncounted); needed > size {
		return nil, nil, input.Errorf("the counts of the other classes leave no place for %s in a wave of %d; raise rules.wave_size to %d or more",
			classes[uncounted[len(uncounted)-1]].Name, size, needed)
	}
	for i := range size - len(wave) {
		wave = append(wave, uncounted[i%len(uncounted)])
	}
	return wave, nil, nil
}
