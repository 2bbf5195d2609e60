// Package rpg is the role-playing game.
//
// A hero with a sword clears a dungeon's six encounters of minions, melee
// fighters, mages and healers, and meets some of them in peace first.
// docs/reference/arenas/rpg.md gives the rules; rules.yaml holds every balance number.
//
// It is a fixed-timestep simulation on a grid, with a scripted player. Combat
// runs on cooldowns, mana and wind-ups that a wound interrupts.
package rpg
