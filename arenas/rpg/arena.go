package rpg

import (
	"cmp"
	"embed"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

//go:embed preset
var files embed.FS

// Arena returns the RPG.
func Arena() arenas.Arena {
	return arenas.Arena{Spec: spec(), Preset: sim.Preset(files), Prepare: prepare}
}

var classes = []arenas.Entry{
	{Name: "minion", About: "weak and quick; its ability is a thrown stone"},
	{Name: "melee", About: "tough and slow; its ability is a stunning bash"},
	{Name: "mage", About: "frail, and attacks from afar; its ability is a slow, heavy fireball"},
	{Name: "healer", About: "heals its allies; its ability is a curse that slows"},
}

func spec() arenas.Spec {
	return arenas.Spec{
		Name:    "rpg",
		About:   "A dungeon of rooms and corridors: a hero beats three encounters in any order, passes a gate, and beats three harder ones.",
		Classes: slices.Clone(classes),
		Emotions: []arenas.Entry{
			{Name: "anxious", About: "acts too soon: spends its mana early, and keeps near its allies"},
			{Name: "cautious", About: "looks after itself first"},
			{Name: "considerate", About: "looks after others: protects, heals, and helps the player in a meeting"},
			{Name: "panicked", About: "runs when the fight goes badly"},
			{Name: "self_assured", About: "trusts its ability and stands its ground; talks in a meeting"},
			{Name: "shy", About: "hangs back in a fight, and avoids the player in a meeting"},
		},
		Senses:  slices.Clone(senses[:]),
		Actions: slices.Clone(actions[:]),
		Events:  slices.Clone(events[:]),
		Rules:   slices.Clone(rulebook.Rules),
		Styles: []arenas.Entry{
			{Name: "knight", About: "fights whoever is nearest, give or take"},
			{Name: "tactician", About: "goes for healers and mages first, and drinks early"},
			{Name: "berserker", About: "hits harder, never dodges, and drinks late"},
		},
		PlayerSenses:  slices.Concat(sim.FightSenses[:], playerSenses[:]),
		PlayerActions: slices.Clone(playerActions[:]),
		Controls:      controls(),
		Markers:       slices.Clone(dungeon.Markers),
		Traits: []arenas.Trait{
			{Name: "aggression", Actions: []string{"attack", "ability", "protect"}, While: "alert", Low: "seldom attacks", High: "presses the attack"},
			{Name: "distance", Sense: "distance", While: "sees_player", Low: "fights up close", High: "keeps its distance"},
			{Name: "defence", Actions: []string{"guard", "recover", "regroup"}, While: "alert", Low: "drops its guard", High: "guards and regroups"},
			{Name: "support", Actions: []string{"heal", "protect"}, While: "alert", Low: "leaves allies to it", High: "looks after allies"},
			{Name: "retreat", Actions: []string{"flee", "keep_distance"}, While: "alert", Low: "stands its ground", High: "backs away"},
		},
		DecisionsPerSecond: sim.TicksPerSecond,
	}
}

// A stage is what every episode of an experiment shares.
type stage struct {
	rules   *rules
	specs   []npcSpec // by slot in the roster, encounter by encounter
	layouts []*layout
}

// An npcSpec is what the NPC in one slot of the roster is made from.
type npcSpec struct {
	*kind
	tactics *tactics
	room    int
}

type layout struct {
	*dungeon.Layout
	// Meetings are held at the starts and, last, at the gate.
	meetings []sim.Zone
}

func prepare(setup arenas.Setup) (arenas.Stage, error) {
	shared, byClass, err := sim.ResolveClasses(setup, rulebook.Resolve)
	if err != nil {
		return arenas.Stage{}, err
	}
	levels, err := sim.LayOut(setup.Levels, dungeon.MinFloor, shared.layOut)
	if err != nil {
		return arenas.Stage{}, err
	}
	s := &stage{rules: shared, layouts: levels.Layouts}
	var roster []int
	for room := range dungeon.Rooms {
		for i, class := range setup.Classes {
			like, err := sim.BaseClass(class, classes)
			if err != nil {
				return arenas.Stage{}, err
			}
			k := byClass[i].kind(like)
			for range cmp.Or(class.Count, [...]int{k.Early, k.Late}[room/dungeon.PerHalf]) {
				roster, s.specs = append(roster, i), append(s.specs, npcSpec{k, &byClass[i].Tactics, room})
			}
		}
	}
	return levels.Stage(roster, nil, s.newGame), nil
}

func (r *rules) layOut(reader *sim.LevelReader) (*layout, error) {
	plan, err := r.Dungeon.LayOut(reader)
	if err != nil {
		return nil, err
	}
	l := &layout{Layout: plan}
	for _, at := range slices.Concat(plan.Starts, []grid.Cell{plan.Gate}) {
		l.meetings = append(l.meetings, reader.Zone(at, r.Dungeon.Radius, nil))
	}
	return l, nil
}
