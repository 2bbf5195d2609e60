package main

import (
	"math/rand/v2"
	"slices"
)

const (
	tick = 0.25 // seconds
	// A decision is a round trip to the lab, and costs far more than a tick.
	ticksPerOrder = 8
	campRadius    = 2
	flagRadius    = 4
)

type battle struct {
	*field
	rules         map[string]float64
	skill         float64
	rng           *rand.Rand
	npcs, players squad
	held          float64   // seconds for which the player has held the flag
	recorder      *recorder // nil unless the lab wants pictures
}

// play fights one battle. No state outlasts it, and all randomness comes from the seed, so the
// same episode always ends the same way.
func play(e episode, decide decider, show sender) (result, error) {
	field, err := readField(e.Map)
	if err != nil {
		return result{}, err
	}
	b := &battle{field: field, rules: e.Rules, skill: e.Player.Skill, rng: rand.New(rand.NewPCG(e.Seed, 0))}
	for _, npc := range e.NPCs {
		b.npcs = append(b.npcs, b.spawn(npc.Class, npc.Rules, b.flag))
	}
	b.spawnPlayerSquad()
	roster := slices.Clone(b.npcs) // the lab knows an NPC by its index here, dead or alive
	if e.Trace {
		b.recorder = newRecorder(b, roster)
	}
	if err := b.recorder.send(0, show); err != nil {
		return result{}, err
	}
	for ticks := 0; !b.isOver() && float64(ticks)*tick < b.rules["time_limit"]; ticks++ {
		if ticks%ticksPerOrder == 0 {
			b.command()
			for _, u := range b.npcs {
				u.order, err = decide(slices.Index(roster, u), b.senses(u))
				if err != nil {
					return result{}, err
				}
				b.chooseTarget(u)
			}
		}
		b.step()
		if err := b.recorder.send(float64(ticks+1)*tick, show); err != nil {
			return result{}, err
		}
	}
	return b.result(roster), nil
}

// spawn places a unit near a point. Its class's own rules override the battle's.
func (b *battle) spawn(class string, own map[string]float64, near point) *unit {
	rule := func(name string) float64 {
		if value, isOwn := own[class+"."+name]; isOwn {
			return value
		}
		return b.rules[class+"."+name]
	}
	return &unit{
		life:       life{Events: map[string]float64{}},
		fullHealth: rule("health"), health: rule("health"), damage: rule("damage"), reach: rule("reach"), speed: rule("speed"),
		at: point{near.x + 4*b.rng.Float64() - 2, near.y + 8*b.rng.Float64() - 4},
	}
}

func (b *battle) senses(u *unit) map[string]float64 {
	inCamp := 0.0
	if u.at.distance(b.camp) <= campRadius {
		inCamp = 1
	}
	return map[string]float64{
		"health":    u.health / u.fullHealth,
		"distance":  min(u.at.distance(b.players.nearest(u.at).at), 99),
		"threats":   float64(len(b.players.where(func(enemy *unit) bool { return enemy.target == u }))),
		"odds":      b.npcs.health() / (b.npcs.health() + b.players.health()),
		"in_camp":   inCamp,
		"flag_lost": b.held / b.rules["capture_time"],
	}
}

// step lets everyone act before the dead are removed, so that neither side strikes first.
func (b *battle) step() {
	for _, u := range b.npcs {
		b.act(u, b.players)
		u.Lifespan += tick
	}
	for _, u := range b.players {
		b.act(u, b.npcs)
	}
	b.npcs, b.players = b.npcs.where((*unit).isAlive), b.players.where((*unit).isAlive)
	if len(b.npcs.within(flagRadius, b.flag)) == 0 && len(b.players.within(flagRadius, b.flag)) > 0 {
		b.held += tick
	}
}

func (b *battle) playerWon() bool {
	return len(b.players) > 0 && (len(b.npcs) == 0 || b.held >= b.rules["capture_time"])
}

func (b *battle) isOver() bool { return len(b.players) == 0 || b.playerWon() }

func (b *battle) result(roster squad) result {
	r := result{PlayerWon: b.playerWon(), TimedOut: !b.isOver()}
	for _, u := range roster {
		if len(b.players) == 0 {
			u.Events["victory"] = 1
		}
		r.NPCs = append(r.NPCs, &u.life)
	}
	return r
}
