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
	Format      int                    `json:"format"`
	Options     PoolOptions            `json:"options"`
	Generator   uint64                 `json:"generator,string"`
	Spawned     uint64                 `json:"spawned,string"`
	Encounters  int                    `json:"encounters"`
	Offset      float64                `json:"lean"`
	RecentError float64                `json:"form"`
	Classes     map[string]storedClass `json:"classes"`
	Ladder      storedLadder           `json:"ladder"`
}

type storedClass struct {
	Scores scoreCovariance `json:"lesson"`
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
		Format: poolFormat, Options: p.options, Generator: p.rng.State(), Spawned: p.spawned, Encounters: p.encounters,
		Offset: p.offset, RecentError: p.recentError, Classes: map[string]storedClass{}, Ladder: p.ladder.stored(),
	}
	members, places := map[*classPool][]storedMember{}, map[*member]int{}
	place := func(m *member) *storedMember {
		if _, listed := places[m]; !listed {
			places[m] = len(members[m.class])
			members[m.class] = append(members[m.class], storedMember{Genome: m.genes, Lives: m.lives, Score: m.score})
		}
		return &members[m.class][places[m]]
	}
	for _, c := range p.classes {
		for _, m := range c.cast {
			place(m)
		}
	}
	out := slices.DeleteFunc(slices.Clone(p.pending), func(r pendingReport) bool { return r.id == 0 })
	slices.SortFunc(out, func(a, b pendingReport) int { return cmp.Compare(a.id, b.id) })
	for _, r := range out {
		m := place(r.member)
		m.Ages = append(m.Ages, p.spawned-r.id)
	}
	for _, c := range p.classes {
		scores := c.scores
		scores.Covariance = slices.Clone(scores.Covariance)
		s.Classes[c.name] = storedClass{Scores: scores, Members: members[c]}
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
	return p, input.Place{File: name}.Locate(err)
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
	p.profileRungs()
	p.rng = random.Restore(s.Generator)
	p.spawned, p.encounters = s.Spawned, s.Encounters
	p.offset, p.recentError = s.Offset, min(max(s.RecentError, -1), 1)
	for _, c := range p.classes {
		if err := p.restoreClass(c, s.Classes[c.name]); err != nil {
			return nil, fmt.Errorf("in the class %s, %w", c.name, err)
		}
	}
	return p, nil
}

func (p *Pool) restoreClass(c *classPool, stored storedClass) error {
	isTooLarge := func(value float64) bool { return math.Abs(value) > 2*maxScore }
	c.scores = stored.Scores
	if l := c.scores; l.Reports < 0 || len(l.Covariance) != len(c.set.names) || slices.ContainsFunc(l.Covariance, isTooLarge) || isTooLarge(l.Mean) || isTooLarge(l.Spread) {
		return errors.New("the lesson is damaged")
	}
	if len(stored.Members) < p.options.Size {
		return fmt.Errorf("%d members cannot fill a cast of %d", len(stored.Members), p.options.Size)
	}
	for place, s := range stored.Members {
		if !c.set.fits(s.Genome) || s.Lives < 0 || isTooLarge(s.Score) {
			return fmt.Errorf("member %d is damaged: it has the genome %v, %d lives and the score %v", place, s.Genome, s.Lives, s.Score)
		}
		m := &member{class: c, genes: s.Genome, lives: s.Lives, score: s.Score}
		if place < p.options.Size {
			c.cast = append(c.cast, m)
		}
		for _, age := range s.Ages {
			if age >= min(p.spawned, maxPending) {
				return fmt.Errorf("member %d has an NPC that is %d spawns old, which cannot be", place, age)
			}
			p.addPending(pendingReport{p.spawned - age, m})
		}
	}
	c.updateMean()
	return nil
}
