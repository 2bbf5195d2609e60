package sim

import (
	"io/fs"

	"github.com/npc-emotion-lab/genie/arenas"
)

// FlagSense describes a sense that is 1 or 0.
func FlagSense(name, about string) arenas.Entry { return Sense(name, "flag", 1, about) }

// ShareSense describes a sense that runs from 0 to 1.
func ShareSense(name, about string) arenas.Entry { return Sense(name, "share", 1, about) }

// Sense describes a sense that runs from 0 to most.
func Sense(name, unit string, most float64, about string) arenas.Entry {
	return arenas.Entry{Name: name, About: about, Unit: unit, Range: &arenas.Range{Max: most}}
}

// Action describes an action. Each lasts a tick, and goes on if chosen again.
func Action(name, about string) arenas.Entry {
	return arenas.Entry{Name: name, About: about, Duration: TickSeconds}
}

// Preset returns the folder "preset" of an arena's embedded files.
func Preset(files fs.FS) fs.FS {
	preset, err := fs.Sub(files, "preset")
	if err != nil {
		panic(err)
	}
	return preset
}

// Flag returns 1 for true and 0 for false, as senses give them.
func Flag(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
