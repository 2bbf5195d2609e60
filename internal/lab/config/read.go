package config

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Limits on an experiment.
const (
	MaxPopulation  = 100_000
	maxGenerations = 100_000
	MaxEpisodes    = 10_000_000
	MaxOpponents   = 20
	maxLevels      = 100
	MaxClasses     = 64
	MaxClassName   = 60
	MaxCount       = 100
	MaxPoints      = 1e9
)

// DefaultSkill is that of a player whom no layer gives one.
const DefaultSkill = 0.5

// topLevelKeys lists the table's keys, and those that the sections' own readers take.
func topLevelKeys() []string {
	return append(namesOf(new(Experiment).Keys("")), "format", "arena", "player", "evaluate", "map", "rules", "emotions", "pin", "bounds", "moods",
		"feelings", "classes", "people", "village", "endings", "scoring", "evolution", "goal", "start", "record", "sweep")
}

// A reader fills an experiment from a document.
type reader struct {
	*Experiment
	loader     Loader
	userFile   string
	arenaPlace input.Place
	namedBytes int
	document.Reader
}

func (r *reader) read(file *document.Node) error {
	r.Player = arenas.Player{Skill: DefaultSkill}
	readLevels := r.readLevels
	if r.Outside != nil {
		readLevels = r.readMapNames
	}
	for _, section := range []func(*document.Node){
		r.readSizes, r.readPlayers, r.readEvolution, r.readGoal, r.readScoring, r.readMoods, r.readEmotions, r.readPushes, r.readFeelings, r.checkDraw,
		r.readClasses, r.checkEmotions, r.readPeople, r.readStart, readLevels, r.readSweep, r.checkProducts, r.checkMoods, r.prepare, r.buildCommunity,
	} {
		section(file)
		if r.Err != nil {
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

func (r *reader) readSizes(file *document.Node) {
	r.OK(file.CheckFormat(experimentFormat))
	r.refuseKeysOutOfSection(file)
	r.readKeys(file, "", topLevelKeys()...)
	r.readKeys(file.Get("evaluate"), "evaluate", "players")
	r.readKeys(file.Get("record"), "record")
}

// refuseKeysOutOfSection gives the whole name of a key that was written at the top level, where its spelling is right.
func (r *reader) refuseKeysOutOfSection(file *document.Node) {
	for _, key := range r.keyTable() {
		if entry := file.Get(key.Name); entry != nil && input.Index(topLevelKeys(), key.Name) < 0 {
			r.OK(entry.KeyPlace.Errorf("unknown key %q; did you mean %q?", entry.Key, key.section+"."+key.Name))
		}
	}
}

func (r *reader) readPlayers(file *document.Node) {
	r.readPlayer(&r.Player, file.Get("player"), "tree")
	r.readPlayerTree(file.Get("player").Get("tree"))
	for _, item := range file.Get("evaluate").Get("players").Items() {
		if len(r.Opponents) == MaxOpponents {
			r.OK(item.Place.Errorf("more players than the limit of %d", MaxOpponents))
			return
		}
		// Nothing comes from the key player, which a sweep may change.
		opponent := arenas.Player{Skill: DefaultSkill, Scripted: true}
		r.readPlayer(&opponent, item)
		if first := slices.Index(r.Opponents, opponent); first >= 0 {
			r.warn(item.Place, "this player is the same as number %d of the list, so it is played twice; remove one", first+1)
		}
		r.Opponents = append(r.Opponents, opponent)
	}
}

func (r *reader) readPlayer(into *arenas.Player, player *document.Node, otherKeys ...string) {
	if player != nil && !r.Arena.Spec.HasPlayer() {
		r.OK(player.KeyPlace.Errorf("the arena %s has no player", r.Arena.Spec.Name))
	}
	r.OK(player.Only(append([]string{"skill", "style"}, otherKeys...)...))
	r.Number(&into.Skill, player.Get("skill"), 0, 1)
	if style := player.Get("style"); style != nil {
		chosen, err := style.Choice("style", arenas.Names(r.Arena.Spec.Styles))
		into.Style, _ = chosen, r.OK(err)
	}
}

func (r *reader) prepare(file *document.Node) {
	if r.Outside.passesRules() {
		r.Outside.rules = r.passRules(nil, file.Get("rules"))
	} else {
		r.Rules = r.readRules(file.Get("rules"), "")
	}
	if r.Err != nil {
		return
	}
	stage, err := r.Arena.Prepare(r.Setup())
	if err != nil {
		r.OK(r.likelyCause(file).Locate(err))
		return
	}
	r.Stage, r.warnings = stage, append(r.warnings, stage.Warnings...)
	for i, slots := range r.Slots() {
		if len(slots) == 0 {
			r.OK(input.Place{File: r.userFile}.Errorf("the rules leave no place for the class %[1]s; to play without it, set classes.%[1]s.count to 0", r.Classes[i].Name))
		}
	}
}

// likelyCause guesses the place for an arena's error that names none: whichever
// of the map, the rules, the classes and the village was given in the latest layer.
func (r *reader) likelyCause(file *document.Node) input.Place {
	culprit := file.Get("arena")
	for _, node := range []*document.Node{file.Get("map"), file.Get("rules"), file.Get("classes"), file.Get("village")} {
		if node != nil && r.layerOf(node) >= max(fileLayer, r.layerOf(culprit)) {
			culprit = node
		}
	}
	return culprit.KeyPlace
}

func (r *reader) hint() string {
	if r.Outside != nil || input.Index(arenaNames(r.loader.Own), r.Arena.Spec.Name) >= 0 {
		return "the game's spec names them"
	}
	return "genie describe " + r.Arena.Spec.Name + " lists them"
}

func placeOf(node *document.Node) input.Place {
	if node == nil {
		return input.Place{}
	}
	return node.KeyPlace
}
