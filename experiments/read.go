package experiments

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Limits on an experiment.
const (
	maxReplicates  = 10_000
	maxPopulation  = 100_000
	maxGenerations = 100_000
	maxLives       = 10_000
	maxEpisodes    = 10_000_000
	maxOpponents   = 20
	maxLevels      = 100
	maxClasses     = 64
	maxCount       = 100
	maxPoints      = 1e9
)

var experimentKeys = []string{
	"format", "arena", "seed", "replicates", "population", "generations", "episodes", "player",
	"evaluate", "map", "rules", "emotions", "pin", "bounds", "moods", "feelings", "draw", "classes", "people", "village", "endings", "scoring", "evolution", "start", "record", "sweep",
}

// A reader fills an experiment from a document.
type reader struct {
	*Experiment
	options    LoadOptions
	userFile   string
	arenaPlace input.Place
	namedBytes int
	document.Reader
}

func (r *reader) read(file *document.Node) error {
	r.seed, r.replicates, r.population, r.generations, r.lives, r.freshEpisodes = 1, 1, 60, 40, 8, 500
	r.player, r.breeding = arenas.Player{Skill: 0.5}, genome.DefaultBreeding()
	readLevels := r.readLevels
	if r.outside != nil {
		readLevels = r.readMapNames
	}
	for _, section := range []func(*document.Node){
		r.readSizes, r.readPlayers, r.readEvolution, r.readScoring, r.readMoods, r.readEmotions, r.readPushes, r.readFeelings, r.readDraw,
		r.readClasses, r.checkEmotions, r.readPeople, r.readStart, readLevels, r.readSweep, r.checkProducts, r.checkMoods, r.prepare, r.gatherSociety,
	} {
		if section(file); r.Err != nil {
			return r.Err
		}
	}
	return nil
}

func (r *reader) seedFrom(into *uint64, node *document.Node) {
	if node != nil {
		value, err := node.Seed()
		*into, _ = value, r.OK(err)
	}
}

func choose[T ~string](r *reader, into *T, node *document.Node, choices ...T) {
	if node == nil {
		return
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	if chosen, err := node.Choice(input.Fold(node.Key), names); r.OK(err) {
		*into = choices[chosen]
	}
}

func (r *reader) readSizes(file *document.Node) {
	r.OK(file.Only(experimentKeys...))
	r.OK(file.CheckFormat(experimentFormat))
	r.seedFrom(&r.seed, file.Get("seed"))
	r.Whole(&r.replicates, file.Get("replicates"), 1, maxReplicates)
	r.Whole(&r.population, file.Get("population"), 2, maxPopulation)
	r.Whole(&r.generations, file.Get("generations"), 0, maxGenerations)
	r.Whole(&r.lives, file.Get("episodes"), 1, maxLives)
	r.OK(file.Get("evaluate").Only("episodes", "players"))
	r.OK(file.Get("record").Only("lives"))
	if lives := file.Get("record").Get("lives"); lives != nil {
		record, err := lives.Flag()
		r.recordLives, _ = record, r.OK(err)
	}
	r.Whole(&r.freshEpisodes, file.Get("evaluate").Get("episodes"), 1, maxEpisodes)
}

func (r *reader) readPlayers(file *document.Node) {
	r.readPlayer(&r.player, file.Get("player"))
	for _, item := range file.Get("evaluate").Get("players").Items() {
		if len(r.opponents) == maxOpponents {
			r.OK(item.Place.Errorf("more players than the limit of %d", maxOpponents))
			return
		}
		// Nothing comes from the key player, which a sweep may change.
		opponent := arenas.Player{Skill: 0.5}
		r.readPlayer(&opponent, item)
		r.opponents = append(r.opponents, opponent)
	}
}

func (r *reader) readPlayer(into *arenas.Player, player *document.Node) {
	if player != nil && !r.arena.Spec.HasPlayer() {
		r.OK(player.KeyPlace.Errorf("the arena %s has no player", r.arena.Spec.Name))
	}
	r.OK(player.Only("skill", "style"))
	r.Number(&into.Skill, player.Get("skill"), 0, 1)
	if style := player.Get("style"); style != nil {
		chosen, err := style.Choice("style", arenas.Names(r.arena.Spec.Styles))
		into.Style, _ = chosen, r.OK(err)
	}
}

func (r *reader) prepare(file *document.Node) {
	if r.outside.passesRules() {
		r.outside.rules = r.passRules(nil, file.Get("rules"))
	} else {
		r.rules = r.readRules(file.Get("rules"), "")
	}
	if r.Err != nil {
		return
	}
	stage, err := r.arena.Prepare(r.setup())
	if err != nil {
		r.OK(r.blame(file).Claim(err))
		return
	}
	r.stage, r.warnings = stage, append(r.warnings, stage.Warnings...)
	for i, seats := range r.seats() {
		if len(seats) == 0 {
			r.OK(input.Place{File: r.userFile}.Errorf("the rules leave no place for the class %[1]s; to play without it, set classes.%[1]s.count to 0", r.classes[i].Name))
		}
	}
}

// blame guesses the place of an arena's complaint that names none: the last
// word on the classes or the rules.
func (r *reader) blame(file *document.Node) input.Place {
	culprit := file.Get("arena")
	for _, node := range []*document.Node{file.Get("map"), file.Get("rules"), file.Get("classes"), file.Get("village")} {
		if node != nil && r.layerOf(node) >= max(fileLayer, r.layerOf(culprit)) {
			culprit = node
		}
	}
	return culprit.KeyPlace
}
