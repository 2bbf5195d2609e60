package fps

import (
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

var markers = []arenas.Entry{
	{Name: grid.StartMarker, About: "a place where the player may start"},
	{Name: "goal_1", About: "the goal of the first mission; likewise goal_2 and so on"},
	{Name: "spawn_1", About: "a place where an NPC of the first wave may start; likewise spawn_2 and so on"},
	{Name: "spawn", About: "a place where an NPC may start, in the wave of the nearest goal"},
	{Name: "ammo", About: "the door of an ammunition container"},
	{Name: "weapon", About: "a random gun lies here at the start"},
}

const (
	minFloor     = 12
	seededSpawns = 8
)

// A layout is a level as the FPS understands it.
type layout struct {
	board    *grid.Board
	starts   []grid.Cell
	missions []mission
	ammo     []grid.Cell
	gunCells []grid.Cell
}

type mission struct {
	sim.Zone // its centre is the goal
	spawns   []grid.Cell
	ammo     []grid.Cell // the containers in its zone
}

func (r *rules) layOut(reader *sim.LevelReader) (*layout, error) {
	var goalNames []string
	for i := range r.Missions {
		goalNames = append(goalNames, "goal_"+strconv.Itoa(i+1))
	}
	goals, err := reader.Route(goalNames, r.MissionSpacing)
	if err != nil {
		return nil, err
	}
	l := &layout{board: reader.Board, starts: reader.Starts}
	shared := shareSpawns(reader, goals)
	for i, goal := range goals {
		name := "spawn_" + strconv.Itoa(i+1)
		spawns := append(reader.Marked(name), shared[i]...)
		if len(spawns) == 0 {
			spawns = reader.MarkedOr(name, func() []grid.Cell {
				return reader.Sample(reader.HiddenFromStart(reader.Within(goal, r.ZoneRadius*2/3)), seededSpawns)
			})
		}
		l.missions = append(l.missions, mission{Zone: reader.Zone(goal, r.ZoneRadius, spawns), spawns: spawns})
	}
	oneInEachZone := func() (cells []grid.Cell) {
		for _, m := range l.missions {
			cells = append(cells, reader.Sample(m.InnerHalf(), 1)...)
		}
		return cells
	}
	l.ammo, l.gunCells = reader.MarkedOr("ammo", oneInEachZone), reader.MarkedOr("weapon", oneInEachZone)
	for i := range l.missions {
		m := &l.missions[i]
		m.ammo = slices.DeleteFunc(slices.Clone(l.ammo), func(cell grid.Cell) bool { return !m.Contains(cell) })
	}
	return l, nil
}

// shareSpawns gives each spawn without a number to the goal that is the shortest walk from it.
func shareSpawns(reader *sim.LevelReader, goals []grid.Cell) [][]grid.Cell {
	byGoal, walks := make([][]grid.Cell, len(goals)), make([]float64, len(goals))
	for _, spawn := range reader.Marked("spawn") {
		for i, goal := range goals {
			walks[i] = reader.Nav.Length(spawn, goal)
		}
		nearest := slices.Index(walks, slices.Min(walks))
		byGoal[nearest] = append(byGoal[nearest], spawn)
	}
	return byGoal
}
