package experiments

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/input"
)

// A Referee plays episodes whose every genome the caller chooses, as a search
// of one's own needs. It is not safe for concurrent use. Its fields describe
// the experiment; changing them changes nothing.
type Referee struct {
	Seed      uint64
	Player    arenas.Player
	Opponents []arenas.Player // evaluate.players
	Sets      []genome.Set    // each class's emotions and bounds, in the plan's order
	Roster    []int           // the class of each place in an episode
	Levels    int             // how many a match may choose from
	Traits    []arenas.Trait

	crew       *crew
	scorer     *tally
	situations bank
}

// A Match is an episode to play, and then what came of it.
type Match struct {
	Seed   int32 // not negative
	Level  int
	Fresh  bool // as in [arenas.Episode]
	Player arenas.Player
	Turns  []Turn // one for each place in the roster
	// Watch asks for each turn's traits, which slows play by about a tenth.
	Watch bool

	Outcome arenas.Outcome
	Seconds float64
}

// A Turn is one genome's part in a match.
type Turn struct {
	Genome genome.Genome

	Reached bool      // if not, it has not lived, and has no score
	Score   float64   // by the experiment's scoring
	Traits  []Reading // in the order of [Referee.Traits], if the match was watched
}

// NewReferee returns a referee that uses that many cores, or all for 0. Close it after use.
func (e *Experiment) NewReferee(workers int) (*Referee, error) {
	c, err := e.newCrew(workers)
	if err != nil {
		return nil, err
	}
	if c.meters, err = e.newMeters(); err != nil {
		return nil, err
	}
	return &Referee{
		Seed: e.seed, Player: e.player, Opponents: slices.Clone(e.opponents), Sets: e.sets(),
		Roster: slices.Clone(e.stage.Roster), Levels: max(1, len(e.levels)), Traits: e.traits(),
		crew: c, scorer: e.newTally(nil),
	}, nil
}

// Close ends the referee's games.
func (r *Referee) Close() error { return r.crew.close() }

// Deal returns a function that fills match after match from a cast, or from
// random genomes for nil, as [Experiment.Play] does: fresh, with odd seeds,
// against the experiment's player, and with turns shared evenly.
func (r *Referee) Deal(cast Cast, seed uint64) (func(*Match), error) {
	genomes, err := r.crew.populationsOf(cast, nil, seed)
	if err != nil {
		return nil, err
	}
	roster := r.crew.stage.Roster
	d, dealt := r.crew.newDealer(series{seed: seed, player: r.crew.player}, genomes), match{genomes: make([]int, len(roster))}
	return func(m *Match) {
		d.deal(&dealt)
		*m = Match{Seed: dealt.seed, Level: dealt.level, Fresh: dealt.fresh, Player: dealt.player, Turns: m.Turns[:0]}
		for place, class := range roster {
			m.Turns = append(m.Turns, Turn{Genome: genomes[class][dealt.genomes[place]]})
		}
	}, nil
}

// Play plays the matches in parallel, and fills in what came of each. The
// number of workers does not show in the results.
func (r *Referee) Play(ctx context.Context, matches []Match) error {
	c := r.crew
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
func (c *crew) newReadings() [][]Reading {
	return newRows[Reading](len(c.stage.Roster), len(c.meters))
}

func (r *Referee) check(m *Match) error {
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

func (r *Referee) record(played *match, into *Match) error {
	into.Outcome, into.Seconds = played.result.Outcome, played.result.Seconds
	for place := range into.Turns {
		turn := &into.Turns[place]
		*turn = Turn{Genome: turn.Genome, Reached: played.result.Lives[place].Reached}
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

// Variety returns the variety of each class of a cast, and the mean of those,
// as [Experiment.Play] reports them. For nil it takes random genomes. A class
// for which the lab makes no decision has none.
func (r *Referee) Variety(ctx context.Context, cast Cast) (mean float64, byClass map[string]float64, err error) {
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

// Choices returns the action that a genome of a class picks in each of the
// situations over which variety is measured.
func (r *Referee) Choices(ctx context.Context, class int, genes genome.Genome) ([]int, error) {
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
func (r *Referee) sample(ctx context.Context) error {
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
