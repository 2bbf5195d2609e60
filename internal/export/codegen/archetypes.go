package codegen

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
)

// A Group is an archetype in one cast. Its first three numbers are positions in the view's lists.
type Group struct {
	Difficulty, Class, Archetype int
	Words                        string
	Members                      []int
}

// addArchetypes gives casts that have a like group one member of the enum, so that a game's code outlasts a change of difficulty.
func (v *View) addArchetypes() {
	ids := v.ArchetypeIDs()
	entries := make([]arenas.Entry, len(ids))
	for difficulty, cast := range v.Casts {
		for _, a := range cast.Archetypes {
			position := slices.Index(ids, a.ID)
			about := strings.TrimPrefix(entries[position].About+"; in "+cast.Name+", "+a.Words, "; ")
			entries[position] = arenas.Entry{Name: a.ID, About: about}
			v.Groups = append(v.Groups, Group{difficulty, a.Class, position, a.Words, a.Members})
		}
	}
	v.Archetypes = v.members(entries)
}
