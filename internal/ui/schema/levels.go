package schema

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

func (g Game) levels() *Schema {
	const most = 100
	files := text("The path of a level, or the name that an outside game is sent; or a list of them").orList()
	files.MinItems, files.MaxItems = 1, most
	level := table("A level, or a list of levels that episodes take in turn", keys{"file": files})
	level.Type, level.MinLength, level.Required = types{"object", "string"}, 1, []string{"file"}
	if !g.Outside {
		markers := table("What the names of a Tiled map's objects and layers mean, as YourName: marker", nil)
		markers.AdditionalProperties = text("What this name stands for").offering(g.meanings())
		level.Properties["markers"] = markers
		level.Properties["walls"] = text("The layers of a Tiled map that hold its walls; Group/Layer names a nested one").orList()
		level.Properties["seed"] = seed("Places any markers that the level lacks")
	}
	levels := level.orList()
	levels.Type, levels.MaxItems = append(levels.Type, "null"), most
	if !g.Outside {
		levels.Required = nil // a lone map is laid over the preset's, which names a file
	}
	return levels
}

// meanings are only suggested, since some markers take any number, as in patrol_7.
func (g Game) meanings() []arenas.Entry {
	meanings := slices.Clone(g.Spec.Markers)
	for terrain := grid.Wall; terrain <= grid.Passage; terrain++ {
		meanings = append(meanings, arenas.Entry{Name: terrain.String(), About: "a kind of terrain"})
	}
	return append(meanings, arenas.Entry{Name: "ignore", About: "nothing that the lab needs"})
}
