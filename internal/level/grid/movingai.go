package grid

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// movingAITerrain reads swamp as floor. Water cannot be entered from land, so
// for walkers it is blocked.
var movingAITerrain = map[rune]Terrain{'.': Floor, 'G': Floor, 'S': Floor, '@': Wall, 'O': Wall, 'T': Wall, 'W': Water}

// parseMovingAI reads what follows "type octile".
func parseMovingAI(file *lineReader, header []string) (*Level, error) {
	if len(header) != 2 || header[1] != "octile" {
		return nil, file.errorf(`the only type of Moving AI map is "type octile"`)
	}
	level, err := parseMovingAISize(file)
	if err != nil {
		return nil, err
	}
	for y := range level.Height {
		text, ok := file.nextNonBlank()
		if !ok {
			return nil, file.errorf("the map ends after %d rows, but its height is %d", y, level.Height)
		}
		row := []rune(text)
		if len(row) != level.Width {
			return nil, file.errorf("this row has %d cells, but the width is %d", len(row), level.Width)
		}
		for x, letter := range row {
			terrain, known := movingAITerrain[unicode.ToUpper(letter)]
			if !known {
				return nil, file.at(x+1).Errorf("%q is not Moving AI terrain (one of . G S @ O T W)", letter)
			}
			level.Terrain = append(level.Terrain, terrain)
		}
	}
	if _, more := file.nextNonBlank(); more {
		return nil, file.errorf("the map has more rows than its height of %d", level.Height)
	}
	return level, nil
}

func parseMovingAISize(file *lineReader) (*Level, error) {
	level := &Level{File: file.place.File}
	sides := map[string]*int{"height": &level.Height, "width": &level.Width}
	for len(sides) > 0 {
		line, _ := file.nextNonBlank()
		words := strings.Fields(strings.ToLower(line))
		if len(words) != 2 || sides[words[0]] == nil {
			return nil, file.errorf(`expected "height N" and "width N", once each, not %s`, input.Quote(line))
		}
		size, err := strconv.Atoi(words[1])
		if err != nil || size < 1 || size > MaxSide {
			return nil, file.errorf("the %s must be a whole number from 1 to %d, not %s", words[0], MaxSide, input.Quote(words[1]))
		}
		*sides[words[0]] = size
		delete(sides, words[0])
	}
	if line, _ := file.nextNonBlank(); !strings.EqualFold(strings.TrimSpace(line), "map") {
		return nil, file.errorf(`expected the line "map", not %s`, input.Quote(line))
	}
	return level, nil
}

// A Trip is one row of a Moving AI scenario file.
type Trip struct {
	From, To Cell
	Stated   float64 // the file's optimal length
	Place    input.Place
}

// ParseScenario reads a Moving AI ".scen" file that was made for this board.
func (b *Board) ParseScenario(name string, data []byte) ([]Trip, error) {
	text, err := input.Text(name, data)
	if err != nil {
		return nil, err
	}
	file := newLineReader(name, text)
	header, _ := file.nextNonBlank()
	if version := strings.Join(strings.Fields(strings.ToLower(header)), " "); version != "version 1" && version != "version 1.0" {
		return nil, file.errorf(`a scenario file starts with "version 1", not %s`, input.Quote(header))
	}
	var trips []Trip
	for line, ok := file.nextNonBlank(); ok; line, ok = file.nextNonBlank() {
		trip, err := b.parseTrip(strings.Fields(line), file.place)
		if err != nil {
			return nil, err
		}
		trips = append(trips, trip)
	}
	return trips, nil
}

// parseTrip counts fields from the end, because the map's name may hold spaces.
func (b *Board) parseTrip(fields []string, at input.Place) (Trip, error) {
	if len(fields) < 9 {
		return Trip{}, at.Errorf("a row needs 9 fields (bucket, map, width, height, start x and y, goal x and y, length), not %d", len(fields))
	}
	fields = fields[len(fields)-7:]
	var numbers [6]int
	for i := range numbers {
		var err error
		if numbers[i], err = strconv.Atoi(fields[i]); err != nil {
			return Trip{}, at.Errorf("%s is not a whole number", input.Quote(fields[i]))
		}
	}
	stated, err := strconv.ParseFloat(strings.Replace(fields[6], ",", ".", 1), 64)
	if err != nil || !(stated >= 0 && stated <= 2*MaxSide*MaxSide) {
		return Trip{}, at.Errorf("%s is not a length", input.Quote(fields[6]))
	}
	if numbers[0] != b.Level.Width || numbers[1] != b.Level.Height {
		return Trip{}, at.Errorf("this row is for a %d×%d map, but %s is %d×%d", numbers[0], numbers[1], b.Level.File, b.Level.Width, b.Level.Height)
	}
	var ends [2]Cell
	for i, p := range []Point{{numbers[2], numbers[3]}, {numbers[4], numbers[5]}} {
		ends[i] = b.CellAt(p)
		if ends[i] == Nowhere {
			return Trip{}, at.Errorf("nobody can stand at (%d,%d)", p.X, p.Y)
		}
	}
	if !b.Connected(ends[0], ends[1]) {
		return Trip{}, at.Errorf("no path leads from this start to this goal")
	}
	return Trip{From: ends[0], To: ends[1], Stated: stated, Place: at}, nil
}

// Lengths walks every trip as an NPC would, and returns how far each was.
func (b *Board) Lengths(ctx context.Context, trips []Trip, workers int) ([]float64, error) {
	lengths := make([]float64, len(trips))
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			navigator := b.NewNavigator(1)
			for i := worker; i < len(trips) && ctx.Err() == nil; i += workers {
				lengths[i] = navigator.Length(trips[i].From, trips[i].To)
			}
		})
	}
	group.Wait()
	return lengths, ctx.Err()
}
