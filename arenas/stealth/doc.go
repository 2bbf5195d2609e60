// Package stealth is the museum theft.
//
// The player fetches a key, the treasure, another key and reaches the exit, and
// loses when a guard catches it. docs/reference/arenas/stealth.md gives the rules; rules.yaml
// holds every balance number.
//
// It is a fixed-timestep simulation on a grid. Guards have view cones that shrink
// in the dark, and the scripted player avoids them by breadth-first search.
package stealth
