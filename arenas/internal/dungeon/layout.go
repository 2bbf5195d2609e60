// Package dungeon is the level structure that the RPG and the roguelike share, from
// the GENIE paper's figure 4: three encounters in any order, a bottleneck, and three
// more. It tracks the player's progress, and spawns each encounter lazily.
package dungeon

import (
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// The numbers of encounters, and the floor that they need.
const (
	PerHalf  = 3
	Rooms    = 2 * PerHalf
	MinFloor = 30
)

// GateMarker marks the bottleneck.
const GateMarker = "gate"

// Markers are those that every dungeon uses.
var Markers = []arenas.Entry{
	{Name: grid.StartMarker, About: "a place where the player may start"},
	{Name: "encounter_1", About: "the middle of an encounter: 1 to 3 lie before the gate, and 4 to 6 after it"},
	{Name: GateMarker, About: "the bottleneck between the two halves"},
}

// RoomMarker names the marker of an encounter, counted from 0.
func RoomMarker(room int) string { return "encounter_" + strconv.Itoa(room+1) }

// Rules are the balance numbers of the plan.
type Rules struct {
	Radius  float64 `rule:"radius" range:"2 100" unit:"cells" about:"how far from its middle an encounter's NPCs wander and retreat"`
	Wake    float64 `rule:"wake" range:"0 200" unit:"cells" about:"how near the player comes before an encounter's NPCs stir"`
	Spacing float64 `rule:"spacing" range:"5 200" unit:"cells" about:"the walk between encounters that a level leaves unmarked"`
}

// A Layout is a level as a dungeon.
type Layout struct {
	Board  *grid.Board
	Starts []grid.Cell
	Rooms  [Rooms]sim.Zone
	Gate   grid.Cell
	Beyond []grid.Cell // the sites that an arena asked for after the last encounter
}

// LayOut reads a dungeon from a level.
func (r *Rules) LayOut(reader *sim.LevelReader, beyond ...string) (*Layout, error) {
	var names []string
	for room := range Rooms {
		names = append(names, RoomMarker(room))
	}
	sites, err := reader.Route(slices.Concat(names[:PerHalf], []string{GateMarker}, names[PerHalf:], beyond), r.Spacing)
	if err != nil {
		return nil, err
	}
	l := &Layout{Board: reader.Board, Starts: reader.Starts, Gate: sites[PerHalf]}
	sites = slices.Delete(sites, PerHalf, PerHalf+1)
	for room := range l.Rooms {
		l.Rooms[room] = reader.Zone(sites[room], r.Radius, nil)
	}
	l.Beyond = sites[Rooms:]
	return l, nil
}
