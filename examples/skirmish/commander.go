package main

// The commander stands in for the player, so that battles can be fought by the thousand.

const (
	engageRadius = 8 // it chases nobody who is further than this from the flag
	detour       = 2 // how far it sends a unit out of its way for a better target
)

func (b *battle) spawnPlayerSquad() {
	for range int(b.rules["player.spearmen"]) {
		b.players = append(b.players, b.spawn("spearman", nil, b.start))
	}
	for range int(b.rules["player.archers"]) {
		b.players = append(b.players, b.spawn("archer", nil, b.start))
	}
}

// command gives the player's orders. Skill is the chance that a unit gets the
// commander's attention, and so focuses on a weak enemy. Left alone, it fights
// whoever is nearest, or now and then stands idle.
func (b *battle) command() {
	const idleness = 0.5
	for _, u := range b.players {
		enemies := b.npcs.where(func(npc *unit) bool {
			return npc.at.distance(b.flag) <= engageRadius || npc.at.distance(u.at) <= u.reach
		})
		isAttended := b.rng.Float64() < b.skill
		switch {
		case !isAttended && b.rng.Float64() < idleness:
			u.order, u.target = "", nil
		case len(enemies) == 0:
			u.order, u.target = march, nil
		default:
			u.order, u.target = attack, enemies.nearest(u.at)
			if near := enemies.within(u.reach+detour, u.at); isAttended && len(near) > 0 {
				u.target = near.weakest()
			}
		}
	}
}
