package experiments

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

func (e stagehand) PlayFixture(cast backstage.Cast, pin map[string]float64, episode int) (*backstage.Fixture, error) {
	genomes, err := e.populationsOf(cast, pin, e.playSeed())
	if err != nil {
		return nil, err
	}
	m, err := e.dealOne(series{seed: e.playSeed(), player: e.player}, genomes, episode)
	if err != nil {
		return nil, err
	}
	who := "random genomes"
	switch {
	case cast != nil:
		who = "a given cast"
	case e.villagers != nil:
		who = "the villagers"
	case len(e.people) > 0:
		who = "the named people"
	}
	pinned := *e.Experiment
	pinned.fixedGenes = e.fixedUnder(pin)
	return pinned.newFixture(m, genomes, nil, fmt.Sprintf("episode %d of a play with %s", episode, who)), nil
}

// dealOne deals a series up to one of its matches. It serves all but selection,
// whose later deals depend on who was reached in the earlier ones.
func (e *Experiment) dealOne(s series, genomes populations, episode int) (*match, error) {
	if episode < 0 || episode >= maxEpisodes {
		return nil, input.Errorf("the episode must be from 0 to %d, not %d", maxEpisodes-1, episode)
	}
	m, d := &match{genomes: make([]int, len(e.stage.Roster))}, e.newDealer(s, genomes)
	for d.dealt <= episode {
		d.deal(m)
	}
	return m, nil
}

func (e *Experiment) newFixture(m *match, genomes populations, id func(class, position int) int, about string) *backstage.Fixture {
	f := &backstage.Fixture{Match: backstage.Match{Seed: m.seed, Level: m.level, Fresh: m.fresh, Player: m.player}, About: about}
	for place, class := range e.stage.Roster {
		f.Turns = append(f.Turns, backstage.Turn{Genome: e.fixedGenes.asPlayed(genomes[class][m.genomes[place]], place)})
		if id != nil {
			f.IDs = append(f.IDs, id(class, m.genomes[place]))
		}
	}
	return f
}
