// Package people holds the named NPCs of an experiment: those that its file
// lists, or those of a generated village. Their roles and emotions stay words
// here, since only a mind's file says what they mean.
package people

import "github.com/npc-emotion-lab/genie/internal/base/input"

// A Word is a name that something else defines, and where it was written.
type Word struct {
	Text  string
	Place input.Place
}

// A Level is how much someone has of a trait or an emotion, from -1 to 1.
type Level struct {
	Word
	Value float64
}

// A Person is a named NPC of the town, who is the same in every episode.
type Person struct {
	Key, Name            string
	Job                  Word
	Home                 string // those with the same share a house; empty for one who has none in particular
	Traits, Emotions     []Level
	Groups, Roles, Hears []Word
	Ties                 []Tie
}

// A Tie is one person's relationship to another. It is one-way: the other may have no tie back.
type Tie struct {
	To         int // a position among the people
	Roles      []Role
	Importance *float64 // nil leaves it to the roles
	Was, Did   []Word   // the actions that it remembers
}

// A Role is one thing that the other person is, such as a friend, and how much they are liked in it.
type Role struct {
	Word
	Strength, Weight float64
}

// Strength is the weighted mean of the roles' strengths, from -1 to 1.
func (t Tie) Strength() float64 {
	sum, weights := 0.0, 0.0
	for _, role := range t.Roles {
		sum, weights = sum+float64(role.Strength*role.Weight), weights+role.Weight
	}
	if weights == 0 {
		return 0
	}
	return sum / weights
}

// Keys lists the words by which a file refers to the people.
func Keys(all []Person) []string {
	keys := make([]string, len(all))
	for i, p := range all {
		keys[i] = p.Key
	}
	return keys
}
