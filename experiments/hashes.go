package experiments

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// hashInputs hashes plain lists of values, never our structs, so that a
// committed baseline outlives changes to the code. A setting added later must
// enter its list only when it differs from its default.
func (e *Experiment) hashInputs(kind string) map[string]string {
	var emotions, scoring, classes, levels []any
	for _, name := range e.emotions.Names() {
		pin, isPinned := e.emotions.Pinned(name)
		emotions = append(emotions, name, isPinned, pin)
	}
	for _, term := range e.table.Events {
		scoring = append(scoring, term.Event, term.Points)
	}
	for _, band := range e.table.Bands {
		scoring = append(scoring, band.Limit, band.Inclusive, band.Points)
	}
	var players []any
	for _, player := range append([]arenas.Player{e.player}, e.opponents...) {
		players = append(players, player.Skill, player.Style)
	}
	inputs := map[string]string{}
	for _, c := range e.classes {
		classes = append(classes, c.Name, c.Like, c.Count, c.Rules)
		if bounds := e.boundsText(c.genes, genome.Set{}); bounds != "" {
			emotions = append(emotions, c.Name, bounds)
		}
		if c.decides() {
			inputs[c.key()+"."+c.Name] = hash(sameOnEverySystem(c.mindFile.data))
		}
	}
	for _, level := range e.levels {
		levels = append(levels, level.Seed, sameOnEverySystem(level.Data))
	}
	inputs["emotions"], inputs["rules"], inputs["classes"], inputs["map"] = hash(emotions), hash(e.allRules()), hash(classes), hash(levels)
	inputs["player"], inputs["scoring"] = hash(players), hash(scoring, e.table.PerSecond, e.table.Bar)
	e.moods.addHash(inputs)
	e.hashFeelings(inputs)
	e.hashPeople(inputs)
	if e.outside != nil {
		e.outside.addHashes(inputs)
	}
	if e.delegate != nil {
		inputs["scoring"] = delegated
	}
	if b := e.breeding; kind == kindRun {
		inputs["evolution"] = hash(e.population, e.generations, e.lives,
			b.Selection, b.ParentShare, b.TournamentSize, b.Crossover, b.CrossoverRate, b.Mutation, b.MutationRate, b.Elites,
			b.MutationSD, b.SurvivorShare, b.SharingRadius, b.Islands, b.MigrationInterval, b.Migrants, e.search, e.start)
	}
	return inputs
}

func hash(values ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%v", values)) // fmt prints maps in key order
	return fmt.Sprintf("%x", sum[:8])
}

// sameOnEverySystem keeps a checkout's line endings, and the line that names a
// file's schema, out of a hash.
func sameOnEverySystem(data []byte) string {
	if text, err := input.Text("", document.BlankModeline(data)); err == nil {
		return strings.TrimLeft(text, "\n")
	}
	return string(data)
}
