package village

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// In GEDCOM an @ starts a pointer, and in a name a slash marks the surname and a comma parts a list.
var (
	gedcomText = strings.NewReplacer("@", "@@")
	gedcomName = strings.NewReplacer("@", "@@", "/", "\u2215", ",", "\u201a")
)

// A couple holds the ids of a husband and a wife. Either is 0 if left out as dead.
type couple [2]int

type family struct {
	couple
	married  int
	children []int
}

type gedcomWriter struct {
	*bufio.Writer
	yearShift int
	families  []*family
	numbers   map[couple]int // from 1
	spouseIn  map[int][]int
}

// line ignores errors, since the bufio.Writer keeps the first for Flush to return.
func (g *gedcomWriter) line(format string, args ...any) {
	_, _ = fmt.Fprintf(g, format, args...)
	_, _ = g.WriteString("\r\n")
}

// writeGEDCOM writes version 5.5.1. It leaves out today's date, so that a village always
// gives the same bytes.
func (v *Village) writeGEDCOM(w io.Writer) error {
	g := &gedcomWriter{Writer: bufio.NewWriter(w), numbers: map[couple]int{}, spouseIn: map[int][]int{}}
	g.findFamilies(v)
	g.line("\ufeff0 HEAD\r\n1 SOUR GENIE\r\n2 NAME genie\r\n1 SUBM @U1@\r\n1 GEDC\r\n2 VERS 5.5.1\r\n2 FORM LINEAGE-LINKED\r\n1 CHAR UTF-8")
	g.line("1 NOTE The invented village of %s, from seed %d.", gedcomText.Replace(v.Name), v.Seed)
	// A year needs three digits, and a founder may be born a century before the first.
	if v.FirstYear < 200 {
		g.yearShift = 1000
		g.line("2 CONT Years are the village's own plus %d.", g.yearShift)
	}
	g.line("0 @U1@ SUBM\r\n1 NAME genie")
	for _, p := range v.Villagers {
		g.individual(p, v.Name)
	}
	for i, f := range g.families {
		g.line("0 @F%d@ FAM", i+1)
		for side, tag := range []string{"HUSB", "WIFE"} {
			if f.couple[side] != 0 {
				g.line("1 %s @I%d@", tag, f.couple[side])
			}
		}
		for _, child := range f.children {
			g.line("1 CHIL @I%d@", child)
		}
		if f.married != 0 {
			g.event("MARR", f.married)
		}
	}
	g.line("0 TRLR")
	return g.Flush()
}

func (g *gedcomWriter) findFamilies(v *Village) {
	for _, p := range v.Villagers {
		for _, marriage := range p.Marriages {
			if p.Sex == Male {
				g.family(couple{p.ID, marriage.With}).married = marriage.From
			}
		}
		if parents := (couple{p.Father, p.Mother}); parents != (couple{}) {
			f := g.family(parents)
			f.children = append(f.children, p.ID)
		}
	}
}

func (g *gedcomWriter) family(c couple) *family {
	if g.numbers[c] == 0 {
		g.families = append(g.families, &family{couple: c})
		g.numbers[c] = len(g.families)
		for _, id := range c {
			g.spouseIn[id] = append(g.spouseIn[id], len(g.families))
		}
	}
	return g.families[g.numbers[c]-1]
}

func (g *gedcomWriter) event(tag string, year int) {
	g.line("1 %s\r\n2 DATE %d", tag, year+g.yearShift)
}

func (g *gedcomWriter) individual(p *Villager, home string) {
	forename, surname := gedcomName.Replace(p.Forename), gedcomName.Replace(p.Surname)
	g.line("0 @I%d@ INDI\r\n1 NAME %s /%s/\r\n2 GIVN %[2]s\r\n2 SURN %[3]s\r\n1 SEX %s", p.ID, forename, surname, ifElse(p.Sex == Female, "F", "M"))
	g.event("BIRT", p.BirthYear)
	if p.Origin != "" {
		g.line("2 PLAC %s", gedcomText.Replace(p.Origin))
		g.event("IMMI", p.ArrivalYear)
	} else if p.Generation > 1 {
		g.line("2 PLAC %s", gedcomText.Replace(home))
	}
	if !p.Alive() {
		g.event("DEAT", p.DeathYear)
		g.line("2 CAUS %s", p.DeathCause)
	}
	if p.Job != childJob {
		g.line("1 OCCU %s", gedcomText.Replace(p.Job))
	}
	g.line("1 NOTE Myers-Briggs type %s", p.MBTI)
	if number := g.numbers[couple{p.Father, p.Mother}]; number != 0 {
		g.line("1 FAMC @F%d@", number)
	}
	for _, number := range g.spouseIn[p.ID] {
		g.line("1 FAMS @F%d@", number)
	}
}
