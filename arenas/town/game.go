package town

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

const (
	hoursPerDay = 24
	ticksPerDay = hoursPerDay * sim.TicksPerSecond
)

// Each state value starts between these, at dawn.
var initialRanges = [states][2]float64{
	hunger: {0.2, 0.5}, energy: {0.8, 1}, wealth: {0.2, 0.3}, resources: {0.2, 0.3}, mood: {0.4, 0.8},
	temper: {0.4, 0.8}, sociability: {0.2, 0.5}, soberness: {1, 1}, thirst: {0.1, 0.4},
}

type game struct {
	sim.World
	*stage
	layout    *layout
	villagers []villager
	situation arenas.Situation
	deciding  *villager
	waiting   []*villager // by square: who is looking for someone to meet in this tick
	occupants []int32     // by cell; counted only under the rule make_way

	last         sim.Ticks
	night        bool
	berries      float64   // meals on the bushes
	guardedUntil sim.Ticks // while a guard is at work
}

func (s *stage) newGame() arenas.Game {
	g := &game{stage: s, villagers: make([]villager, len(s.roster))}
	sites, squares, cells := 0, 0, 0
	for _, l := range s.layouts {
		sites, squares, cells = max(sites, len(l.all)), max(squares, l.squares), max(cells, l.board.Cells())
	}
	g.occupants = make([]int32, cells)
	g.World, g.waiting = sim.NewWorld(len(senses), len(actions), sites/2), make([]*villager, squares)
	g.situation = arenas.Situation{Senses: g.Senses, Nearby: make([]arenas.Actor, 0, 1), Onlooker: g.onlooker}
	return g
}

func (g *game) Play(episode *arenas.Episode, result *arenas.Result) error {
	g.begin(episode, result)
	if err := g.Run(g.tick, g.fillFrame, 0); err != nil {
		return err
	}
	result.Outcome, result.Seconds = arenas.Finished, g.last.Seconds()
	return nil
}

func (g *game) begin(episode *arenas.Episode, result *arenas.Result) {
	g.layout = g.layouts[episode.Level]
	g.Begin(episode, result, g.layout.board)
	g.last = sim.Ticks(g.rules.Days * ticksPerDay)
	g.berries = g.maxBerries()
	g.guardedUntil, g.night = 0, false
	clear(g.waiting)
	clear(g.occupants)
	homes := g.layout.sites[homeMarker]
	firstHome, firstJob := g.RNG.Intn(len(homes)), g.RNG.Intn(occupations)
	for slot, class := range g.roster {
		p := persistentState{home: homes[(firstHome+slot)%len(homes)], occupation: uint8((firstJob + slot) % occupations), task: task{arrived: true}}
		if s := g.residents; s != nil {
			p.setResident(s[slot], homes)
		}
		p.at = random.Pick(&g.RNG, p.home.spots)
		for state, span := range initialRanges {
			p.state[state] = span[0] + float64(g.RNG.Float()*(span[1]-span[0]))
		}
		life := &result.Lives[slot]
		life.Reached, life.Lifespan = true, g.last.Seconds()
		given := rosterSlot{classRules: g.byClass[class], actor: arenas.NPC(slot), mind: episode.Minds[slot], life: life}
		g.villagers[slot] = villager{persistentState: p, rosterSlot: given}
		g.occupy(&g.villagers[slot])
	}
}

func (g *game) maxBerries() float64 {
	return float64(g.rules.Food.Berries * float64(len(g.villagers)))
}

// clock is the hour of the day.
func (g *game) clock() float64 {
	return ((g.Now + sim.Ticks(g.rules.Dawn*sim.TicksPerSecond)) % ticksPerDay).Seconds()
}

// tick starts from a random villager, so that no slot of the roster always gets to the berries
// first.
func (g *game) tick() (over bool, err error) {
	g.Tick()
	hour := g.clock()
	g.night = hour < float64(g.rules.Dawn) || hour >= float64(g.rules.Dusk)
	g.berries = min(g.maxBerries(), g.berries+float64(float64(g.rules.Food.Regrowth*sim.TickSeconds)*g.maxBerries()))
	g.senseWorld()
	first := g.RNG.Intn(len(g.villagers))
	for _, part := range [2][]villager{g.villagers[first:], g.villagers[:first]} {
		for i := range part {
			if v := &part[i]; v.due <= g.Now {
				if err := g.update(v); err != nil {
					return true, err
				}
			}
		}
	}
	if g.Now == g.last {
		g.recordTotals()
	}
	return g.Now == g.last, nil
}

// update has one villager sense, decide and act. As a level-of-detail scheme, a distant
// villager takes one long step, in which it meets nobody, and is collapsed until the next.
func (g *game) update(v *villager) error {
	ticks, distant := sim.Ticks(1), v.companion == nil && g.isDistant(v)
	if distant {
		ticks = min(g.rules.Detail.Interval, g.last+1-g.Now)
	}
	g.sense(v)
	decision := v.mind.Decide(&g.situation)
	if decision.Action < 0 || decision.Action >= len(actions) || decision.Place < 0 || decision.Place > len(places) {
		return fmt.Errorf("a mind chose action %d at place %d, but the town has %d and %d", decision.Action, decision.Place, len(actions), len(places))
	}
	v.due = g.Now + ticks
	g.startAction(v, decision)
	from := v.at
	g.act(v, ticks.Seconds())
	g.makeWay(v, from)
	lonely := v.state[sociability]
	g.passTime(v, ticks.Seconds())
	if distant {
		v.state[sociability] = min(lonely, v.state[sociability], g.rules.Need/2) // it is assumed to find company
		v.blocked = v.blocked || v.action == visit
		v.collapse()
	} else {
		g.updateMeeting(v)
	}
	return nil
}

func (g *game) isDistant(v *villager) bool {
	radius := g.rules.Detail.Radius
	return radius > 0 && !g.Within(v.at, g.layout.focus, radius)
}

// passTime applies what time does to a villager, whatever it is doing, and counts the needs
// that are met.
func (g *game) passTime(v *villager, hours float64) {
	if v.isAsleep() {
		v.applyEffect(&v.asleep, hours)
	} else {
		v.applyEffect(&v.awake, hours)
	}
	if s := &v.state; s[hunger] == 1 || s[thirst] == 1 || s[energy] == 0 {
		v.applyEffect(&v.inWant, hours)
		v.did(eventWant, hours)
	}
	need := g.rules.Need
	met := sim.Flag(v.state[hunger] < need) + sim.Flag(v.state[thirst] < need) + sim.Flag(v.state[sociability] < need) + sim.Flag(1-v.state[energy] < need)
	v.needsMet += float64(met * hours / 4)
}

// recordTotals records the events that sum up each life, at the end of the episode.
func (g *game) recordTotals() {
	for i := range g.villagers {
		v, friends := &g.villagers[i], 0.0
		for _, t := range v.ties {
			if t.other != 0 && min(float64(t.opinion), g.villager(t).opinionOf(v.actor)) >= g.rules.Company.Friend {
				friends++
			}
		}
		v.did(eventNeedsMet, min(1, v.needsMet/g.last.Seconds()))
		v.did(eventWealth, v.state[wealth])
		v.did(eventFriendship, friends)
	}
}

func (g *game) villager(t tie) *villager { return g.villagerFor(arenas.Actor(t.other)) }

// villagerFor returns nil for an actor that is not one.
func (g *game) villagerFor(actor arenas.Actor) *villager {
	if slot, isNPC := actor.Place(); isNPC && slot < len(g.villagers) {
		return &g.villagers[slot]
	}
	return nil
}
