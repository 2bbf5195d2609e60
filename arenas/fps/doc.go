// Package fps is the first-person shooter, seen from above.
//
// The player walks from a sheltered start to three goals in turn, and at each
// must beat a wave of soldiers with random weapons. docs/fps.md gives the
// rules; rules.yaml holds every balance number.
package fps
