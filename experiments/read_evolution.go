package experiments

import (
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// A search is how an experiment looks for genomes.
type search string

const (
	geneticSearch search = "genetic"
	randomSearch  search = "random"
)

// A replacement is how much of a population its children replace.
type replacement string

const (
	generational replacement = "generational"
	steadyState  replacement = "steady-state"
)

const (
	maxTournament        = 1000
	defaultSurvivorShare = 0.8
)

var evolutionKeys = []string{
	"search", "selection", "parent_share", "tournament_size", "crossover", "crossover_rate", "mutation", "mutation_rate", "mutation_sd",
	"elites", "replacement", "survivor_share", "sharing", "islands", "migration_interval", "migrants",
}

func (r *reader) readEvolution(file *document.Node) {
	keys, b := file.Get("evolution"), &r.breeding
	r.search, r.replacement, r.survivorShare = geneticSearch, generational, defaultSurvivorShare
	r.OK(keys.Only(evolutionKeys...))
	choose(r, &r.search, keys.Get("search"), geneticSearch, randomSearch)
	choose(r, &b.Selection, keys.Get("selection"), genome.Truncation, genome.Tournament, genome.Rank, genome.Roulette, genome.Random)
	r.Number(&b.ParentShare, keys.Get("parent_share"), 0.001, 1)
	r.Whole(&b.TournamentSize, keys.Get("tournament_size"), 1, maxTournament)
	choose(r, &b.Crossover, keys.Get("crossover"), genome.SinglePoint, genome.TwoPoint, genome.Uniform, genome.Blend)
	r.Number(&b.CrossoverRate, keys.Get("crossover_rate"), 0, 1)
	choose(r, &b.Mutation, keys.Get("mutation"), genome.Reset, genome.Gaussian)
	r.Number(&b.MutationRate, keys.Get("mutation_rate"), 0, 1)
	r.Number(&b.MutationSD, keys.Get("mutation_sd"), 0, 1)
	r.Whole(&b.Elites, keys.Get("elites"), 0, r.population-1)
	choose(r, &r.replacement, keys.Get("replacement"), generational, steadyState)
	if r.Number(&r.survivorShare, keys.Get("survivor_share"), 0, 1); r.replacement == steadyState {
		b.SurvivorShare = r.survivorShare
	}
	r.Number(&b.SharingRadius, keys.Get("sharing"), 0, 1)
	r.Whole(&b.Islands, keys.Get("islands"), 1, r.population/2)
	r.Whole(&b.MigrationInterval, keys.Get("migration_interval"), 1, maxGenerations)
	r.Whole(&b.Migrants, keys.Get("migrants"), 0, maxPopulation)
	if r.OK(placeOf(keys.Get("islands")).Claim(b.Check(r.population))) {
		r.warnOfIdleSettings(keys)
	}
}

// warnOfIdleSettings points out a changed number whose operator is not in use.
func (r *reader) warnOfIdleSettings(keys *document.Node) {
	b, usual := r.breeding, genome.DefaultBreeding()
	for _, setting := range []struct {
		key, needs string
		idle       bool
	}{
		{"parent_share", "selection: truncation", b.ParentShare != usual.ParentShare && b.Selection != genome.Truncation},
		{"tournament_size", "selection: tournament", b.TournamentSize != usual.TournamentSize && b.Selection != genome.Tournament},
		{"mutation_sd", "mutation: gaussian", b.MutationSD != usual.MutationSD && b.Mutation != genome.Gaussian},
		{"survivor_share", "replacement: steady-state", r.survivorShare != defaultSurvivorShare && r.replacement != steadyState},
		{"migration_interval", "more than one island", b.MigrationInterval != usual.MigrationInterval && b.Islands == 1},
		{"migrants", "more than one island", b.Migrants != usual.Migrants && b.Islands == 1},
		{"sharing", "a selection other than random", b.SharingRadius > 0 && b.Selection == genome.Random},
	} {
		if setting.idle {
			r.warn(placeOf(keys.Get(setting.key)), "%s does nothing without %s", setting.key, setting.needs)
		}
	}
	if r.search == randomSearch && b != usual {
		r.warn(placeOf(keys.Get("search")), "random search breeds nothing, so the other settings of evolution do nothing")
	}
	if b.Selection == genome.Random && b.Elites > 0 {
		r.warn(placeOf(keys.Get("elites")), "elites are chosen by score, so with them selection: random is no longer a control")
	}
}

// readStart reads the population that generation 0 is drawn from, if there is one.
func (r *reader) readStart(file *document.Node) {
	start := file.Get("start")
	if start == nil || !r.OK(start.Only("file")) {
		return
	}
	if start.Get("file") == nil {
		r.OK(start.KeyPlace.Errorf("start needs the file of a population"))
		return
	}
	source, err := r.storedFile(start.Get("file"), populationFile)
	if !r.OK(err) {
		return
	}
	parsed, err := document.ParseStored(source.name, source.data, populationFormat)
	if !r.OK(err) {
		return
	}
	if cast, err := r.castIn(parsed.Node, nil); r.OK(err) {
		r.startFile, r.start = source, cast
	}
}
