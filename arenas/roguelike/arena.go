package roguelike

import (
	"cmp"
	"embed"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

//go:embed preset
var files embed.FS

// Arena returns the roguelike.
func Arena() arenas.Arena {
	return arenas.Arena{Spec: spec(), Preset: sim.Preset(files), Prepare: prepare}
}

// The species, which are the arena's own classes.
const (
	rat = iota
	goblin
	archer
	ogre
	shaman
	ghost
	bomber
)

var classes = [...]arenas.Entry{
	rat:    {Name: "rat", About: "special: a frenzy, which multiplies its speed and rate of attack by the power"},
	goblin: {Name: "goblin", About: "special: steals up to power of the player's crystals and feathers, and uses them"},
	archer: {Name: "archer", About: "special: a volley of arrows, each with the power as its damage"},
	ogre:   {Name: "ogre", About: "special: a stomp that stuns, with the power as its damage"},
	shaman: {Name: "shaman", About: "special: wards itself and allies in range, multiplying the damage they take by the power"},
	ghost:  {Name: "ghost", About: "special: blinks to the player's side, and strikes with the power as its damage"},
	bomber: {Name: "bomber", About: "special: a bomb that lands later, with the power as its damage"},
}

func spec() arenas.Spec {
	return arenas.Spec{
		Name:    "roguelike",
		About:   "A generated dungeon: a wizard with one life must beat every monster to open the treasure.",
		Classes: slices.Clone(classes[:]),
		Emotions: []arenas.Entry{
			{Name: "angry", About: "chases the player, fights hand to hand, and uses its special at once"},
			{Name: "coward", About: "shoots from afar, calls its allies, and retreats"},
			{Name: "greedy", About: "leaves the fight to grab power-ups"},
		},
		Senses:  slices.Clone(senses[:]),
		Actions: slices.Clone(actions[:]),
		Events:  slices.Clone(events[:]),
		Rules:   slices.Clone(rulebook.Rules),
		Styles: []arenas.Entry{
			{Name: "skirmisher", About: "keeps a middle distance, backing away as it fires"},
			{Name: "brawler", About: "walks up close, and leaves loot until the fight is over"},
			{Name: "scavenger", About: "keeps its distance, but dashes for loot under fire"},
		},
		PlayerSenses:  slices.Concat(sim.FightSenses[:], playerSenses[:]),
		PlayerActions: slices.Clone(playerActions[:]),
		Controls:      controls(),
		Markers:       slices.Concat(dungeon.Markers, markers),
		Traits: []arenas.Trait{
			{Name: "aggression", Actions: []string{"chase", "strike", "special"}, While: "alert", Low: "holds back", High: "presses the attack"},
			{Name: "distance", Sense: "distance", While: "sees_player", Low: "fights up close", High: "keeps its distance"},
			{Name: "looting", Actions: []string{"loot"}, Low: "ignores loot", High: "goes for loot"},
			{Name: "retreat", Actions: []string{"back_off", "retreat", "call_allies"}, While: "alert", Low: "stands its ground", High: "backs away"},
		},
		DecisionsPerSecond: sim.TicksPerSecond,
	}
}

// A stage is what every episode of an experiment shares.
type stage struct {
	rules    *rules
	specs    []npcSpec // by slot in the roster
	layoutOf func(*arenas.Episode) *layout
}

// An npcSpec is what the NPC in one slot of the roster is made from.
type npcSpec struct {
	*kind
	tactics *tactics
	species int
}

func prepare(setup arenas.Setup) (arenas.Stage, error) {
	shared, byClass, err := sim.ResolveClasses(setup, rulebook.Resolve)
	if err != nil {
		return arenas.Stage{}, err
	}
	s := &stage{rules: shared}
	var roster []int
	for i, class := range setup.Classes {
		species, err := sim.BaseClass(class, classes[:])
		if err != nil {
			return arenas.Stage{}, err
		}
		k := byClass[i].kind(species)
		for range cmp.Or(class.Count, k.Count) {
			roster, s.specs = append(roster, i), append(s.specs, npcSpec{k, &byClass[i].Tactics, species})
		}
	}
	if len(setup.Levels) == 0 {
		pool := newLevelPool(shared)
		s.layoutOf = pool.layoutOf
		newGame := func() (arenas.Game, error) { return s.newGame(), nil }
		return arenas.Stage{Roster: roster, NewGame: newGame, Levels: len(pool.layouts), Layout: pool.text}, nil
	}
	levels, err := sim.LayOut(setup.Levels, dungeon.MinFloor, shared.layOut)
	if err != nil {
		return arenas.Stage{}, err
	}
	s.layoutOf = func(episode *arenas.Episode) *layout { return levels.Layouts[episode.Level] }
	return levels.Stage(roster, nil, s.newGame), nil
}
