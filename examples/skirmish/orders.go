package main

// The spec's actions, and the player's march on the flag. The game never sees an
// emotion: each order has a price and a benefit, and the trees choose among them.
const (
	attack  = "attack"
	charge  = "charge"
	brace   = "brace"
	retreat = "retreat"
	march   = "march"
)

// chooseTarget picks the target that goes with an NPC's new order.
func (b *battle) chooseTarget(u *unit) {
	u.target = b.players.nearest(u.at)
	if u.order == charge {
		u.target = b.players.weakest()
	}
}

// act carries out a unit's order for one tick.
func (b *battle) act(u *unit, enemies squad) {
	if u.target == nil || !u.target.isAlive() || u.order == brace {
		u.target = enemies.nearest(u.at)
	}
	inReach := u.at.distance(u.target.at) <= u.reach
	switch u.order {
	case attack, charge:
		if inReach {
			b.strike(u, tick)
		} else {
			b.move(u, u.target.at)
		}
	case brace:
		if inReach {
			b.strike(u, tick*b.rules["brace.rate"])
		}
	case retreat:
		b.move(u, b.camp)
		if u.at.distance(b.camp) <= campRadius {
			u.health = min(u.health+u.fullHealth*b.rules["healing"]*tick, u.fullHealth)
		}
	case march:
		b.move(u, b.flag)
	}
}

func (b *battle) move(u *unit, goal point) {
	speed := u.speed
	if u.order == charge || u.order == retreat {
		speed *= b.rules["sprint"]
	}
	if b.isWooded(u.at) {
		speed *= b.rules["woods.speed"]
	}
	u.at = u.at.toward(goal, speed*tick)
}

// strike spends some seconds on the next blow, and deals it when it is ready.
func (b *battle) strike(u *unit, seconds float64) {
	u.reload -= seconds
	if u.reload > 0 {
		return
	}
	u.reload++
	victim, damage := u.target, u.damage*(0.5+b.rng.Float64())
	if u.order == charge {
		damage *= b.rules["charge.dealt"]
	}
	if victim.order == charge || victim.order == brace {
		damage *= b.rules[victim.order+".taken"]
	}
	if b.isWooded(victim.at) {
		damage *= b.rules["woods.taken"]
	}
	damage = min(damage, victim.health)
	if damage == 0 {
		return
	}
	u.Events["damage"] += damage
	victim.health -= damage
	b.recorder.noteBlow(u, victim)
	if !victim.isAlive() {
		u.Events["kill"]++
		victim.Events["death"]++
	}
}
