// Package roguelike is the roguelike.
//
// A wizard with one life crosses a generated dungeon, and must beat every
// monster to open the treasure. docs/roguelike.md gives the rules; rules.yaml
// holds every balance number.
package roguelike
