package behaviour

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Identify gives each archetype an ID: its class, and as many of its claims as it takes to differ from
// the others in each of the casts. So an ID says what it stands for, and means the same in all of them.
func Identify(casts ...*Record) {
	isShared := func(id string, claims int) bool {
		return slices.ContainsFunc(casts, func(r *Record) bool {
			return len(slices.DeleteFunc(r.Archetypes(), func(a *Archetype) bool { return a.idOf(claims) != id })) > 1
		})
	}
	for _, r := range casts {
		var taken []string
		for _, a := range r.Archetypes() {
			claims := 1
			for claims < len(a.Claims) && isShared(a.idOf(claims), claims) {
				claims++
			}
			a.ID = a.idOf(claims)
			for n := 2; slices.Contains(taken, a.ID); n++ {
				a.ID = a.idOf(claims) + "_" + strconv.Itoa(n)
			}
			taken = append(taken, a.ID)
		}
	}
}

func (a *Archetype) idOf(claims int) string {
	id := slug(a.Class)
	for _, claim := range a.Claims[:min(claims, len(a.Claims))] {
		id += "_" + slug(claim.label)
	}
	return id
}

// slug joins a text's first few words with underscores, in lower case.
func slug(text string) string {
	const mostLetters = 32
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
	letters := []rune(strings.Join(words, "_"))
	return cmp.Or(strings.TrimSuffix(string(letters[:min(len(letters), mostLetters)]), "_"), "npc")
}
