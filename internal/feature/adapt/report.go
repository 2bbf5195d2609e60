package adapt

import (
	"math"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const (
	reportFormat = store.AdaptFormat
	startRandom  = "random"
)

// A Report is how the pool followed each player.
type Report struct {
	Format int    `json:"format"`
	Arena  string `json:"arena"`
	Seed   uint64 `json:"seed"`
	Start  string `json:"start"` // "ladder" or "random"
	Options
	Courses []Course `json:"scenarios"`

	experiment        *config.Experiment
	ladder            genome.Ladder
	classes, emotions []string
}

// A Course is all the playthroughs of one scenario.
type Course struct {
	Scenario string     `json:"scenario"`
	Skill    [2]float64 `json:"skill"` // in the first encounter and the last
	Windows  []Window   `json:"windows"`
	Variety  Variety    `json:"variety,omitzero"` // zero where the lab makes no decisions
	// AtLimit is the share of the pools that ended as hard or as easy as they can get.
	AtLimit float64 `json:"at_limit"`
	Frozen  *Frozen `json:"frozen,omitempty"`

	encounters []encounter
	points     []Window // to plot
	behaviour  *behaviour.Record
}

// A Window is the player's win rate over a run of encounters, counted from 1.
type Window struct {
	Name  string `json:"name"`
	First int    `json:"first"`
	Last  int    `json:"last"`
	Pool  Rate   `json:"pool"`
	Fixed Rate   `json:"fixed"`
}

// A Rate is a mean over playthroughs, with its 95% interval.
type Rate struct {
	WinRate  float64    `json:"player_win_rate"`
	Interval [2]float64 `json:"interval"`
}

// Variety is that of the pools' casts.
type Variety struct {
	First float64 `json:"first"` // means over playthroughs
	Last  float64 `json:"last"`
	// LeastRatio is the lowest that any one playthrough fell, as a share of its start.
	LeastRatio float64 `json:"least_ratio"`
}

// Frozen is how each playthrough's last cast fares on fresh episodes, at the last skill.
type Frozen struct {
	WinRate float64 `json:"player_win_rate"`
	RMSMiss float64 `json:"rms_miss"` // which includes the luck of those episodes
}

// An encounter is the means over the playthroughs at one point of them.
type encounter struct {
	number                     int
	skill, difficulty, atLimit float64
	wins                       [2]int    // by side
	emotions                   []float64 // by class, and then by emotion
	variety                    float64
	hasVariety                 bool
}

func (l *lab) newReport(e *config.Experiment) *Report {
	r := &Report{
		Format: reportFormat, Arena: l.plan.Arena, Seed: e.Seed, Start: startRandom, Options: l.Options,
		experiment: e, ladder: l.ladder, classes: l.plan.Classes, emotions: l.plan.Emotions,
	}
	if l.Ladder != nil {
		r.Start = "ladder"
	}
	return r
}

// windows leaves out those that the playthroughs are too short for.
func (l *lab) windows(s scenario) []Window {
	all := []Window{{Name: "first half", First: 1, Last: l.Encounters / 2}, {Name: "second half", First: l.Encounters/2 + 1, Last: l.Encounters}}
	if step := l.StepAfter; s.sudden {
		all = []Window{
			{Name: "before the step", First: max(step-9, 1), Last: step},
			{Name: "1 to 10 after", First: step + 1, Last: step + 10},
			{Name: "26 to 35 after", First: step + 26, Last: step + 35},
		}
	}
	var windows []Window
	for _, w := range append(all, Window{Name: "all", First: 1, Last: l.Encounters}) {
		if w.First <= w.Last && w.Last <= l.Encounters {
			windows = append(windows, w)
		}
	}
	return windows
}

func (c *Course) summarise(all []*playthrough, windows []Window) {
	for _, w := range windows {
		w.Pool, w.Fixed = rateOf(all, poolSide, w), rateOf(all, fixedSide, w)
		c.Windows = append(c.Windows, w)
	}
	for first := 1; first <= len(c.encounters); first += smoothing {
		w := Window{First: first, Last: min(first+smoothing-1, len(c.encounters))}
		w.Pool, w.Fixed = rateOf(all, poolSide, w), rateOf(all, fixedSide, w)
		c.points = append(c.points, w)
	}
	last := c.encounters[len(c.encounters)-1]
	c.Variety.First, c.Variety.Last, c.AtLimit = c.encounters[0].variety, last.variety, min(last.atLimit, 1)
}

// rateOf takes playthroughs as the units, since the encounters of one depend on each other.
func rateOf(all []*playthrough, side int, w Window) Rate {
	var rates stats.Moments
	for _, p := range all {
		wins := 0
		for _, won := range p.won[side][w.First-1 : w.Last] {
			if won {
				wins++
			}
		}
		rates.Add(float64(wins) / float64(w.Last-w.First+1))
	}
	bounds, _ := rates.Interval() // there are two playthroughs or more
	if rates.SD() == 0 {          // a few that happen to agree prove little
		games := len(all) * (w.Last - w.First + 1)
		bounds = stats.Wilson(int(math.Round(rates.Mean*float64(games))), games)
	}
	return Rate{rates.Mean, [2]float64{max(bounds[0], 0), min(bounds[1], 1)}}
}
