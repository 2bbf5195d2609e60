package figure

import (
	"image/color"
	"maps"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/genome"
)

func TestAnEmotionKeepsItsColourAndSharesItWithNone(t *testing.T) {
	for _, set := range []genome.Set{genome.FPS(), genome.Stealth(), genome.RPG(), genome.Roguelike()} {
		names := append(set.Names(), "hungry", "vain", "loyal")
		colours := EmotionColours(names)
		distinct := map[color.NRGBA]bool{}
		for _, colour := range colours {
			distinct[colour] = true
		}
		slices.Reverse(names)
		first := set.Names()[0]
		if len(distinct) != len(names) || !maps.Equal(colours, EmotionColours(names)) || colours[first] != EmotionColours([]string{first})[first] {
			t.Errorf("%v got %v", names, colours)
		}
	}
}

func TestAnEmotionFromAnotherSetGivesWay(t *testing.T) {
	colours := EmotionColours([]string{"afraid", "tactical", "greedy", "paranoid"})
	if colours["tactical"] != Green || colours["greedy"] == Green || colours["paranoid"] == colours["afraid"] {
		t.Errorf("got %v", colours)
	}
}
