package experiments

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A referee implements [backstage.Games], which says what each method does.
type referee struct {
	crew       *crew
	scorer     *tally
	situations bank
}

func (e stagehand) NewReferee(workers int) (*backstage.Referee, error) {
	c, err := e.newCrew(workers)
	if err != nil {
		return nil, err
	}
	if c.meters, err = e.newMeters(); err != nil {
		return nil, err
	}
	return &backstage.Referee{
		Seed: e.seed, Player: e.player, Opponents: slices.Clone(e.opponents), Sets: e.sets(),
		Roster: slices.Clone(e.stage.Roster), Levels: max(1, len(e.levels)), Traits: e.traits(), BankEpisodes: e.episodesForBank(),
		Games: &referee{crew: c, scorer: e.newTally(nil)},
	}, nil
}

func (r *referee) Close() error { return r.crew.close() }

func (r *referee) Deal(cast backstage.Cast, seed uint64) (func(*backstage.Match), error) {
	genomes, err := r.crew.populationsOf(cast, nil, seed)
	if err != nil {
		return nil, err
	}
	roster := r.crew.stage.Roster
	d, dealt := r.crew.newDealer(series{seed: seed, player: r.crew.player}, genomes), match{genomes: make([]int, len(roster))}
	return func(m *backstage.Match) {
		d.deal(&dealt)
		*m = backstage.Match{Seed: dealt.seed, Level: dealt.level, Fresh: dealt.fresh, Player: dealt.player, Turns: m.Turns[:0]}
		for place, class := range roster {
			m.Turns = append(m.Turns, backstage.Turn{Genome: r.crew.fixedGenes.asPlayed(genomes[class][dealt.genomes[place]], place)})
		}
	}, nil
}

func (r *referee) Play(ctx context.Context, matches []backstage.Match) error {
	c := r.crew
	defer c.playAs(nil)()
	genomes := make(populations, len(c.classes))
	for i := range matches {
		if err := r.check(&matches[i]); err != nil {
			return err
		}
		for place, class := range c.stage.Roster {
			genomes[class] = append(genomes[class], matches[i].Turns[place].Genome)
		}
	}
	dealt, taken, next := 0, 0, make([]int, len(c.classes))
	deal := func(m *match) bool {
		if dealt == len(matches) {
			return false
		}
		given := &matches[dealt]
		m.seed, m.level, m.fresh, m.player, m.traits = given.Seed, given.Level, given.Fresh, given.Player, nil
		if given.Watch {
			m.traits = c.newReadings()
		}
		for place, class := range c.stage.Roster {
			m.genomes[place] = next[class]
			next[class]++
		}
		dealt++
		return true
	}
	return c.play(ctx, genomes, deal, func(m *match) error {
		taken++
		return r.record(m, &matches[taken-1])
	})
}

// newReadings returns blank traits for each place in the roster.
func (c *crew) newReadings() [][]backstage.Reading {
	return newRows[backstage.Reading](len(c.stage.Roster), len(c.meters))
}

func (r *referee) check(m *backstage.Match) error {
	c := r.crew
	switch {
	case len(m.Turns) != len(c.stage.Roster):
		return input.Errorf("a match needs %d turns, not %d", len(c.stage.Roster), len(m.Turns))
	case m.Seed < 0 || m.Level < 0 || m.Level >= max(1, len(c.levels)):
		return input.Errorf("a match cannot have the seed %d and the level %d", m.Seed, m.Level)
	case !isShare(m.Player.Skill) || m.Player.Style < 0 || m.Player.Style >= max(1, len(c.arena.Spec.Styles)):
		return input.Errorf("a match cannot have the skill %v and the style %d", m.Player.Skill, m.Player.Style)
	}
	emotions := c.emotions.Names()
	for _, turn := range m.Turns {
		if err := checkGenes("a match's genome", turn.Genome, emotions); err != nil {
			return err
		}
	}
	return nil
}

func (r *referee) record(played *match, into *backstage.Match) error {
	into.Outcome, into.Seconds = played.result.Outcome, played.result.Seconds
	for place := range into.Turns {
		turn := &into.Turns[place]
		*turn = backstage.Turn{Genome: turn.Genome, Reached: played.result.Lives[place].Reached}
		if played.traits != nil {
			turn.Traits = played.traits[place]
		}
		if turn.Reached {
			score, err := r.scorer.scoreLife(played, place)
			if err != nil {
				return &episodeError{seed: played.seed, place: place, cause: err}
			}
			turn.Score = score.Points
		}
	}
	return nil
}

func (r *referee) Variety(ctx context.Context, cast backstage.Cast) (mean float64, byClass map[string]float64, err error) {
	genomes, err := r.crew.populationsOf(cast, nil, r.crew.playSeed())
	if err != nil {
		return 0, nil, err
	}
	if err := r.sample(ctx); err != nil {
		return 0, nil, err
	}
	mean, byClass = r.crew.varieties(r.situations, genomes)
	return mean, byClass, nil
}

func (r *referee) Choices(ctx context.Context, class int, genes genome.Genome) ([]int, error) {
	if class < 0 || class >= len(r.crew.classes) {
		return nil, input.Errorf("the experiment has the classes 0 to %d, not %d", len(r.crew.classes)-1, class)
	}
	if err := checkGenes("the genome", genes, r.crew.emotions.Names()); err != nil {
		return nil, err
	}
	if err := r.sample(ctx); err != nil {
		return nil, err
	}
	mind, choices := r.crew.newMind(r.crew.classes[class], nil), make([]int, len(r.situations[class]))
	mind.answer(genes, r.situations[class], func(situation, action int) { choices[situation] = action })
	return choices, nil
}

// sample plays the episodes of the bank, the first time that it is needed.
func (r *referee) sample(ctx context.Context) error {
	if r.situations != nil {
		return nil
	}
	r.crew.batch[0].traits = nil
	situations, err := r.crew.sampleBank(ctx)
	if err == nil {
		r.situations = situations
	}
	return err
}
