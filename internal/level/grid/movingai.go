package grid

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// movingAITerrain reads swamp as floor. Water cannot be entered from land, so
// for walkers it is blocked.
var movingAITerrain = map[rune]Terrain{'.': Floor, 'G': Floor, 'S': Floor, '@': Wall, 'O': Wall, 'T': Wall, 'W': Water}

// parseMovingAI reads what follows "type octile".
func parseMovingAI(file *lines, header []string) (*Level, error) {
	if len(header) != 2 || header[1] != "octile" {
		return nil, file.errorf(`the only type of Moving AI map is "type octile"`)
	}
	level, err := parseMovingAISize(file)
	if err != nil {
		return nil, err
	}
	for y := range level.Height {
		text, ok := file.nextFilled()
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
	if _, more := file.nextFilled(); more {
		return nil, file.errorf("the map has more rows than its height of %d", level.Height)
	}
	return level, nil
}

func parseMovingAISize(file *lines) (*Level, error) {
	level := &Level{File: file.place.File}
	sides := map[string]*int{"height": &level.Height, "width": &level.Width}
	for len(sides) > 0 {
		line, _ := file.nextFilled()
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
	if line, _ := file.nextFilled(); !strings.EqualFold(strings.TrimSpace(line), "map") {
		return nil, file.errorf(`expected the line "map", not %s`, input.Quote(line))
	}
	return level, nil
}
