package tune

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// An ArchiveMap is the content of archive.json: all that the plots of the archives show.
type ArchiveMap struct {
	Format  int        `json:"format"`
	Classes []ClassMap `json:"classes"`
}

// A ClassMap is one class's archive.
type ClassMap struct {
	Class string     `json:"class"`
	Axes  [2]MapAxis `json:"axes"`
	Dots  []Dot      `json:"members"`
}

// A MapAxis is a trait, and the values that the cells divide.
type MapAxis struct {
	Trait   string  `json:"trait"`
	IsShare bool    `json:"share"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

// A Dot is one member of an archive.
type Dot struct {
	At     [2]float64 `json:"at"`
	Threat float64    `json:"threat"` // from the mean of its class
	Played bool       `json:"played"`
	Casts  []int      `json:"casts,omitempty"` // the positions of those that hold it
}

// ArchiveMap places every member of the archives, and says which casts hold it.
func (r *Report) ArchiveMap() *ArchiveMap {
	c := &ArchiveMap{Format: Format}
	for class, a := range r.archives {
		own, middle := ClassMap{Class: a.class}, a.meanThreat()
		for i, x := range a.axes {
			own.Axes[i] = MapAxis{a.traits[x.trait].Name, len(a.traits[x.trait].Actions) > 0, x.low, x.high}
		}
		for i, m := range a.members {
			d := Dot{At: [2]float64{a.value(m, a.axes[0].trait), a.value(m, a.axes[1].trait)}, Threat: (m.effect[threat] - middle) * threatInRate, Played: m.hasShownTraits()}
			for position, cast := range r.Casts {
				if cast.copiesOf(class, i) > 0 {
					d.Casts = append(d.Casts, position)
				}
			}
			own.Dots = append(own.Dots, d)
		}
		c.Classes = append(c.Classes, own)
	}
	return c
}

func (m *member) hasShownTraits() bool {
	return slices.ContainsFunc(m.traitSums, func(sum eval.TraitSum) bool { return sum.Decisions > 0 })
}
