// Package roguelike is the dungeon crawl with permanent death.
//
// A wizard with one life crosses a generated dungeon, and must beat every
// monster to open the treasure. docs/reference/arenas/roguelike.md gives the rules; rules.yaml
// holds every balance number.
//
// It is a fixed-timestep simulation on a grid, with a scripted player. Levels are
// procedurally generated from rooms and corridors.
package roguelike
