package grid

import (
	"slices"
	"strings"
)

// With returns a copy of the level with more markers, for which it chooses
// letters. A cell shows one marker, so those on marked cells are left out.
func (l *Level) With(markers []Marker) *Level {
	level := *l
	level.Markers = slices.Clone(l.Markers)
	for _, marker := range markers {
		if !slices.ContainsFunc(level.Markers, func(m Marker) bool { return m.Point == marker.Point }) {
			marker.Symbol = 0
			level.Markers = append(level.Markers, marker)
		}
	}
	level.ChooseSymbols()
	return &level
}

// ChooseSymbols gives a letter to each marker that has none: that of its
// namesakes, or else the number that ends its name, or else its initial.
func (l *Level) ChooseSymbols() {
	byName, taken := map[string]rune{}, map[rune]bool{}
	for _, symbol := range terrainSymbols {
		taken[symbol] = true
	}
	for _, marker := range slices.Backward(l.Markers) {
		if marker.Symbol != 0 {
			byName[marker.Name], taken[marker.Symbol] = marker.Symbol, true
		}
	}
	spare := 'α'
	choose := func(name string) rune {
		_, number, _ := strings.Cut(name, "_")
		initial := string([]rune(name)[0])
		for _, symbol := range strings.Trim(number, "abcdefghijklmnopqrstuvwxyz") + strings.ToUpper(initial) + initial + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
			if !taken[symbol] {
				return symbol
			}
		}
		for taken[spare] {
			spare++
		}
		return spare
	}
	for i, marker := range l.Markers {
		if marker.Symbol != 0 {
			continue
		}
		if byName[marker.Name] == 0 {
			symbol := choose(marker.Name)
			byName[marker.Name], taken[symbol] = symbol, true
		}
		l.Markers[i].Symbol = byName[marker.Name]
	}
}
