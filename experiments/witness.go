package experiments

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
)

// A Witness is told all that happens in one episode, in order. Any of its
// functions may be nil, and none may keep a frame or a situation.
type Witness struct {
	Frame    func(*arenas.Frame)
	Decision func(place int, situation *arenas.Situation, action int, why dtree.Explanation)
	Notice   func(place int, notice arenas.Notice)
}

// Follow plays one match before a witness, fills it in as [Referee.Play] does,
// and returns its lives. If the arena fails, the witness has seen all up to then,
// and an outside game gets no second try.
func (r *Referee) Follow(ctx context.Context, m *Match, witness Witness) ([]arenas.Life, error) {
	if err := r.check(m); err != nil {
		return nil, err
	}
	c := r.crew
	w, err := c.worker(0)
	if err != nil {
		return nil, err
	}
	// The minds are wrapped, so that unwatched play tests for no witness.
	plain := w.episode
	defer func() { w.episode, w.checkpoint = plain, nil }()
	w.checkpoint = func() func() { return nil }
	w.episode.Trace, w.episode.Minds = witness.Frame, slices.Clone(plain.Minds)
	played := match{seed: m.Seed, level: m.Level, fresh: m.Fresh, player: m.Player}
	genomes := make(populations, len(c.classes))
	for place, class := range c.stage.Roster {
		w.episode.Minds[place] = witnessedMind{w.minds[place], place, &witness}
		played.genomes, played.choices = append(played.genomes, len(genomes[class])), append(played.choices, make([]int, len(c.arena.Spec.Actions)))
		genomes[class] = append(genomes[class], m.Turns[place].Genome)
	}
	if m.Watch {
		played.traits = c.newReadings()
	}
	if err := c.playMatch(ctx, 0, genomes, &played); err != nil {
		return nil, err
	}
	return played.result.Lives, r.record(&played, m)
}

type witnessedMind struct {
	*npcMind
	place   int
	witness *Witness
}

func (m witnessedMind) Notice(notice arenas.Notice) {
	if m.npcMind.Notice(notice); m.witness.Notice != nil {
		m.witness.Notice(m.place, notice)
	}
}

func (m witnessedMind) Decide(situation *arenas.Situation) arenas.Decision {
	decision := m.npcMind.Decide(situation)
	if m.witness.Decision != nil {
		var why dtree.Explanation
		if m.tree != nil {
			why = m.tree.Explain()
		}
		if m.felt != nil {
			situation = m.felt.Situation() // with all the senses of the experiment's spec
		}
		m.witness.Decision(m.place, situation, decision.Action, why)
	}
	return decision
}
