package outside

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const (
	// SpecFile is the copy of a spec that goes with saved results.
	SpecFile   = store.GameFile
	specFormat = 1
)

// A Spec is what a game says of itself, in its own spelling.
type Spec struct {
	Format             int            `json:"format"`
	Name               string         `json:"name"`
	About              string         `json:"about,omitempty"`
	Version            string         `json:"version,omitempty"`
	Deterministic      bool           `json:"deterministic"`
	Player             bool           `json:"player"`
	Pictures           bool           `json:"pictures,omitempty"` // it offers frames for measuring, and not only for replays
	DecisionsPerSecond float64        `json:"decisions_per_second,omitempty"`
	Classes            []Class        `json:"classes"`
	Emotions           []arenas.Entry `json:"emotions"`
	Senses             []arenas.Entry `json:"senses,omitempty"`
	Actions            []arenas.Entry `json:"actions,omitempty"`
	Events             []arenas.Entry `json:"events,omitempty"`
	Styles             []arenas.Entry `json:"styles,omitempty"`
	PlayerSenses       []arenas.Entry `json:"player_senses,omitempty"`
	PlayerActions      []arenas.Entry `json:"player_actions,omitempty"`
	Rules              []arenas.Rule  `json:"rules,omitempty"`
	Traits             []arenas.Trait `json:"traits,omitempty"`
}

// A Class is a kind of NPC, and how many of it an episode has unless the experiment says.
type Class struct {
	arenas.Entry
	Count int `json:"count"`
}

// ReadSpec reads what [Spec.Text] wrote.
func ReadSpec(name string, data []byte) (*Spec, error) {
	file, err := document.ParseStored(name, data, specFormat)
	if err != nil {
		return nil, err
	}
	return readSpec(file.Node)
}

func parseSpecLine(line []byte) (spec *Spec, err error) {
	message, err := document.ParseJSON("", line)
	if err == nil {
		spec, err = readSpec(message)
	}
	if err != nil {
		return nil, faultf("sent a spec that the lab cannot use: %v", err)
	}
	return spec, nil
}

// Text returns the spec as canonical JSON, so that two specs can be compared by their bytes.
func (s *Spec) Text() []byte {
	var text bytes.Buffer
	_ = output.EncodeJSON(&text, s) // into memory, and every number is finite
	return text.Bytes()
}

// ForLab returns the spec as the lab takes it: with emotions and rules in its own
// spelling, and with a style for the player if the game names none.
func (s *Spec) ForLab() arenas.Spec {
	spec := arenas.Spec{
		Name: s.Name, About: cmp.Or(s.About, "an outside game"), DecisionsPerSecond: s.DecisionsPerSecond, Traits: cloneList(s.Traits),
		Classes: []arenas.Entry{}, Emotions: cloneList(s.Emotions), Senses: cloneList(s.Senses), Actions: cloneList(s.Actions), Events: cloneList(s.Events),
		Styles: cloneList(s.Styles), Rules: cloneList(s.Rules), Markers: []arenas.Entry{},
		PlayerSenses: slices.Clone(s.PlayerSenses), PlayerActions: slices.Clone(s.PlayerActions),
	}
	for _, class := range s.Classes {
		spec.Classes = append(spec.Classes, class.Entry)
	}
	for i := range spec.Emotions {
		spec.Emotions[i].Name = input.SnakeCase(spec.Emotions[i].Name)
	}
	for i := range spec.Rules {
		spec.Rules[i].Name = input.SnakeCase(spec.Rules[i].Name)
	}
	slices.SortFunc(spec.Rules, func(a, b arenas.Rule) int { return cmp.Compare(a.Name, b.Name) }) // keeps a group together
	if s.Player && len(s.Styles) == 0 {
		spec.Styles = []arenas.Entry{{Name: "default", About: "the game's own player"}}
	}
	return spec
}

// cloneList copies, and is never nil, so that JSON shows a list.
func cloneList[T any](items []T) []T { return append([]T{}, items...) }

// Count returns how many of a class appear in an episode.
func (s *Spec) Count(class arenas.Class) int {
	own := slices.IndexFunc(s.Classes, func(c Class) bool { return c.Name == class.Like })
	return cmp.Or(class.Count, s.Classes[own].Count)
}
