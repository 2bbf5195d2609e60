package experiments

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/fps"
	"github.com/npc-emotion-lab/genie/arenas/roguelike"
	"github.com/npc-emotion-lab/genie/arenas/rpg"
	"github.com/npc-emotion-lab/genie/arenas/stealth"
	"github.com/npc-emotion-lab/genie/arenas/town"
)

// Arenas lists the built-in games. The name of each is also that of its preset.
func Arenas() []arenas.Arena {
	return []arenas.Arena{
		fps.Arena(),
		stealth.Arena(),
		rpg.Arena(),
		roguelike.Arena(),
		town.Arena(),
	}
}
