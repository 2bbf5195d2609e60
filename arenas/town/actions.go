package town

import (
	"cmp"
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const (
	idle = iota
	eatAtHome
	eatAtMarket
	stealFood
	buyFood
	forage
	eatFood
	drinkWater
	sleepAtHome
	sleepOnTheSpot
	sleepOnTheJob
	workDiligently
	sellWares
	drinkAmicably
	drinkBelligerently
	sing
	prayAtChurch
	goFishing
	wander
	runAbout
	mope
	seekCompany
	flee
	socialiseNice
	socialiseMean
	joke
	confide
	fight
	visit
)

// A kind is how an action is carried out.
type kind uint8

const (
	plain   kind = iota // has its effect, by the hour, at its place
	resting             // is plain, and asleep
	pastime             // is plain, and leisure
	errand              // takes a while, and then gives or takes a meal
	roaming             // has its effect while walking from site to site
	speech              // needs a companion who speaks too
)

var actions = [...]struct {
	name  string
	kind  kind
	place int
	pace  float64 // if not 1
	about string
}{
	idle:               {name: "idle", about: "stand about"},
	eatAtHome:          {name: "eat_at_home", place: home, about: "eat from its resources"},
	eatAtMarket:        {name: "eat_at_market", place: market, about: "pay for a meal, by day"},
	stealFood:          {name: "steal_food", place: market, about: "eat without paying, at the risk of a fine and disgrace"},
	buyFood:            {name: "buy_food", kind: errand, place: market, about: "buy a meal to carry, by day"},
	forage:             {name: "forage", kind: errand, place: bushes, about: "pick a meal to carry, if any is left"},
	eatFood:            {name: "eat_food", kind: errand, about: "eat the meal that it carries"},
	drinkWater:         {name: "drink_water", place: well, about: "drink"},
	sleepAtHome:        {name: "sleep_at_home", kind: resting, place: home, about: "sleep well"},
	sleepOnTheSpot:     {name: "sleep_on_the_spot", kind: resting, about: "sleep badly"},
	sleepOnTheJob:      {name: "sleep_on_the_job", kind: resting, place: work, about: "doze"},
	workDiligently:     {name: "work_diligently", place: work, about: "make resources and earn a wage, if it has any energy"},
	sellWares:          {name: "sell_wares", place: market, about: "turn resources into wealth, by day"},
	drinkAmicably:      {name: "drink_amicably", kind: pastime, place: tavern, about: "drink in good company"},
	drinkBelligerently: {name: "drink_belligerently", kind: pastime, place: tavern, about: "drink hard"},
	sing:               {name: "sing", kind: pastime, about: "sing"},
	prayAtChurch:       {name: "pray_at_church", kind: pastime, place: church, about: "pray, which mends its temper"},
	goFishing:          {name: "go_fishing", kind: pastime, place: pond, about: "fish, for pleasure and a few resources"},
	wander:             {name: "wander", kind: roaming, pace: 0.5, about: "stroll"},
	runAbout:           {name: "run_about", kind: roaming, pace: 1.5, about: "dash from place to place"},
	mope:               {name: "mope", kind: roaming, pace: 0.15, about: "drag its feet"},
	seekCompany:        {name: "seek_company", about: "wait at the market by day, or in the tavern by night"},
	flee:               {name: "flee", place: home, pace: 1.5, about: "run home, which ends a fight"},
	socialiseNice:      {name: "socialise_nice", kind: speech, about: "talk kindly with the one it meets"},
	socialiseMean:      {name: "socialise_mean", kind: speech, about: "talk meanly to the one it meets"},
	joke:               {name: "joke", kind: speech, about: "joke with the one it meets"},
	confide:            {name: "confide", kind: speech, about: "tell its troubles to the one it meets"},
	fight:              {name: "fight", about: "attack the one it meets, or hit back"},
	visit:              {name: "visit", about: "go and meet the one it names, or else the one it likes best"},
}

func needsCompanion(action int) bool { return actions[action].kind == speech || action == fight }

func (v *villager) isAsleep() bool { return actions[v.action].kind == resting && v.arrived }

// startAction starts the action that a mind chose, unless it is the one under way.
func (g *game) startAction(v *villager, decision arenas.Decision) {
	place := actions[decision.Action].place
	switch {
	case place != anywhere, needsCompanion(decision.Action):
	case decision.Place != anywhere:
		place = decision.Place
	case decision.Action == seekCompany && g.night:
		place = tavern
	case decision.Action == seekCompany:
		place = market
	}
	if decision.Action == visit {
		g.startVisit(v, decision.Target)
		return
	}
	if decision.Action == v.action && place == v.place {
		return
	}
	goal := g.layout.siteFor(v, place)
	arrived := goal == nil || goal == g.layout.siteAt[v.at]
	v.task = task{action: decision.Action, place: place, goal: goal, arrived: arrived, stride: v.stride, heading: v.heading}
}

// act walks the villager to its action's place, and spends the rest of the hours on the
// action.
func (g *game) act(v *villager, hours float64) {
	a := &actions[v.action]
	if v.action == visit {
		g.approach(v, hours)
		return
	}
	if a.kind == roaming || v.action == flee && !v.arrived {
		v.applyEffect(&v.actions[v.action], hours)
	}
	if a.kind == roaming && v.place == anywhere {
		if v.goal == nil {
			v.goal = random.Pick(&g.RNG, g.layout.all)
		}
		if g.walk(v, hours) > 0 {
			v.goal = nil
		}
		return
	}
	if !v.arrived {
		hours = g.walk(v, hours)
		v.arrived = hours > 0
	}
	if !v.arrived || a.kind == roaming || v.action == flee {
		return
	}
	wasBlocked := v.blocked
	v.blocked = !g.allows(v, hours)
	switch {
	case needsCompanion(v.action): // what comes of it depends on the other
	case v.blocked && !wasBlocked:
		v.did(eventSetback, 1)
	case v.blocked:
	case a.kind == errand:
		g.runErrand(v, hours)
	default:
		g.carryOut(v, hours)
	}
}

// walk goes toward the goal, and returns the hours that are left if it gets there.
func (g *game) walk(v *villager, hours float64) (left float64) {
	speed := v.pace()
	v.stride += float64(speed * hours)
	for g.layout.siteAt[v.at] != v.goal && v.at != v.goal.centre {
		if !g.step(v, v.goal.centre) {
			return 0
		}
	}
	const moment = 1e-9
	left = max(moment, min(hours, v.stride/max(speed, moment)))
	v.at, v.stride = random.Pick(&g.RNG, v.goal.spots), 0
	return left
}

// pace is in cells an hour.
func (v *villager) pace() float64 {
	speed := v.Speed * cmp.Or(actions[v.action].pace, 1)
	if v.state[energy] == 0 {
		speed /= 2
	}
	return speed
}

// step moves one cell, if there is a way and the stride is long enough.
func (g *game) step(v *villager, to grid.Cell) bool {
	d, length := g.Nav.Toward(v.at, to), 1.0
	if d.Diagonal() {
		length = math.Sqrt2
	}
	if d == grid.Directions || v.stride < length {
		return false
	}
	v.at, v.heading = g.Board.Neighbour(v.at, d), d
	v.stride -= length
	return true
}

// allows reports whether the villager can afford its action, and do it now.
func (g *game) allows(v *villager, hours float64) bool {
	switch e := &v.actions[v.action]; {
	case v.state[wealth]+float64(e[wealth]*hours) < 0, v.state[resources]+float64(e[resources]*hours) < 0:
		return false
	case needsCompanion(v.action):
		return v.companion != nil
	}
	switch v.action {
	case eatAtMarket, sellWares:
		return !g.night
	case buyFood:
		return !g.night && !v.hasFood && v.state[wealth] >= g.rules.Food.Price
	case forage:
		return !v.hasFood && g.berries >= 1
	case eatFood:
		return v.hasFood
	case workDiligently:
		return v.state[energy] > 0
	}
	return true
}

func (g *game) runErrand(v *villager, hours float64) {
	v.progress += hours
	if v.progress < g.rules.Food.Errand-1e-9 {
		return
	}
	v.progress, v.hasFood = 0, v.action != eatFood
	switch v.action {
	case buyFood:
		v.change(wealth, -g.rules.Food.Price)
	case forage:
		g.berries--
	case eatFood:
		v.did(eventMeal, min(v.state[hunger], g.rules.Food.Meal))
		v.change(hunger, -g.rules.Food.Meal)
	}
}

func (g *game) carryOut(v *villager, hours float64) {
	before, e := v.state, v.actions[v.action]
	if v.action == workDiligently {
		job, yield := v.Jobs.of(int(v.occupation)), 1.0
		if g.night {
			yield = v.NightWork
		}
		e[resources], e[wealth] = job.Output*yield, job.Wage*yield
		e[energy] *= job.Toil
		if v.occupation == guard {
			g.guardedUntil = max(g.guardedUntil, v.due)
		}
	}
	v.applyEffect(&e, hours)
	if relieved := before[hunger] - v.state[hunger] + before[thirst] - v.state[thirst]; relieved > 0 {
		v.did(eventMeal, relieved)
	}
	if earned := v.state[wealth] - before[wealth]; earned > 0 {
		v.did(eventEarnings, earned)
	}
	if actions[v.action].kind == pastime {
		v.did(eventLeisure, hours)
	}
	if v.action == stealFood {
		g.riskArrest(v, hours)
	}
}

func (g *game) riskArrest(v *villager, hours float64) {
	theft := &g.rules.Theft
	risk := theft.Risk * hours
	if g.Now <= g.guardedUntil {
		risk *= theft.Guarded
	}
	v.did(eventTheft, hours)
	if !g.RNG.Chance(risk) {
		return
	}
	v.change(wealth, -theft.Fine)
	v.did(eventCaught, 1)
	v.blocked = true
	g.Remark(v.actor, v.at, "thief!")
	for _, t := range v.ties {
		if t.other != 0 {
			g.villager(t).changeOpinion(v.actor, -theft.Disgrace)
		}
	}
}
