package genome

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

const poolFormat = 1

// Whole numbers of 64 bits are strings, since many JSON readers keep only 53.
type storedPool struct {
	Format     int                     `json:"format"`
	Options    PoolOptions             `json:"options"`
	Generator  uint64                  `json:"generator,string"`
	Spawned    uint64                  `json:"spawned,string"`
	Encounters int                     `json:"encounters"`
	Lean       float64                 `json:"lean"`
	Form       float64                 `json:"form"`
	Classes    map[string]storedTroupe `json:"classes"`
	Ladder     storedLadder            `json:"ladder"`
}

type storedTroupe struct {
	Lesson lesson `json:"lesson"`
	// Members are the cast, and then those who have left it but still have NPCs out.
	Members []storedMember `json:"members"`
}

type storedMember struct {
	Genome Genome  `json:"genome"`
	Lives  int     `json:"lives"`
	Score  float64 `json:"score"`
	// Ages say of each NPC that is out how many spawns came after it.
	Ages []uint64 `json:"ages,omitempty"`
}

// Save writes the pool's whole state as JSON, with the NPCs that are still out.
func (p *Pool) Save(to io.Writer) error { return json.NewEncoder(to).Encode(p.stored()) }

func (p *Pool) stored() storedPool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	s := storedPool{
		Format: poolFormat, Options: p.options, Generator: p.luck.State(), Spawned: p.spawned, Encounters: p.encounters,
		Lean: p.lean, Form: p.form, Classes: map[string]storedTroupe{}, Ladder: p.ladder.stored(),
	}
	members, places := map[*troupe][]storedMember{}, map[*member]int{}
	place := func(m *member) *storedMember {
		if _, listed := places[m]; !listed {
			places[m] = len(members[m.troupe])
			members[m.troupe] = append(members[m.troupe], storedMember{Genome: m.genes, Lives: m.lives, Score: m.score})
		}
		return &members[m.troupe][places[m]]
	}
	for _, t := range p.troupes {
		for _, m := range t.cast {
			place(m)
		}
	}
	out := slices.DeleteFunc(slices.Clone(p.tickets), func(t ticket) bool { return t.id == 0 })
	slices.SortFunc(out, func(a, b ticket) int { return cmp.Compare(a.id, b.id) })
	for _, t := range out {
		m := place(t.member)
		m.Ages = append(m.Ages, p.spawned-t.id)
	}
	for _, t := range p.troupes {
		learnt := t.lesson
		learnt.Trend = slices.Clone(learnt.Trend)
		s.Classes[t.name] = storedTroupe{Lesson: learnt, Members: members[t]}
	}
	return s
}

// RestorePool reads what [Pool.Save] wrote. The pool goes on exactly as the
// saved one would have. The name is for its errors.
func RestorePool(name string, from io.Reader) (*Pool, error) {
	var stored storedPool
	file, err := readStored(name, from, poolFormat)
	if err != nil {
		return nil, err
	}
	if file.Get("ladder") == nil {
		return nil, file.Place.Errorf("this is not a saved pool: it has no ladder")
	}
	if err := file.Decode(&stored); err != nil {
		return nil, err
	}
	p, err := stored.open()
	return p, input.Place{File: name}.Claim(err)
}

func (s *storedPool) open() (*Pool, error) {
	if len(s.Ladder.Rungs) == 0 {
		return nil, errors.New("its ladder has no rungs")
	}
	ladder, err := s.Ladder.open()
	if err != nil {
		return nil, err
	}
	p, err := newEmptyPool(ladder, s.Options)
	if err != nil {
		return nil, err
	}
	p.surveyRungs()
	p.luck, p.spawned, p.encounters, p.lean = random.Restore(s.Generator), s.Spawned, s.Encounters, s.Lean
	p.form = min(max(s.Form, -1), 1)
	for _, t := range p.troupes {
		if err := p.restoreTroupe(t, s.Classes[t.name]); err != nil {
			return nil, fmt.Errorf("in the class %s, %w", t.name, err)
		}
	}
	return p, nil
}

func (p *Pool) restoreTroupe(t *troupe, stored storedTroupe) error {
	isWild := func(value float64) bool { return math.Abs(value) > 2*maxScore }
	t.lesson = stored.Lesson
	if l := t.lesson; l.Reports < 0 || len(l.Trend) != len(t.set.names) || slices.ContainsFunc(l.Trend, isWild) || isWild(l.Mean) || isWild(l.Spread) {
		return errors.New("the lesson is damaged")
	}
	if len(stored.Members) < p.options.Size {
		return fmt.Errorf("%d members cannot fill a cast of %d", len(stored.Members), p.options.Size)
	}
	for place, s := range stored.Members {
		if !t.set.fits(s.Genome) || s.Lives < 0 || isWild(s.Score) {
			return fmt.Errorf("member %d is damaged: it has the genome %v, %d lives and the score %v", place, s.Genome, s.Lives, s.Score)
		}
		m := &member{troupe: t, genes: s.Genome, lives: s.Lives, score: s.Score}
		if place < p.options.Size {
			t.cast = append(t.cast, m)
		}
		for _, age := range s.Ages {
			if age >= min(p.spawned, remembered) {
				return fmt.Errorf("member %d has an NPC that is %d spawns old, which cannot be", place, age)
			}
			p.keep(ticket{p.spawned - age, m})
		}
	}
	t.measure()
	return nil
}
