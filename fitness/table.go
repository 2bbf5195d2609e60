package fitness

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A Table scores a life as the sum of its terms.
type Table struct {
	Events    []Term
	PerSecond float64  // points for each second survived
	Bands     []Band   // the first that holds the lifespan gives its points
	Bar       []string // events that bar the NPC from breeding
}

// A Term gives points for each unit of an event.
type Term struct {
	Event  string
	Points float64
}

// A Band gives points to a life shorter than Limit. A last band for all longer
// lives has the limit math.Inf(1).
type Band struct {
	Limit     float64 // game seconds
	Inclusive bool    // a life of exactly Limit belongs here too
	Points    float64
}

// holds reports whether a life of that many seconds is short enough for the band.
func (b Band) holds(lifespan float64) bool {
	return lifespan < b.Limit || b.Inclusive && lifespan == b.Limit
}

// Score scores a life. It is an error if the table names an event that the life
// does not list, or if the sum stops being finite.
func (t Table) Score(life Life) (Score, error) {
	var score Score
	add := func(points, amount float64) bool {
		score.Points += float64(points * amount) // rounded, so that no CPU fuses it into the sum
		return !math.IsNaN(score.Points) && !math.IsInf(score.Points, 0)
	}
	for _, term := range t.Events {
		amount, known := life.Events[term.Event]
		if !known {
			return Score{}, unknownEvent(term.Event, life)
		}
		if !add(term.Points, amount) {
			return Score{}, notFinite("events."+term.Event, term.Points, amount)
		}
	}
	if !add(t.PerSecond, life.Lifespan) {
		return Score{}, notFinite("per_second", t.PerSecond, life.Lifespan)
	}
	for _, band := range t.Bands {
		if band.holds(life.Lifespan) {
			if !add(band.Points, 1) {
				return Score{}, notFinite("bands", band.Points, 1)
			}
			break
		}
	}
	for _, event := range t.Bar {
		amount, known := life.Events[event]
		if !known {
			return Score{}, unknownEvent(event, life)
		}
		score.Barred = score.Barred || amount != 0
	}
	return score, nil
}

func unknownEvent(event string, life Life) error {
	return errors.New("the table scores an " + input.Unknown("event", event, slices.Sorted(maps.Keys(life.Events))))
}

func notFinite(term string, points, amount float64) error {
	return fmt.Errorf("the term %s (%g points times %g) makes the score no finite number", term, points, amount)
}
