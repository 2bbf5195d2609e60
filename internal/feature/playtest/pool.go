package playtest

import (
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A participantPool is one participant's live pool. It is not stored: the same calls give the same
// pool, so it catches up from the participant's playthroughs.
type participantPool struct {
	*genome.Pool
	told    int          // how many of those it knows the end of
	spawned []genome.NPC // for the next, by slot; nil until it is asked for
}

func (p *Playtest) newPool(participant int) (*participantPool, error) {
	defaults := genome.DefaultPoolOptions()
	options := store.PoolOptions{WinRate: p.WinRate, Pace: defaults.Pace, Turnover: defaults.Turnover}.For(p.Experiment.Plan())
	options.Seed = random.Derive(p.Experiment.Seed, forPool, uint64(participant))
	pool, err := genome.NewPool(p.Experiment.NewLadder(p.options.Ladder...), options)
	if err != nil {
		return nil, input.Errorf("%v", err)
	}
	return &participantPool{Pool: pool}, nil
}

// spawnFromPool replaces the genomes of a participant's next episode with those of the participant's pool.
func (p *Playtest) spawnFromPool(t *Playthrough) (err error) {
	pool := p.pools[t.Participant]
	if pool == nil {
		if pool, err = p.newPool(t.Participant); err != nil {
			return err
		}
		p.pools[t.Participant] = pool
	}
	for _, earlier := range p.Of(t.Participant)[pool.told:] {
		if err := pool.spawn(p.Experiment); err != nil {
			return err
		}
		if err := pool.tell(earlier); err != nil {
			return err
		}
	}
	if err := pool.spawn(p.Experiment); err != nil {
		return err
	}
	for slot, npc := range pool.spawned {
		t.Genomes[slot] = npc.Genome
	}
	return nil
}

// spawn fills the roster, unless that has been done for an episode that never began.
func (p *participantPool) spawn(e *config.Experiment) error {
	for _, class := range e.Stage.Roster[len(p.spawned):] {
		npc, err := p.Spawn(e.Classes[class].Name)
		if err != nil {
			return err
		}
		p.spawned = append(p.spawned, npc)
	}
	return nil
}

// tell reports how the NPCs last spawned did. An abandoned episode teaches the pool nothing.
func (p *participantPool) tell(t *Playthrough) error {
	for slot, npc := range p.spawned {
		if score, wasReached := t.Scores[slot]; wasReached {
			p.Report(npc.ID, score)
		}
	}
	p.told++
	p.spawned = nil
	switch {
	case t.isWon():
		return p.EndEncounter(1)
	case t.isFinished():
		return p.EndEncounter(0)
	}
	return nil
}
