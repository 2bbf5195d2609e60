package experiments

import (
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// A tally scores the matches of a series and adds them up.
type tally struct {
	*Experiment
	score    fitness.Delegate
	life     fitness.Life // reused
	episodes int
	outcomes [arenas.TimedOut + 1]int
	endings  []int // episodes
	seconds  stats.Moments
	all      group
	byClass  []group
	byGenome [][]account
	onLife   func(m *match, place int, score fitness.Score) // if set, told of each scored life
}

// A group is the lives of one class, or of all.
type group struct {
	turns, lives      int
	fitness, lifespan stats.Ratio
	choices           []int
	events            []float64
	episode           account // of the episode being added
}

// An account is the sum of some lives.
type account struct {
	lives, barred   int
	points, seconds float64
}

func (a *account) add(score fitness.Score, lifespan float64) {
	a.lives++
	a.points += score.Points
	a.seconds += lifespan
}

func (e *Experiment) newTally(genomes populations) *tally {
	spec := &e.arena.Spec
	newGroup := func() group {
		return group{choices: make([]int, len(spec.Actions)), events: make([]float64, len(spec.Events))}
	}
	t := &tally{Experiment: e, score: e.delegate, all: newGroup(), endings: make([]int, len(e.endings()))}
	if t.score == nil {
		t.score = e.table.Score
	}
	t.life = fitness.Life{Events: map[string]float64{}, Actions: map[string]int{}}
	for _, population := range genomes {
		t.byClass, t.byGenome = append(t.byClass, newGroup()), append(t.byGenome, make([]account, len(population)))
	}
	return t
}

func (t *tally) add(m *match) error {
	t.episodes++
	t.outcomes[m.result.Outcome]++
	if len(t.endings) > 0 {
		t.endings[m.ending]++
	}
	t.seconds.Add(m.result.Seconds)
	for place, class := range t.stage.Roster {
		life := &m.result.Lives[place]
		var score fitness.Score
		if life.Reached {
			var err error
			if score, err = t.scoreLife(m, place); err != nil {
				return &episodeError{seed: m.seed, place: place, genomes: slices.Clone(m.genomes), cause: err}
			}
			if t.onLife != nil {
				t.onLife(m, place, score)
			}
			own := &t.byGenome[class][m.genomes[place]]
			// Spare lives cannot bar, or whoever was dealt most would be barred most.
			if own.add(score, life.Lifespan); score.Barred && own.lives <= t.lives {
				own.barred++
			}
		}
		t.all.add(life, m.choices[place], score)
		t.byClass[class].add(life, m.choices[place], score)
	}
	t.all.endEpisode()
	for class := range t.byClass {
		t.byClass[class].endEpisode()
	}
	return nil
}

func (t *tally) scoreLife(m *match, place int) (score fitness.Score, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the scoring delegate crashed: %v", cause)
		}
	}()
	spec, life := &t.arena.Spec, &m.result.Lives[place]
	t.life.Class, t.life.Lifespan, t.life.Outcome = t.classes[t.stage.Roster[place]].Name, life.Lifespan, m.result.Outcome
	for event, amount := range life.Events {
		t.life.Events[spec.Events[event].Name] = amount
	}
	for action, count := range m.choices[place] {
		t.life.Actions[spec.Actions[action].Name] = count
	}
	if score, err = t.score(t.life); err == nil && !isModest(score.Points) {
		err = fmt.Errorf("the scoring delegate gave %v points; a score must be finite, and within ±1e100", score.Points)
	}
	return score, err
}

func (g *group) add(life *arenas.Life, choices []int, score fitness.Score) {
	g.turns++
	for action, count := range choices {
		g.choices[action] += count
	}
	if !life.Reached {
		return
	}
	g.lives++
	g.episode.add(score, life.Lifespan)
	for event, amount := range life.Events {
		g.events[event] += amount
	}
}

func (g *group) endEpisode() {
	g.fitness.Add(g.episode.points, g.episode.lives)
	g.lifespan.Add(g.episode.seconds, g.episode.lives)
	g.episode = account{}
}

func (g *group) decisions() int {
	total := 0
	for _, count := range g.choices {
		total += count
	}
	return total
}

func (t *tally) share(outcome arenas.Outcome) float64 {
	return float64(t.outcomes[outcome]) / float64(t.episodes)
}
