package calibrate

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/sheet"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// Limits on a file of playtests.
const (
	maxGroups   = 1_000
	maxPairings = 100
	maxGames    = 1_000_000_000
)

var columns = []sheet.Column{{Name: "group"}, {Name: "level"}, {Name: "cast"}, {Name: "wins", Kind: sheet.Count}, {Name: "games", Kind: sheet.Count}}

// Playtests are a checked file of playtests, with its levels and casts.
type Playtests struct {
	// Warnings are those about levels that the experiment itself does not have.
	Warnings []string

	experiment *config.Experiment
	pairings   []pairing
	groups     []group
}

// A pairing is a level and a cast that some group played. Each is simulated once.
type pairing struct {
	level *level
	cast  *cast
}

type group struct {
	name string
	rows []Row // one for each pairing
}

// A Row is all of a group's games on one level against one cast.
type Row struct {
	Line     int     `json:"-"` // the first of those that add up to it
	Level    string  `json:"level"`
	Cast     string  `json:"cast"`
	Wins     int     `json:"wins"`
	Games    int     `json:"games"`
	Expected float64 `json:"expected"` // the scripted player's win rate at the group's skill

	pairing int
}

// Rate returns the share of games won.
func (r Row) Rate() float64 { return float64(r.Wins) / float64(r.Games) }

// Label names a row's level and cast.
func (r Row) Label() string { return cmp.Or(r.Level, "own levels") + " against " + r.Cast }

// A Loader loads the experiment again, with one more override.
type Loader func(override string) (*config.Experiment, error)

// ReadPlaytests reads a CSV file, and the levels and casts that it names.
func ReadPlaytests(path string, e *config.Experiment, reload Loader) (*Playtests, error) {
	if spec := e.Spec(); !spec.HasPlayer() {
		return nil, input.Errorf("the arena %s has no player, so there is no skill to fit", spec.Name)
	}
	data, err := input.ReadFile(path, sheet.MaxBytes)
	if err != nil {
		return nil, err
	}
	lines, err := sheet.Parse(path, data, columns...)
	if err != nil {
		return nil, err
	}
	p := &Playtests{experiment: e}
	files := &finder{dir: filepath.Dir(path), experiment: e, reload: reload, levels: map[string]*level{}, casts: map[string]*cast{}}
	for _, line := range lines {
		if err := p.add(line, files); err != nil {
			return nil, line.Place.Locate(err)
		}
	}
	if len(p.groups) == 0 {
		return nil, input.Place{File: path}.Errorf("there are no games under the header")
	}
	p.Warnings = files.warnings
	return p, nil
}

func (p *Playtests) add(line *document.Node, files *finder) error {
	name, row, err := readLine(line)
	if err != nil {
		return err
	}
	if row.Games == 0 {
		files.warnings = append(files.warnings, line.Place.Sprintf("this row has no games, so it is left out"))
		return nil
	}
	var pair pairing
	if pair.level, err = files.level(row.Level); err != nil {
		return err
	}
	if pair.cast, err = files.cast(row.Cast); err != nil {
		return err
	}
	if pair.cast.genomes == nil {
		row.Cast = randomCast
	}
	row.pairing = indexOrAdd(&p.pairings, pair, func(other pairing) bool { return other.level.id == pair.level.id && other.cast.id == pair.cast.id })
	folded := input.Fold(name)
	position := indexOrAdd(&p.groups, group{name: name}, func(g group) bool { return input.Fold(g.name) == folded })
	switch {
	case len(p.pairings) > maxPairings:
		return input.Errorf("more pairings of level and cast than the limit of %d", maxPairings)
	case len(p.groups) > maxGroups:
		return input.Errorf("more groups than the limit of %d", maxGroups)
	}
	p.groups[position].add(row)
	return nil
}

func readLine(line *document.Node) (name string, row Row, err error) {
	row = Row{Line: line.Place.Line, Level: line.Get("level").Text, Cast: line.Get("cast").Text}
	if name, err = line.Get("group").Name(); err != nil {
		return "", row, err
	}
	name = strings.Join(strings.Fields(name), " ") // a cell may wrap, but a name must be typed in a command
	if row.Level == "" && row.Cast == "" && input.Index([]string{"total", "totals", "grand total", "sum"}, name) >= 0 {
		return "", row, input.Errorf("%s looks like a sum of other rows; remove it, or give the group another name", input.Quote(name))
	}
	if row.Games, err = line.Get("games").Whole(0, maxGames); err != nil {
		return "", row, err
	}
	if row.Wins, err = line.Get("wins").Whole(0, maxGames); err == nil && row.Wins > row.Games {
		err = input.Errorf("%d wins are more than the %d games", row.Wins, row.Games)
	}
	return name, row, err
}

func (g *group) add(row Row) {
	if i := slices.IndexFunc(g.rows, func(r Row) bool { return r.pairing == row.pairing }); i >= 0 {
		g.rows[i].Wins += row.Wins
		g.rows[i].Games += row.Games
		return
	}
	g.rows = append(g.rows, row)
}

// indexOrAdd returns the position of the first that is the same, appending the item if there is none.
func indexOrAdd[T any](list *[]T, item T, same func(T) bool) int {
	if i := slices.IndexFunc(*list, same); i >= 0 {
		return i
	}
	*list = append(*list, item)
	return len(*list) - 1
}
