// Package feelings wraps any mind with the eight emotions of Plutchik's wheel, after
// Halstead (2025). Events raise and lower them, they decay exponentially, and the Big Five
// (OCEAN) personality factors amplify them.
package feelings

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

const emotions = 8

// Levels are the eight emotions from 0 to 1, in the order of [Names].
type Levels [emotions]float64

// wheel is in the order of the OCEAN table. A petal is a position round Plutchik's wheel.
var wheel = [emotions]struct {
	name, adjective string
	petal           int
}{
	{"fear", "afraid", 2}, {"trust", "trusting", 1}, {"joy", "joyful", 0}, {"surprise", "surprised", 3},
	{"anger", "angry", 6}, {"disgust", "disgusted", 5}, {"sadness", "sad", 4}, {"anticipation", "eager", 7},
}

// Names lists the eight emotions.
func Names() (names []string) {
	for _, emotion := range wheel {
		names = append(names, emotion.name)
	}
	return names
}

// Senses are what feelings add to an arena's: the levels, and then a flag for each as the dominant one.
func Senses() []arenas.Entry {
	senses := make([]arenas.Entry, 2*emotions)
	for i, emotion := range wheel {
		senses[i] = arenas.Entry{Name: emotion.name, About: "the " + emotion.name + " that it feels now", Unit: "share", Range: &arenas.Range{Max: 1}}
		senses[emotions+i] = arenas.Entry{Name: emotion.adjective, About: emotion.name + " is its dominant feeling", Unit: "flag", Range: &arenas.Range{Max: 1}}
	}
	return senses
}

// LevelsOf picks the eight from what a mind reports.
func LevelsOf(felt []minds.Feeling) (levels Levels) {
	names := Names()
	for _, feeling := range felt {
		if i := slices.Index(names, feeling.Name); i >= 0 {
			levels[i] = feeling.Level
		}
	}
	return levels
}

// A Dyad is two emotions felt together.
type Dyad struct {
	Name  string
	parts [2]int
}

const opposite = emotions / 2

// span is how many petals apart the two lie.
func (d Dyad) span() int {
	apart := (wheel[d.parts[0]].petal - wheel[d.parts[1]].petal + emotions) % emotions
	return min(apart, emotions-apart)
}

// Describe names the dominant emotion and the strongest dyad, or leaves either empty if it is faint.
// A dyad is as strong as its weaker part, and of two as strong the nearer on the wheel wins.
func (m *Model) Describe(levels Levels) (dominant string, dyad Dyad) {
	if i := m.dominant(&levels); i >= 0 {
		dominant = wheel[i].name
	}
	strongest := m.faint
	for _, d := range m.dyads {
		if strength := min(levels[d.parts[0]], levels[d.parts[1]]); strength > strongest || strength == strongest && d.span() < dyad.span() {
			dyad, strongest = d, strength
		}
	}
	return dominant, dyad
}

// dominant returns the first of the strongest, or -1 if all are faint.
func (m *Model) dominant(levels *Levels) int {
	found, strongest := -1, m.faint
	for i, level := range levels {
		if level > strongest {
			found, strongest = i, level
		}
	}
	return found
}
