// Package dtree reads, checks, runs and explains binary decision trees.
//
// [Parse] compiles a YAML tree once. Each NPC then gets a [Mind] of that tree,
// which holds its emotions and turns senses into an action without allocating:
//
//	if: sees_player
//	then:
//	  if: health < afraid * 0.8
//	  then: take_cover
//	  else: attack
//	else: idle
//
// The tree is compiled for a small register machine, and interval analysis finds
// its dead branches. docs/reference/trees.md gives the whole format.
package dtree
