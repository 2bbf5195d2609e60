// Package town is a village by day and night, with no player. Its people eat,
// sleep, work, drink, pray, talk and quarrel, and their genes are the five OCEAN
// traits. It follows Eccles (2017) and Halstead (2025); docs/reference/arenas/town.md has its rules.
//
// It is a needs-based agent simulation, with a lower level of detail for distant
// villagers. A game second is an hour in the village, so a tick is six minutes.
package town
