package grid

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/npc-emotion-lab/genie/internal/input"
)

const (
	ownFormat  = 1
	maxMarkers = 10_000
)

// parseOwn reads what follows "genie level 1": a legend, the line "map", and rows.
func parseOwn(file *lines, header []string) (*Level, error) {
	if len(header) != 3 || header[1] != "level" {
		return nil, file.errorf(`the first line must be "genie level %d"`, ownFormat)
	}
	version, err := strconv.Atoi(header[2])
	if err != nil {
		return nil, file.errorf("the format must be a whole number, not %s", input.Quote(header[2]))
	}
	if err := input.CheckFormat(file.place, version, ownFormat); err != nil {
		return nil, err
	}
	legend, err := parseLegend(file)
	if err != nil {
		return nil, err
	}
	level := &Level{File: file.place.File}
	for row, ok := file.nextFilled(); ok; row, ok = file.nextFilled() {
		if err := level.addRow(file, row, legend); err != nil {
			return nil, err
		}
	}
	if level.Height == 0 {
		return nil, file.errorf(`no rows follow "map"`)
	}
	return level, nil
}

func parseLegend(file *lines) (map[rune]string, error) {
	legend := map[rune]string{}
	for line, ok := file.nextFilled(); ok; line, ok = file.nextFilled() {
		line, _, _ = strings.Cut(line, "//")
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if strings.EqualFold(line, "map") {
			return legend, nil
		}
		symbol, size := utf8.DecodeRuneInString(line)
		name, isEntry := strings.CutPrefix(strings.TrimSpace(line[size:]), "=")
		switch name = input.Fold(name); {
		case !isEntry || !input.IsWord(name):
			return nil, file.errorf(`expected a marker, such as "P = player", or the line "map", not %s`, input.Quote(line))
		case slices.Contains(terrainSymbols, symbol):
			return nil, file.errorf("%q is terrain; choose another letter for %s", symbol, name)
		case legend[symbol] != "":
			return nil, file.errorf("%q already stands for %s", symbol, legend[symbol])
		}
		legend[symbol] = name
	}
	return nil, file.errorf(`the line "map" and the rows after it are missing`)
}

func (l *Level) addRow(file *lines, text string, legend map[rune]string) error {
	width := utf8.RuneCountInString(text)
	if l.Height == 0 {
		l.Width = width
	}
	if width > MaxSide || l.Height >= MaxSide {
		return file.errorf("the level is larger than the limit of %d cells a side", MaxSide)
	}
	if width != l.Width {
		return file.errorf("this row has %d cells, but the first has %d", width, l.Width)
	}
	for x, symbol := range []rune(text) {
		if terrain := slices.Index(terrainSymbols, symbol); terrain >= 0 {
			l.Terrain = append(l.Terrain, Terrain(terrain))
			continue
		}
		at := file.at(x + 1)
		if legend[symbol] == "" {
			return at.Errorf("%q is neither terrain (one of %s) nor a marker listed above the map", symbol, string(terrainSymbols))
		}
		if len(l.Markers) == maxMarkers {
			return at.Errorf("more markers than the limit of %d", maxMarkers)
		}
		l.Terrain = append(l.Terrain, Floor)
		l.Markers = append(l.Markers, Marker{Name: legend[symbol], Symbol: symbol, Point: Point{x, l.Height}, Place: at})
	}
	l.Height++
	return nil
}

// Text writes the level in our format.
func (l *Level) Text() []byte {
	lines := []string{"genie level " + strconv.Itoa(ownFormat)}
	for _, marker := range l.Markers {
		if entry := string(marker.Symbol) + " = " + marker.Name; !slices.Contains(lines, entry) {
			lines = append(lines, entry)
		}
	}
	slices.Sort(lines[1:])
	return []byte(strings.Join(slices.Concat(lines, []string{"", "map"}, l.Rows()), "\n") + "\n")
}

// With returns a copy of the level with more markers, for which it chooses
// letters. A cell shows one marker, so those on marked cells are left out.
func (l *Level) With(markers []Marker) *Level {
	level := *l
	level.Markers = slices.Clone(l.Markers)
	for _, marker := range markers {
		if !slices.ContainsFunc(level.Markers, func(m Marker) bool { return m.Point == marker.Point }) {
			marker.Symbol = level.symbolFor(marker.Name)
			level.Markers = append(level.Markers, marker)
		}
	}
	return &level
}

// symbolFor prefers the number that ends a name, then its initial.
func (l *Level) symbolFor(name string) rune {
	if same := l.Marked(name); len(same) > 0 {
		return same[0].Symbol
	}
	isFree := func(symbol rune) bool {
		return !slices.Contains(terrainSymbols, symbol) && !slices.ContainsFunc(l.Markers, func(m Marker) bool { return m.Symbol == symbol })
	}
	_, number, _ := strings.Cut(name, "_")
	for _, symbol := range strings.Trim(number, "abcdefghijklmnopqrstuvwxyz") + strings.ToUpper(name[:1]) + name[:1] + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		if isFree(symbol) {
			return symbol
		}
	}
	symbol := 'α'
	for !isFree(symbol) {
		symbol++
	}
	return symbol
}
