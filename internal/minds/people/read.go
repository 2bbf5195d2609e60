package people

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Limits on a list of people.
const (
	MaxListed     = 2000
	MaxTies       = 100
	maxNameLength = 80
)

// A WordReader is a [document.Reader] that also reads names, each as a [Word].
type WordReader struct{ document.Reader }

type reader struct {
	WordReader
	keys []string
}

// Read reads an experiment's key "people".
func Read(list *document.Node) ([]Person, error) {
	var r reader
	entries := r.Entries(list)
	if len(entries) > MaxListed {
		return nil, list.KeyPlace.Errorf("more people than the limit of %d", MaxListed)
	}
	for _, entry := range entries {
		r.keys = append(r.keys, entry.Key)
	}
	var all []Person
	for self, entry := range entries {
		all = append(all, r.person(self, entry))
		if r.Err != nil {
			break
		}
	}
	return all, r.Err
}

func (r *reader) person(self int, node *document.Node) Person {
	r.OK(node.Only("name", "job", "home", "traits", "emotions", "groups", "roles", "hears", "ties"))
	p := Person{
		Key: node.Key, Name: node.Key, Job: r.Word(node.Get("job")), Home: input.Fold(r.Word(node.Get("home")).Text),
		Traits: r.levels(node.Get("traits")), Emotions: r.levels(node.Get("emotions")),
		Groups: r.Words(node.Get("groups")), Roles: r.Words(node.Get("roles")), Hears: r.Words(node.Get("hears")),
	}
	at := node.KeyPlace
	if name := r.Word(node.Get("name")); name.Text != "" {
		p.Name, at = name.Text, name.Place
	}
	if p.Name == "" || utf8.RuneCountInString(p.Name) > maxNameLength || strings.ContainsFunc(p.Name, unicode.IsControl) {
		r.OK(at.Errorf("a person needs a name of 1 to %d characters on one line", maxNameLength))
	}
	ties := r.Entries(node.Get("ties"))
	if len(ties) > MaxTies {
		r.OK(node.Get("ties").KeyPlace.Errorf("more ties than the limit of %d", MaxTies))
		return p
	}
	for _, entry := range ties {
		p.Ties = append(p.Ties, r.tie(self, entry))
	}
	return p
}

func (r *reader) tie(self int, node *document.Node) Tie {
	r.OK(node.Only("roles", "importance", "was", "did"))
	t := Tie{To: input.Index(r.keys, node.Key), Was: r.Words(node.Get("was")), Did: r.Words(node.Get("did"))}
	switch t.To {
	case -1:
		r.OK(node.KeyPlace.Errorf("%s has a tie to nobody: %s", r.keys[self], input.Unknown("person", node.Key, r.keys)))
	case self:
		r.OK(node.KeyPlace.Errorf("%s has a tie to %[1]s; a tie leads to someone else", r.keys[self]))
	}
	if importance := node.Get("importance"); importance != nil {
		t.Importance = new(r.NumberOr(importance, 0, 0, 1))
	}
	for _, entry := range r.Entries(node.Get("roles")) {
		role, strength := Role{Word: Word{entry.Key, entry.KeyPlace}, Weight: 1}, entry
		if entry.Kind == document.Map {
			r.OK(entry.Only("strength", "weight"))
			r.Number(&role.Weight, entry.Get("weight"), 0.001, 1000)
			strength = entry.Get("strength")
		}
		r.Number(&role.Strength, strength, -1, 1)
		t.Roles = append(t.Roles, role)
	}
	if len(t.Roles) == 0 {
		r.OK(node.KeyPlace.Errorf("a tie needs a role and its strength, as in {roles: {friend: 0.5}}"))
	}
	return t
}

// Word reads a name. A missing key gives an empty one.
func (r *WordReader) Word(node *document.Node) Word {
	if node == nil {
		return Word{}
	}
	text, err := node.Name()
	r.OK(err)
	return Word{text, node.Place}
}

// Words reads a name or a list of them.
func (r *WordReader) Words(list *document.Node) (words []Word) {
	for _, item := range list.Items() {
		words = append(words, r.Word(item))
	}
	return words
}

func (r *reader) levels(table *document.Node) (levels []Level) {
	for _, entry := range r.Entries(table) {
		levels = append(levels, Level{Word{entry.Key, entry.KeyPlace}, r.NumberOr(entry, 0, -1, 1)})
	}
	return levels
}
