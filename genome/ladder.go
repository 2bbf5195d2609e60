package genome

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

const ladderFormat = 1

// A Ladder is a list of casts (chosen populations) of known difficulty, as `genie tune` writes
// them to ladder.json.
type Ladder struct {
	Classes map[string]Set
	Rungs   []Rung
}

// A Rung is one cast of a ladder.
type Rung struct {
	Name string `json:"name"`
	// WinRate is how often a player beats the cast. It is the same player for all rungs.
	WinRate float64             `json:"win_rate"`
	Cast    map[string][]Genome `json:"cast"`
}

type storedLadder struct {
	Format  int                  `json:"format"`
	Classes map[string]storedSet `json:"classes"`
	Rungs   []Rung               `json:"rungs"`
}

type storedSet []storedEmotion

type storedEmotion struct {
	Name string   `json:"name"`
	Min  float64  `json:"min"`
	Max  *float64 `json:"max"` // 1 if left out
}

// ReadLadder reads a ladder.json. The name is for its errors.
func ReadLadder(name string, from io.Reader) (Ladder, error) {
	file, err := readStored(name, from, ladderFormat)
	if err != nil {
		return Ladder{}, err
	}
	var stored storedLadder
	if err := cmp.Or(checkLadderKeys(file.Node), file.Decode(&stored)); err != nil {
		return Ladder{}, err
	}
	ladder, err := stored.open()
	return ladder, file.Place.Locate(err)
}

// checkLadderKeys refuses unknown keys, so that a typo in an edited file is not read as 0.
func checkLadderKeys(file *document.Node) error {
	classes, err := file.Get("classes").Entries()
	err = cmp.Or(file.Only("format", "classes", "rungs"), err)
	var names []string
	for _, class := range classes {
		names = append(names, class.Key)
		for _, emotion := range class.Items() {
			err = cmp.Or(err, emotion.Only("name", "min", "max"))
		}
	}
	for _, rung := range file.Get("rungs").Items() {
		if err = cmp.Or(err, rung.Only("name", "win_rate", "cast"), rung.Get("cast").Only(names...)); rung.Get("win_rate") == nil {
			err = cmp.Or(err, rung.Place.Errorf("this rung has no win_rate"))
		}
	}
	return err
}

// Save writes the ladder as JSON.
func (l Ladder) Save(to io.Writer) error {
	if err := l.check(); err != nil {
		return err
	}
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", " ") // so that an error in an edited file can name a line
	return encoder.Encode(l.stored())
}

func readStored(name string, from io.Reader, newestFormat int) (document.Stored, error) {
	data, err := input.ReadAll(name, from, document.MaxJSONBytes)
	if err != nil {
		return document.Stored{}, err
	}
	return document.ParseStored(name, data, newestFormat)
}

func (l Ladder) stored() storedLadder {
	stored := storedLadder{Format: ladderFormat, Classes: map[string]storedSet{}, Rungs: append([]Rung{}, l.Rungs...)}
	for class, set := range l.Classes {
		for gene, name := range set.names {
			stored.Classes[class] = append(stored.Classes[class], storedEmotion{name, set.span(gene).low, new(set.span(gene).high)})
		}
	}
	return stored
}

func (s storedLadder) open() (Ladder, error) {
	ladder := Ladder{Classes: map[string]Set{}, Rungs: s.Rungs}
	for _, class := range slices.Sorted(maps.Keys(s.Classes)) {
		set, err := s.Classes[class].open()
		if err != nil {
			return Ladder{}, fmt.Errorf("in the class %s, %w", class, err)
		}
		ladder.Classes[class] = set
	}
	return ladder, ladder.check()
}

func (s storedSet) open() (Set, error) {
	var names []string
	for _, emotion := range s {
		names = append(names, emotion.Name)
	}
	set, err := NewSet(names...)
	for _, emotion := range s {
		if high := *cmp.Or(emotion.Max, new(1.0)); err == nil && (emotion.Min != 0 || high != 1) {
			set, err = set.Bound(emotion.Name, emotion.Min, high)
		}
	}
	return set, err
}

func (l Ladder) check() error {
	if len(l.Classes) == 0 {
		return errors.New("there are no classes")
	}
	for _, class := range slices.Sorted(maps.Keys(l.Classes)) {
		set := l.Classes[class]
		if len(set.names) == 0 {
			return fmt.Errorf("the class %s has no emotions", class)
		}
		for _, rung := range l.Rungs {
			if !isShare(rung.WinRate) || len(rung.Cast[class]) == 0 {
				return fmt.Errorf("the rung %s needs a win rate from 0 to 1, and genomes for the class %s", input.Quote(rung.Name), class)
			}
			for i, genes := range rung.Cast[class] {
				if !set.fits(genes) {
					return fmt.Errorf("in the rung %s, %s genome %d is %v, but needs %d genes from 0 to 1", input.Quote(rung.Name), class, i, genes, len(set.names))
				}
			}
		}
	}
	return nil
}

// clamped copies the ladder, with every gene within its bounds.
func (l Ladder) clamped() Ladder {
	copied := Ladder{Classes: maps.Clone(l.Classes), Rungs: slices.Clone(l.Rungs)}
	for i, rung := range l.Rungs {
		cast := map[string][]Genome{}
		for class, set := range l.Classes {
			for _, genes := range rung.Cast[class] {
				genes = slices.Clone(genes)
				for gene := range genes {
					genes[gene] = set.span(gene).clamp(genes[gene])
				}
				cast[class] = append(cast[class], genes)
			}
		}
		copied.Rungs[i].Cast = cast
	}
	return copied
}
