package replay

import (
	"cmp"
	"slices"
	"strings"
)

// A MindState is the part of an explanation that only some arenas and minds have.
type MindState struct {
	Needs    []Amount `json:"needs,omitempty"`
	Feelings []Amount `json:"feelings,omitempty"`
	Dominant string   `json:"dominant,omitempty"`
	Dyad     string   `json:"dyad,omitempty"`
	// Traits are the signed genes as shown, from -1 to 1.
	Traits        []Amount       `json:"traits,omitempty"`
	Personality   []string       `json:"personality,omitempty"`
	Relationships []Relationship `json:"relationships,omitempty"` // the best liked first
	Ties          []Tie          `json:"ties,omitempty"`          // instead, among social minds
}

// A Relationship is an NPC's opinion of another, and the other's of it. One that nobody holds is nil.
type Relationship struct {
	NPC     int      `json:"npc"`
	Name    string   `json:"name"`
	Opinion *float64 `json:"opinion,omitempty"`
	Theirs  *float64 `json:"theirs,omitempty"`
}

func hasAmount(amounts []Amount, name string) bool {
	return slices.ContainsFunc(amounts, func(a Amount) bool { return a.Name == name })
}

func (t *Trace) mindStateOf(slot, tick int, last *Decision) MindState {
	n := &t.NPCs[slot]
	in := MindState{Personality: n.Personality}
	if t.Chronicle != nil {
		in.Ties = t.tiesOf(slot, tick)
	} else {
		in.Relationships = t.relationshipsOf(slot, tick)
	}
	for gene, name := range t.Emotions {
		if t.Signed.Has(name) {
			in.Traits = append(in.Traits, Amount{name, roundToHundredths(t.Signed.Value(name, n.Genome[gene]))})
		}
	}
	if last == nil {
		return in
	}
	for _, name := range t.Needs {
		if sense := slices.Index(t.Senses, name); sense >= 0 {
			in.Needs = append(in.Needs, last.Senses[sense])
		}
	}
	for i, level := range n.Feelings {
		in.Feelings = append(in.Feelings, Amount{t.Feelings[i], level.scaled(tick, hundredths)})
	}
	in.Dyad = t.States[n.Dyad.at(tick)]
	if dominant := n.Dominant.at(tick); dominant > 0 {
		in.Dominant = t.Feelings[dominant-1]
	}
	return in
}

func (n *npc) opinionOf(other, tick int) *float64 {
	for _, k := range n.Ties {
		if k.To.at(tick) == int64(other)+1 {
			return new(k.Opinion.scaled(tick, hundredths))
		}
	}
	return nil
}

func (t *Trace) relationshipsOf(slot, tick int) (all []Relationship) {
	for other := range t.NPCs {
		if r := (Relationship{other, t.nameOf(other), t.NPCs[slot].opinionOf(other, tick), t.NPCs[other].opinionOf(slot, tick)}); r.Opinion != nil || r.Theirs != nil {
			all = append(all, r)
		}
	}
	neutral := new(0.5)
	slices.SortStableFunc(all, func(a, b Relationship) int {
		return cmp.Compare(*cmp.Or(b.Opinion, neutral), *cmp.Or(a.Opinion, neutral))
	})
	return all
}

func (e Explanation) writeGenes(line func(string, ...any)) {
	switch {
	case len(e.Emotions) == 0:
	case len(e.Personality) > 0:
		line("Personality\n  %s", strings.Join(e.Personality, ", "))
	case len(e.Traits) > 0:
		line("Personality")
	case len(e.Feelings) > 0:
		line("Genes")
	default:
		line("Emotions")
	}
	for _, gene := range e.Emotions {
		if trait := slices.IndexFunc(e.Traits, func(a Amount) bool { return a.Name == gene.Name }); trait < 0 {
			line("  %s %s", gene.Name, formatNumber(gene.Value))
		} else if value := e.Traits[trait].Value; value > 0 {
			line("  %s +%s", gene.Name, formatNumber(value))
		} else {
			line("  %s %s", gene.Name, formatNumber(value))
		}
	}
}

func (in MindState) writeRelationships(line func(string, ...any)) {
	if len(in.Relationships) > 0 {
		line("Opinions: its own, theirs")
	}
	word := func(opinion *float64) string {
		if opinion == nil {
			return "none"
		}
		return formatNumber(*opinion)
	}
	for _, r := range in.Relationships {
		line("  %s %s %s", r.Name, word(r.Opinion), word(r.Theirs))
	}
	if len(in.Ties) > 0 {
		line("Ties: its own, theirs")
	}
	for _, k := range in.Ties {
		if len(k.Roles) > 0 {
			k.Name += " (" + strings.Join(k.Roles, ", ") + ")"
		}
		line("  %s %s %s", k.Name, word(k.Strength), word(k.Theirs))
	}
}
