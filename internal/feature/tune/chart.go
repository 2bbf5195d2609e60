package tune

// A chart is all that the maps of the archives show, kept so that they can be drawn again.
type chart struct {
	Format  int          `json:"format"`
	Classes []classChart `json:"classes"`
}

type classChart struct {
	Class string       `json:"class"`
	Axes  [2]chartAxis `json:"axes"`
	Dots  []dot        `json:"members"`
}

// A chartAxis is a trait, and the values that the cells divide.
type chartAxis struct {
	Trait   string  `json:"trait"`
	IsShare bool    `json:"share"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

type dot struct {
	At     [2]float64 `json:"at"`
	Threat float64    `json:"threat"` // from the mean of its class
	Played bool       `json:"played"`
	Casts  []int      `json:"casts,omitempty"` // the positions of those that hold it
}

func (r *Report) chart() *chart {
	c := &chart{Format: reportFormat}
	for class, a := range r.archives {
		own, middle := classChart{Class: a.class}, a.meanThreat()
		for i, x := range a.axes {
			own.Axes[i] = chartAxis{a.traits[x.trait].Name, len(a.traits[x.trait].Actions) > 0, x.low, x.high}
		}
		for i, m := range a.members {
			d := dot{At: [2]float64{a.value(m, a.axes[0].trait), a.value(m, a.axes[1].trait)}, Threat: m.effect[threat] - middle, Played: m.record.episodes > 0}
			for position, cast := range r.Casts {
				if cast.casting.parts[class].copies[i] > 0 {
					d.Casts = append(d.Casts, position)
				}
			}
			own.Dots = append(own.Dots, d)
		}
		c.Classes = append(c.Classes, own)
	}
	return c
}
