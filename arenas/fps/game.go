package fps

import (
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/grid"
	"github.com/npc-emotion-lab/genie/internal/random"
)

// A game is one worker's world. It keeps its memory between episodes, and nothing else.
type game struct {
	*stage
	navigators []*grid.Navigator // by level
	soldiers   []soldier         // of the present wave, fallen or not
	spawns     []grid.Cell
	situation  arenas.Situation
	sweep      grid.Sweep

	episode *arenas.Episode
	result  *arenas.Result
	layout  *layout
	board   *grid.Board
	nav     *grid.Navigator
	luck    random.Stream
	now     sim.Ticks
	mission int
	zone    *sim.Zone
	player  player
	active  []*soldier // those still fighting
	loot    []loot
}

func newGame(s *stage) *game {
	return &game{
		stage:      s,
		navigators: make([]*grid.Navigator, len(s.layouts)),
		soldiers:   make([]soldier, len(s.wave)),
		situation:  arenas.Situation{Senses: make([]float64, len(senses))},
	}
}

// Play implements [arenas.Game].
func (g *game) Play(episode *arenas.Episode, result *arenas.Result) error {
	g.start(episode, result)
	for {
		if over, err := g.tick(); over || err != nil {
			return err
		}
	}
}

func (g *game) start(episode *arenas.Episode, result *arenas.Result) {
	g.episode, g.result, g.now = episode, result, 0
	g.layout = g.layouts[episode.Level]
	g.board = g.layout.board
	if g.navigators[episode.Level] == nil {
		g.navigators[episode.Level] = g.board.NewNavigator(2*len(g.wave) + 6)
	}
	g.nav = g.navigators[episode.Level]
	setting := random.New(uint64(episode.Seed))
	g.player = newPlayer(g.rules, episode.Player, random.Pick(&setting, g.layout.starts))
	g.loot = g.loot[:0]
	for _, rack := range g.layout.racks {
		g.loot = append(g.loot, loot{at: rack, kind: g.rules.Weapons.draw(&setting, firstGun), load: 1})
	}
	g.startMission(0)
}

// startMission draws from a stream of the mission's own, so that a seed gives
// the same waves however the earlier fights went.
func (g *game) startMission(index int) {
	m := &g.layout.missions[index]
	g.mission, g.zone = index, &m.Zone
	g.luck = random.New(uint64(g.episode.Seed), uint64(index))
	g.spawns = append(g.spawns[:0], m.spawns...)
	random.Shuffle(&g.luck, g.spawns)
	g.active = g.active[:0]
	for i, class := range g.wave {
		life := sim.NewLife(g.episode, g.result, index*len(g.wave)+i)
		g.soldiers[i] = newSoldier(life, class, g.spawns[i%len(g.spawns)], class.Weapons.draw(&g.luck, knife))
		g.active = append(g.active, &g.soldiers[i])
	}
	g.player.reachedGoal = false
	g.sweep.Reset()
}

func (g *game) tick() (over bool, err error) {
	g.now++
	g.situation.Time = g.now.Seconds()
	g.movePlayer()
	g.dropFallen()
	for _, s := range g.active {
		g.perceive(s)
		g.sense(s, (*[len(senses)]float64)(g.situation.Senses))
		action := s.Mind.Decide(&g.situation).Action
		if action < 0 || action >= len(actions) {
			return true, fmt.Errorf("a mind chose action %d, but the FPS has %d", action, len(actions))
		}
		g.act(s, action)
		if g.player.health <= 0 {
			return g.end(arenas.PlayerLost), nil
		}
	}
	g.dropFallen()
	if len(g.active) == 0 && g.player.reachedGoal {
		if g.mission+1 == len(g.layout.missions) {
			return g.end(arenas.PlayerWon), nil
		}
		g.player.rest()
		g.startMission(g.mission + 1)
	}
	if g.now >= g.rules.TimeLimit {
		return g.end(arenas.TimedOut), nil
	}
	return false, nil
}

// dropFallen is kept out of the loops over the active, which it shortens.
func (g *game) dropFallen() {
	g.active = slices.DeleteFunc(g.active, func(s *soldier) bool { return s.fallen })
}

func (g *game) end(outcome arenas.Outcome) (over bool) {
	for _, s := range g.active {
		if !s.fallen {
			s.Did(eventSurvive)
			s.End(g.now)
		}
	}
	g.result.Outcome, g.result.Seconds = outcome, g.now.Seconds()
	return true
}
