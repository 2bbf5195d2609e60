package experiments

import (
	"cmp"
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

func (r *referee) Follow(ctx context.Context, m *backstage.Match, witness backstage.Witness) ([]arenas.Life, error) {
	if err := r.check(m); err != nil {
		return nil, err
	}
	c := r.crew
	defer c.playAs(nil)()
	w, err := c.worker(0)
	if err != nil {
		return nil, err
	}
	// The minds are wrapped, so that unwatched play tests for no witness.
	plain := w.episode
	defer func() { w.episode, w.checkpoint = plain, nil }()
	w.checkpoint = func() func() { return nil }
	w.episode.Trace, w.episode.Minds = stoppable(ctx, witness.Frame), slices.Clone(plain.Minds)
	played := match{seed: m.Seed, level: m.Level, fresh: m.Fresh, player: m.Player}
	genomes := make(populations, len(c.classes))
	for place, class := range c.stage.Roster {
		w.episode.Minds[place] = &witnessedMind{npcMind: w.minds[place], place: place, witness: &witness, model: c.feelings, moods: c.moods.felt}
		played.genomes, played.choices = append(played.genomes, len(genomes[class])), append(played.choices, make([]int, len(c.arena.Spec.Actions)))
		genomes[class] = append(genomes[class], m.Turns[place].Genome)
	}
	if w.society != nil && witness.Chronicle != nil {
		w.society.Chronicle = &people.Chronicle{}
		defer func() { witness.Chronicle(w.society.Chronicle); w.society.Chronicle = nil }()
	}
	if m.Watch {
		played.traits = c.newReadings()
	}
	if err := c.playMatch(ctx, 0, genomes, &played); err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return played.result.Lives, r.record(&played, m)
}

// stoppable unwinds the arena, which has no other way to be stopped. playMatch recovers.
func stoppable(ctx context.Context, see func(*arenas.Frame)) func(*arenas.Frame) {
	if see == nil {
		return nil
	}
	return func(frame *arenas.Frame) {
		if see(frame); ctx.Err() != nil {
			panic(ctx.Err())
		}
	}
}

type witnessedMind struct {
	*npcMind
	place    int
	witness  *backstage.Witness
	model    *feelings.Model // or nil
	moods    *moods.Table    // likewise
	moving   []minds.Feeling
	thoughts *backstage.Thoughts
}

func (m *witnessedMind) Notice(notice arenas.Notice) {
	if m.npcMind.Notice(notice); m.witness.Notice != nil {
		m.witness.Notice(m.place, notice)
	}
}

func (m *witnessedMind) Decide(situation *arenas.Situation) arenas.Decision {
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
	if m.witness.Thoughts != nil && !m.plain {
		m.witness.Thoughts(m.place, m.think())
	}
	return decision
}

// faintSocialEmotion is the level up to which a social mind counts as calm, since its emotions seldom rest at 0.
const faintSocialEmotion = 0.1

// withResting adds the emotions that no mood moves, since one of them may be the strongest.
func (m *witnessedMind) withResting(felt []minds.Feeling) []minds.Feeling {
	if m.moods == nil || m.model != nil {
		return felt
	}
	for gene, name := range m.moods.Emotions {
		if gene != m.moods.Gene && !slices.ContainsFunc(felt, func(f minds.Feeling) bool { return f.Name == name }) {
			felt = slices.Insert(felt, min(gene, len(felt)), minds.Feeling{Name: name, Level: m.emotions[gene]})
		}
	}
	return felt
}

func (m *witnessedMind) think() *backstage.Thoughts {
	if m.thoughts == nil {
		if m.thoughts = (&backstage.Thoughts{}); m.model != nil {
			m.thoughts.Personality = m.model.Words(m.emotions)
		}
	}
	t := m.thoughts
	if m.tree == nil {
		t.Reasons = m.Explain()
	}
	m.moving, t.Feelings, t.Levels, t.Dominant = m.withResting(m.Feelings(m.moving[:0])), t.Feelings[:0], t.Levels[:0], ""
	strongest := 0.0
	if m.model != nil && m.felt == nil {
		strongest = faintSocialEmotion
	}
	for _, feeling := range m.moving {
		if t.Feelings, t.Levels = append(t.Feelings, feeling.Name), append(t.Levels, feeling.Level); feeling.Level > strongest {
			t.Dominant, strongest = feeling.Name, feeling.Level
		}
	}
	if m.felt != nil && !m.model.IsNumb() {
		dominant, dyad := m.model.Describe(feelings.LevelsOf(m.moving))
		t.Dominant, t.Dyad = dominant, dyad.Name
	}
	return t
}
