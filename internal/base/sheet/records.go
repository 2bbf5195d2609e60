package sheet

import (
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

type cell struct {
	text   string
	quoted bool
}

type record struct {
	place input.Place
	cells []cell
}

// at returns a blank for a cell beyond the end, since some programs leave those out.
func (r record) at(position int) cell {
	if position >= len(r.cells) {
		return cell{}
	}
	return r.cells[position]
}

// filled returns the cells up to the last that holds anything.
func (r record) filled() []cell {
	cells := r.cells
	for len(cells) > 0 && cells[len(cells)-1].text == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// A scanner splits text into records. encoding/csv either refuses a space after
// a closing quote and the quote in `5" gun`, or lets an open quote swallow rows.
type scanner struct {
	rest      string
	place     input.Place
	separator byte
}

func (s *scanner) record() (record, error) {
	r := record{place: s.place}
	for {
		c, err := s.cell()
		if err != nil {
			return r, err
		}
		r.cells = append(r.cells, c)
		if s.rest == "" {
			return r, nil
		}
		end := s.rest[0]
		s.rest = s.rest[1:]
		if end == '\n' {
			s.place.Line++
			return r, nil
		}
	}
}

func (s *scanner) cell() (cell, error) {
	text := s.upToSeparator()
	if !strings.HasPrefix(trim(text), `"`) {
		s.rest = s.rest[len(text):]
		return cell{text: trim(text)}, nil
	}
	opened := s.place
	_, inside, _ := strings.Cut(s.rest, `"`)
	length := closingQuote(inside)
	if length < 0 {
		return cell{}, opened.Errorf("a quote opens here and never closes")
	}
	s.rest = inside[length+1:]
	s.place.Line += strings.Count(inside[:length], "\n")
	after := s.upToSeparator()
	if trim(after) != "" {
		return cell{}, opened.Errorf(`%s follows the closing quote of a cell that opens here; inside quotes, write a quote as ""`, input.Quote(after))
	}
	s.rest = s.rest[len(after):]
	return cell{text: trim(strings.ReplaceAll(inside[:length], `""`, `"`)), quoted: true}, nil
}

func (s *scanner) upToSeparator() string {
	for i := range len(s.rest) {
		if s.rest[i] == s.separator || s.rest[i] == '\n' {
			return s.rest[:i]
		}
	}
	return s.rest
}

func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], `""`) {
			i++
		} else if text[i] == '"' {
			return i
		}
	}
	return -1
}

// trim also drops the invisible characters that come with pasted text.
func trim(text string) string {
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(text), "\u200b\u200e\u200f\ufeff"))
}
