package fps

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

type weaponKind int

const (
	knife weaponKind = iota
	firstGun
	weaponKinds = 5
)

func (a *armoury) of(kind weaponKind) *weapon {
	return [weaponKinds]*weapon{&a.Knife, &a.Pistol, &a.Shotgun, &a.SMG, &a.Rifle}[kind]
}

// draw makes a weighted random choice among the kinds from first on. If all their odds are 0,
// it gives the knife.
func (a *armoury) draw(rng *random.Stream, first weaponKind) weaponKind {
	total := 0.0
	for kind := first; kind < weaponKinds; kind++ {
		total += a.of(kind).Odds
	}
	roll := float64(rng.Float() * total)
	for kind := first; kind < weaponKinds; kind++ {
		roll -= a.of(kind).Odds
		if roll < 0 {
			return kind
		}
	}
	return knife
}

func (w *weapon) melee() bool { return w.Rounds == 0 }

// loot is a weapon on the ground.
type loot struct {
	at   grid.Cell
	kind weaponKind
	load float64 // the share of its rounds that are left
}

// supplies caches the nearest things worth fetching, until the soldier or the loot moves.
type supplies struct {
	known        bool
	loot         int // a position in game.loot, or -1
	lootDistance float64
	ammo         grid.Cell
	ammoDistance float64
}

func (s *soldier) arm(kind weaponKind, load float64) {
	s.gun, s.weapon = kind, s.rules.Weapons.of(kind)
	s.rounds = min(s.weapon.Rounds, max(1, int(load*float64(s.weapon.Rounds))))
	s.supplies.known = false
}

// load returns the share of the gun's rounds that are left.
func (s *soldier) load() float64 {
	if s.rounds == 0 {
		return 0
	}
	return float64(s.rounds) / float64(s.weapon.Rounds)
}

func (s *soldier) hasGun() bool { return !s.rules.Weapons.of(s.gun).melee() }

func (s *soldier) spendRound() {
	if s.weapon.melee() {
		return
	}
	s.rounds--
	if s.rounds == 0 {
		s.weapon, s.supplies.known = &s.rules.Weapons.Knife, false
		s.Did(eventOutOfAmmo)
	}
}

// findSupplies looks for loot by sight. Soldiers know where their own side's containers are.
func (g *game) findSupplies(s *soldier) {
	found := supplies{known: true, loot: -1, lootDistance: far, ammo: grid.Nowhere, ammoDistance: far}
	reach := s.rules.Tactics.LootReach
	for i, item := range g.loot {
		if !g.Within(s.At, item.at, reach) || s.rules.Weapons.of(item.kind).Rank <= s.weapon.Rank {
			continue
		}
		if distance := g.Board.Distance(s.At, item.at); distance < found.lootDistance && g.Board.Sees(item.at, s.At) {
			found.loot, found.lootDistance = i, distance
		}
	}
	if s.hasGun() {
		for _, container := range g.layout.missions[g.mission].ammo {
			if distance := g.Board.Distance(s.At, container); distance < found.ammoDistance {
				found.ammo, found.ammoDistance = container, distance
			}
		}
	}
	s.supplies = found
}

func (g *game) takeLoot(s *soldier, index int) {
	item := g.loot[index]
	g.loot = slices.Delete(g.loot, index, index+1)
	g.dropGun(s)
	s.arm(item.kind, item.load)
	s.Did(eventPickUp)
	g.Remark(s.Actor, s.At, "picks up a gun")
}

// dropGun leaves a gun that still has rounds, and has everyone look at the loot again.
func (g *game) dropGun(s *soldier) {
	if s.rounds > 0 {
		g.loot = append(g.loot, loot{at: s.At, kind: s.gun, load: s.load()})
	}
	for _, ally := range g.active {
		ally.supplies.known = false
	}
}
