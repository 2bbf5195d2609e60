package feelings

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// Limits on a file.
const (
	format         = 1
	MaxPush        = 100
	MaxAmplify     = 10
	MinHalfLife    = 0.01
	MaxHalfLife    = 10_000
	MaxTraitsAtEnd = 20
)

// A reader keeps its first error.
type reader struct {
	*Model
	document.Reader
}

// Read compiles a file of feelings for an arena's own senses and events. An error about the genes has no place.
func Read(file *document.Node, words minds.Vocabulary, events []arenas.Entry) (*Model, error) {
	r := reader{Model: &Model{senses: len(words.Senses), pushes: make([][]push, len(events)), faint: 0.1, amplify: 0.5}}
	r.OK(file.CheckFormat(format))
	r.OK(file.Only("format", "half_life", "faint", "events", "amplify", "personality", "dyads", "traits", "traits_drawn"))
	r.findGenes(words)
	r.Number(&r.faint, file.Get("faint"), 0, 1)
	r.Number(&r.amplify, file.Get("amplify"), 0, MaxAmplify)
	r.readHalfLives(file)
	for _, entry := range r.Entries(file.Get("events")) {
		if event, err := words.Find(entry.KeyPlace, "event", entry.Key, arenas.Names(events)); r.OK(err) {
			for emotion, by := range r.levels(entry, -MaxPush, MaxPush) {
				if by != 0 {
					r.pushes[event] = append(r.pushes[event], push{emotion, by})
				}
			}
		}
	}
	for _, row := range r.Entries(file.Get("personality")) {
		r.factors[r.key(row, "factor", Factors[:])].effects = r.levels(row, -1, 1)
	}
	for _, entry := range r.Entries(file.Get("dyads")) {
		r.readDyad(entry)
	}
	r.readTraits(file)
	if r.Err != nil {
		return nil, r.Err
	}
	return r.Model, nil
}

// key returns the position of an entry's key among names, or 0 after an error.
func (r *reader) key(entry *document.Node, kind string, names []string) int {
	index, err := minds.Vocabulary{}.Find(entry.KeyPlace, kind, entry.Key, names)
	r.OK(err)
	return index
}

func (r *reader) levels(node *document.Node, least, most float64) (levels Levels) {
	for _, entry := range r.Entries(node) {
		r.Number(&levels[r.key(entry, "emotion", Names())], entry, least, most)
	}
	return levels
}

func (r *reader) findGenes(words minds.Vocabulary) {
	for i, name := range Factors {
		r.factors[i].gene = input.Index(words.Genes, name)
		if r.factors[i].gene < 0 {
			r.OK(input.Errorf("feelings need the genes %s, and the list of emotions lacks %s", strings.Join(Factors[:], ", "), name))
		}
	}
	for _, name := range arenas.Names(Senses()) {
		if input.Index(slices.Concat(words.Genes, arenas.Names(words.Senses)), name) >= 0 {
			r.OK(input.Errorf("feelings add the sense %q, but a gene or a sense of the arena has that name", name))
		}
	}
}

func (r *reader) readHalfLives(file *document.Node) {
	var halfLives Levels
	switch node := file.Get("half_life"); {
	case node == nil:
		r.OK(file.Place.Errorf("the key half_life is missing; give the game seconds in which an emotion fades by half"))
	case node.Kind == document.Map:
		halfLives = r.levels(node, MinHalfLife, MaxHalfLife)
		if missing := slices.Index(halfLives[:], 0); missing >= 0 {
			r.OK(node.KeyPlace.Errorf("half_life lacks %s; give all eight emotions, or one number for all", wheel[missing].name))
		}
	default:
		for emotion := range halfLives {
			r.Number(&halfLives[emotion], node, MinHalfLife, MaxHalfLife)
		}
	}
	if r.Err == nil {
		r.decay = newDecayTable(halfLives)
	}
}

func (r *reader) readDyad(entry *document.Node) {
	d, items := Dyad{Name: entry.Key}, entry.Items()
	if len(items) != len(d.parts) {
		r.OK(entry.Expected("two emotions, as in [joy, trust]"))
		return
	}
	for i, item := range items {
		emotion, err := item.Choice("emotion", Names())
		r.OK(err)
		d.parts[i] = emotion
	}
	slices.Sort(d.parts[:])
	a, b := wheel[d.parts[0]].name, wheel[d.parts[1]].name
	switch same := slices.IndexFunc(r.dyads, func(other Dyad) bool { return other.parts == d.parts }); {
	case a == b:
		r.OK(entry.KeyPlace.Errorf("a dyad needs two different emotions"))
	case d.span() == opposite:
		r.OK(entry.KeyPlace.Errorf("%s and %s are opposites, which do not combine", a, b))
	case same >= 0:
		r.OK(entry.KeyPlace.Errorf("%s and %s already make %s", a, b, r.dyads[same].Name))
	default:
		r.dyads = append(r.dyads, d)
	}
}

func (r *reader) readTraits(file *document.Node) {
	var seen []string
	certain := 0 // how many can be drawn, whichever ends come up
	for _, entry := range r.Entries(file.Get("traits")) {
		f := &r.factors[r.key(entry, "factor", Factors[:])]
		r.OK(entry.Only("low", "high"))
		for end, key := range [2]string{low: "low", high: "high"} {
			items := entry.Get(key).Items()
			if len(items) == 0 || len(items) > MaxTraitsAtEnd {
				r.OK(entry.KeyPlace.Errorf("%s needs 1 to %d traits under %s", entry.Key, MaxTraitsAtEnd, key))
				return
			}
			for _, item := range items {
				word, err := item.Name()
				if r.OK(err) && input.Index(seen, word) >= 0 {
					r.OK(item.Place.Errorf("the trait %s is listed twice", input.Quote(word)))
				}
				seen, f.traits[end] = append(seen, word), append(f.traits[end], word)
			}
		}
		certain += min(len(f.traits[low]), len(f.traits[high]))
	}
	const usual = 6
	r.traitsDrawn = min(usual, certain)
	if node := file.Get("traits_drawn"); node != nil && certain == 0 {
		r.OK(node.Place.Errorf("traits_drawn needs some traits to draw from"))
	} else {
		r.Whole(&r.traitsDrawn, node, 1, certain)
	}
}
