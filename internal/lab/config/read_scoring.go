package config

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// delegated stands for the table in the saved copy of an experiment that Go code scored.
const delegated = "delegate"

func (r *reader) readScoring(file *document.Node) {
	scoring, needsTable := file.Get("scoring"), r.Delegate == nil && !r.loader.Unscored
	if scoring != nil && scoring.Text == delegated {
		if needsTable {
			r.OK(scoring.Place.Errorf("a Go delegate scored this experiment; run it from that program, or give a scoring table"))
		}
		return
	}
	if scoring == nil && needsTable && r.Arena.Preset == nil {
		r.OK(r.arenaPlace.Errorf("the key scoring is missing, and %s has no preset to take it from; add one such as scoring: {per_second: 1} (its events are %s)",
			r.Arena.Spec.Name, yamlList(arenas.Names(r.Arena.Spec.Events))))
	}
	r.OK(scoring.Only("events", perSecond, "bands", "bar"))
	r.readTerms(scoring.Get("events"))
	r.readAmount(&r.Scoring.PerSecond, scoring.Get(perSecond), -MaxPoints, MaxPoints)
	r.readBands(scoring.Get("bands"))
	for _, item := range nameList(scoring.Get("bar")) {
		if event, found := r.event(item.Text, item.Place); found {
			r.Scoring.Bar = append(r.Scoring.Bar, event)
		}
	}
	if needsTable && !r.HasScoringTable() {
		r.warn(placeOf(scoring), "the scoring gives no points, so all genomes score the same and the population only drifts")
	}
}

// HasScoringTable reports whether the scoring table has any term.
func (e *Experiment) HasScoringTable() bool {
	return len(e.Scoring.Events)+len(e.Scoring.Bands)+len(e.Scoring.Bar) > 0 || e.Scoring.PerSecond != 0
}

// readTerms puts the terms in the arena's order, because the order of a sum
// shows in its last digit, and the order of a file's keys must not.
func (r *reader) readTerms(events *document.Node) {
	for _, entry := range r.Entries(events) {
		r.event(entry.Key, entry.KeyPlace)
	}
	for _, event := range r.Arena.Spec.Events {
		if points := events.Get(event.Name); points != nil {
			term := fitness.Term{Event: event.Name}
			r.readAmount(&term.Points, points, -MaxPoints, MaxPoints)
			r.Scoring.Events = append(r.Scoring.Events, term)
		}
	}
}

func (r *reader) event(name string, at input.Place) (event string, found bool) {
	names := arenas.Names(r.Arena.Spec.Events)
	if index := input.Index(names, name); index >= 0 {
		return names[index], true
	}
	return "", r.OK(at.Errorf("%s (%s)", input.Unknown("event", name, names), r.hint()))
}

func (r *reader) readBands(list *document.Node) {
	const longestLife = 1e6
	for i, item := range list.Items() {
		under, upTo := item.Get("under"), item.Get("up_to")
		if r.OK(item.Only("under", "up_to", "points")) && (item.Get("points") == nil || under != nil && upTo != nil) {
			r.OK(item.Place.Errorf("a band has points, and one of under and up_to; the last may have neither"))
		}
		band := fitness.Band{Limit: math.Inf(1), Inclusive: upTo != nil}
		r.readAmount(&band.Limit, under, 0, longestLife)
		r.readAmount(&band.Limit, upTo, 0, longestLife)
		r.readAmount(&band.Points, item.Get("points"), -MaxPoints, MaxPoints)
		if i > 0 {
			last := r.Scoring.Bands[i-1]
			if band.Limit < last.Limit || band.Limit == last.Limit && (last.Inclusive || !band.Inclusive) {
				r.OK(item.Place.Errorf("this band can hold no life that the one before does not; list the bands from shortest to longest"))
			}
		}
		r.Scoring.Bands = append(r.Scoring.Bands, band)
	}
}
