package main

import (
	"embed"
	"errors"

	"github.com/npc-emotion-lab/genie/arenas"
)

//go:embed experiment.yaml merchant.yaml
var preset embed.FS

// Minds and results refer to actions and events by their positions in the spec.
const (
	accept = iota
	concede
	insist
)

const (
	profit = iota
	walkOut
)

var spec = arenas.Spec{
	Name:    "bazaar",
	About:   "The player haggles with a merchant, and wins by paying less than the fair price.",
	Classes: []arenas.Entry{{Name: "merchant", About: "sells one rug"}},
	Emotions: []arenas.Entry{
		{Name: "greedy", About: "holds out for a higher offer, which takes time and may lose the sale"},
		{Name: "stubborn", About: "will not lower the price, which draws better offers but annoys the player"},
	},
	Senses: []arenas.Entry{
		{Name: "offer", About: "the player's offer, from the rug's cost (0) to the first price asked (1)", Range: &arenas.Range{Max: 1}},
		{Name: "annoyance", About: "how near the player looks to walking out", Range: &arenas.Range{Max: 1}},
	},
	Actions: []arenas.Entry{
		accept:  {Name: "accept", About: "sell at the player's offer"},
		concede: {Name: "concede", About: "come down toward the offer"},
		insist:  {Name: "insist", About: "repeat the price"},
	},
	Events: []arenas.Entry{
		profit:  {Name: "profit", About: "what a sale made above the rug's cost", Unit: "coins"},
		walkOut: {Name: "walk_out", About: "the player left without buying"},
	},
	Rules: []arenas.Rule{
		{Entry: arenas.Entry{Name: "markup", About: "the first price asked, above the cost", Unit: "coins", Range: &arenas.Range{Min: 1, Max: 1000}}, Default: 100},
		{Entry: arenas.Entry{Name: "patience", About: "how long a typical player haggles", Unit: "rounds", Range: &arenas.Range{Min: 1, Max: 100}}, Default: 12},
	},
	Styles:             []arenas.Entry{{Name: "tourist", About: "raises the offer each round, by less with more skill"}},
	DecisionsPerSecond: 1.0 / roundSeconds,
}

func bazaar() arenas.Arena { return arenas.Arena{Spec: spec, Preset: preset, Prepare: prepare} }

// prepare runs once for an experiment. Its errors are shown as the user's.
func prepare(setup arenas.Setup) (arenas.Stage, error) {
	if len(setup.Classes) != 1 || setup.Classes[0].Count > 1 {
		return arenas.Stage{}, errors.New("the bazaar has room for one merchant")
	}
	game := haggle{markup: setup.Rules["markup"], patience: setup.Rules["patience"]}
	// A haggle keeps nothing between episodes, so all workers can share one.
	return arenas.Stage{Roster: []int{0}, NewGame: func() (arenas.Game, error) { return game, nil }}, nil
}
