// Package fps is the first-person shooter, seen from above.
//
// The player walks from a sheltered start to three goals in turn, and at each
// must beat a wave of soldiers with random weapons. docs/reference/arenas/fps.md gives the
// rules; rules.yaml holds every balance number.
//
// It is a fixed-timestep simulation on a grid. The player is a script, and a shot
// is a roll against a hit chance, with no projectile.
package fps
