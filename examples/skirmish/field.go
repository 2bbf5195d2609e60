package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
)

type point struct{ x, y float64 }

func (p point) distance(to point) float64 {
	dx, dy := to.x-p.x, to.y-p.y
	return math.Sqrt(dx*dx + dy*dy)
}

// toward returns the point one step nearer the goal, without passing it.
func (p point) toward(goal point, step float64) point {
	distance := p.distance(goal)
	if distance <= step {
		return goal
	}
	return point{p.x + (goal.x-p.x)*step/distance, p.y + (goal.y-p.y)*step/distance}
}

// A field is a map: rows of text in which w is woods, P the player's start, F the
// flag and C the NPCs' camp. The lab passes only its name, and never reads it.
type field struct {
	rows              []string
	start, flag, camp point
}

func readField(name string) (*field, error) {
	if name == "" {
		return nil, errors.New("the experiment names no map")
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	f := &field{rows: strings.Fields(string(text))}
	marks := map[rune]point{}
	for y, row := range f.rows {
		for x, letter := range row {
			marks[letter] = point{float64(x), float64(y)}
		}
	}
	for _, letter := range "PFC" {
		if _, found := marks[letter]; !found {
			return nil, fmt.Errorf("the map %s has no %c", name, letter)
		}
	}
	f.start, f.flag, f.camp = marks['P'], marks['F'], marks['C']
	return f, nil
}

func (f *field) isWooded(p point) bool {
	x, y := int(math.Round(p.x)), int(math.Round(p.y))
	return y >= 0 && y < len(f.rows) && x >= 0 && x < len(f.rows[y]) && f.rows[y][x] == 'w'
}
