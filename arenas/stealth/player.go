package stealth

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// replanInterval is how often a player who is standing still looks for a move.
const replanInterval sim.Ticks = 5

// A player knows the floor plan and its lamps, and of the guards only its own notes.
type player struct {
	grid.Walker
	rules *playerRules
	style *style
	// These follow from the skill.
	run, care, clumsiness, crowbar, wriggle float64
	memory, takeTime                        sim.Ticks

	chosen      int // its mind's action, or the script
	site        int // the next to reach
	taking      sim.Ticks
	torch       bool
	inDark      bool
	running     bool
	step        grid.Direction // of the step under way, or Directions
	replansAt   sim.Ticks
	turnsBackAt sim.Ticks // the earliest that it will turn back again while escaping
	swing       sim.Cooldown
	aim         grid.Point // of a person

	nearest    float32 // the least walk to the site so far
	progressAt sim.Ticks
}

// A note is what the player remembers of one guard.
type note struct {
	until   sim.Ticks // when it is forgotten
	at      grid.Cell
	facing  grid.Direction // or Directions if it was only heard
	hunting bool
	target  bool // for the crowbar
}

type contact bool

const (
	seen      contact = true
	heardOnly contact = false
)

func newPlayer(r *rules, who arenas.Player, at grid.Cell) player {
	p := &r.Player
	return player{
		Walker: grid.Walker{At: at}, rules: p, style: r.Styles.at(who.Style), step: grid.Directions, nearest: infiniteWalk, aim: grid.Point{X: 1},
		care: p.Care.At(who.Skill), clumsiness: p.Clumsiness.At(who.Skill), crowbar: p.Crowbar.At(who.Skill),
		run: p.Run.At(who.Skill), takeTime: sim.ToTicks(p.Take.At(who.Skill)),
		wriggle: p.Wriggle.At(who.Skill), memory: sim.ToTicks(p.Memory.At(who.Skill)),
	}
}

// infiniteWalk is longer than any walk on a level.
const infiniteWalk = 1e9

func (g *game) lightOnPlayer() float64 {
	if g.player.torch {
		return 1
	}
	return float64(g.layout.light[g.player.At])
}

// remembers reports whether the player's note of a guard is still valid.
func (g *game) remembers(n *guard) bool { return g.Now <= n.note.until }

// seesNow reports whether the player has noted a guard in this tick. Until the guards move, that can only be by sight.
func (g *game) seesNow(n *guard) bool { return n.note.until == g.Now+g.player.memory }

// noteGuard updates the player's note of a guard that it has seen or heard.
func (g *game) noteGuard(n *guard, how contact) {
	p := &g.player
	n.MarkReached()
	if !g.remembers(n) {
		n.note = note{target: g.RNG.Chance(p.style.Crowbar)}
		p.torch = false
	}
	n.note.at = n.At
	if how == seen {
		n.note.facing = n.facing
		n.note.hunting = g.looksLikeAHunter(n)
	} else if !g.seesNow(n) {
		n.note.facing = grid.Directions
	}
	n.note.until = g.Now + p.memory
}

// looksLikeAHunter goes by what shows: a guard that is startled, runs, backs off calling, or leaves its round to come this way.
func (g *game) looksLikeAHunter(n *guard) bool {
	if g.isStartled(n) && n.Action >= actionChase {
		return true
	}
	if n.Action == actionInvestigate {
		return n.Moving && g.Within(n.At, g.player.At, g.rules.Sight/2) && !g.hasBackTurned(n)
	}
	return n.Moving && n.Action >= actionChase && n.Action != actionAmbush
}

// isLitEnough reports whether the player can make out a guard to whom it has a line of sight.
func (g *game) isLitEnough(n *guard) bool {
	p := &g.player
	return p.torch || g.Within(p.At, n.At, p.rules.Sight*(p.rules.Dark+float64((1-p.rules.Dark)*float64(g.layout.light[n.At]))))
}

func (g *game) lookForGuards() (hunted bool) {
	p := &g.player
	for _, n := range g.guards {
		if n.stunned {
			continue
		}
		if g.InSight(p.At, n.At, p.rules.Sight) && g.isLitEnough(n) {
			g.noteGuard(n, seen)
		}
		hunted = hunted || g.remembers(n) && n.note.hunting
	}
	return hunted
}

// movePlayer gives the player its turn: it looks, chooses and acts.
func (g *game) movePlayer() error {
	g.player.running = g.lookForGuards()
	if g.Episode.PlayerMind != nil {
		action, err := g.askPlayer()
		if err != nil {
			return err
		}
		if g.Person != nil {
			g.obey(g.Person.Input())
			return nil
		}
		g.player.takeUp(action)
	}
	g.swingCrowbar()
	if !g.take() {
		g.walkOn()
	}
	return nil
}

// takeUp starts or continues the action that the player's mind chose.
func (p *player) takeUp(action int) {
	if action != p.chosen {
		p.chosen, p.replansAt = action, 0
		p.torch = false
	}
	if action == playerUseTorch {
		p.torch = p.inDark
	}
}

// walkOn ends the step under way before it chooses another.
func (g *game) walkOn() {
	p := &g.player
	if p.step == grid.Directions && g.Now >= p.replansAt {
		p.step = g.chooseStep()
		if p.step == grid.Directions && !p.running {
			p.replansAt = g.Now + replanInterval
		}
	}
	heading := p.Heading
	if g.WalkPlayer(p.step, g.layout.sites[p.site].at, p.speed()*sim.TickSeconds) {
		p.step = grid.Directions
		if p.Heading.Opposes(heading) {
			p.turnsBackAt = g.Now + g.rules.Movement.TurnBackWait
		}
		g.afterStep()
	}
}

func (p *player) speed() float64 {
	switch {
	case p.running:
		return p.run
	case p.inDark && !p.torch:
		return p.rules.Speed * p.rules.Groping
	}
	return p.rules.Speed
}

// take works on the player's site if it is there, and reports whether it is. The player does
// not break off, even when hunted.
func (g *game) take() bool {
	p := &g.player
	if p.At != g.layout.sites[p.site].at {
		return false
	}
	p.taking++
	if p.taking > p.takeTime {
		g.steal(p.At)
		p.site++
		p.taking = 0
		p.nearest, p.progressAt = infiniteWalk, g.Now
	}
	return true
}

func (g *game) afterStep() {
	p := &g.player
	if walk := g.layout.sites[p.site].walk[p.At]; walk < p.nearest {
		p.nearest = walk
		if !g.impatient() || !g.remembersAnyGuard() { // a dash goes on until the guards are left behind
			p.progressAt = g.Now
		}
	}
	wasDark := p.inDark
	p.inDark = g.layout.light[p.At] == 0
	if p.inDark != wasDark {
		p.torch = p.inDark && g.wantsTorch()
	}
	if g.Blocker() != nil { // it has pushed past a guard
		g.playerSound(g.rules.Noise.Bump, "bump")
	}
	if p.torch {
		g.playerSound(g.rules.Light.Torch, "")
	}
	if p.running {
		g.playerSound(g.rules.Noise.Running, "")
	}
	if unlit := 1 - g.lightOnPlayer(); unlit > 0 && g.layout.besideExhibit(p.At) && g.RNG.Chance(p.clumsiness*unlit) {
		g.playerSound(g.rules.Noise.Bump, "bump")
	}
}

func (g *game) impatient() bool { return g.Now-g.player.progressAt > g.player.style.Patience }

func (g *game) remembersAnyGuard() bool { return slices.ContainsFunc(g.guards, g.remembers) }

// hasBackTurned reports whether the player last saw the guard facing away. A guard that was
// only heard does not count.
func (g *game) hasBackTurned(n *guard) bool {
	return n.note.facing != grid.Directions && !n.note.facing.Offset().Faces(g.Board.Offset(n.note.at, g.player.At), 0)
}

func (g *game) swingCrowbar() {
	p := &g.player
	for _, n := range g.guards {
		if !g.wantsToStun(n) || !g.seesNow(n) || n.stunned || !p.swing.Ready(g.Now) ||
			!g.InSight(p.At, n.At, g.rules.Detection.Contact) || !g.hasBackTurned(n) {
			continue
		}
		p.swing.Start(g.Now, p.rules.Swing)
		if g.RNG.Chance(p.crowbar) {
			g.stun(n)
		}
		n.note.target = false
		if n.stunned {
			n.note = note{}
		}
		g.Show(sim.Cue{Kind: arenas.Blow, By: arenas.ThePlayer, From: p.At, To: n.At, Missed: !n.stunned})
		g.playerSound(g.rules.Noise.Crowbar, "crowbar")
	}
}

// playerSound is a noise that the player makes, or a glimmer of its torch.
func (g *game) playerSound(reach float64, what string) {
	g.ShowSound(arenas.Noise, arenas.ThePlayer, g.player.At, reach, what)
	g.sound(g.player.At, reach, trueClue)
}
