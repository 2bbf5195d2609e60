package config

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/lab/outside"
)

// A Key describes a key that holds one value. The reader, the saved file, the hashes
// and the JSON Schema all follow from its row in [Experiment.keyTable].
//
// To add a key, add a field to [Experiment] and a row. Leave out hashAt, even if you
// copy a row that has it: it is only for the keys of the first release.
type Key struct {
	section  string // the key above it, or "" at the top level
	Name     string
	About    string
	comment  string // stands beside it in a saved experiment, if About would not do; "-" for none
	value    any    // points to its field
	Default  any    // its type is the key's: int, float64, bool, uint64, or a string among Choices
	Min, Max float64
	Choices  []arenas.Entry
	most     int // if set, a tighter maximum that follows from an earlier section

	// needs, if set, names the setting without which the key does nothing, and inUse says whether that holds.
	needs string
	inUse bool

	// hashAt fixes a key's position in the hash of evolution, on which stored baselines depend.
	hashAt    int
	effective any // if set, it points to what is hashed in place of value
}

// The other values of hashAt.
const (
	// addedLater keys enter the hashes, and the check before a resume, only when they
	// differ from their default. So runs and baselines from before them stay valid.
	addedLater = 0
	// notHashed keys are left out, or are hashed with the rest of their section.
	notHashed = -1
)

// The values that code looks for.
const (
	RandomSearch  = "random"
	PooledRanking = "pooled"
	steadyState   = "steady-state"
	drawTraits    = "traits"
	defaultFade   = 5.0
)

// keyTable lists the keys in the order of a saved experiment, each bound to its field.
func (e *Experiment) keyTable() []Key {
	b, usual := &e.Breeding, genome.DefaultBreeding()
	game := cmp.Or(e.Outside, &OutsideGame{Setup: outside.Setup{Command: &outside.Command{}}})
	return []Key{
		{Name: "seed", value: &e.Seed, Default: uint64(1), hashAt: notHashed,
			About: "Decides every random draw: the same seed gives the same results", comment: "the same seed gives the same results"},
		{Name: "replicates", value: &e.Replicates, Default: 1, Min: 1, Max: 10_000, hashAt: notHashed,
			About: "Independent repeats"},
		{Name: "population", value: &e.Population, Default: 60, Min: 2, Max: MaxPopulation, hashAt: 1,
			About: "Genomes in each class"},
		{Name: "generations", value: &e.Generations, Default: 40, Max: maxGenerations, hashAt: 2,
			About: "Generations after the first, which is generation 0", comment: "after the first, which is generation 0"},
		{Name: "episodes", value: &e.Lives, Default: 8, Min: 1, Max: 10_000, hashAt: 3,
			About: "Lives for each genome in a generation, at least"},
		{Name: "draw", value: &e.draw, Default: "uniform", hashAt: notHashed,
			About: "How random genomes are made", comment: "of random genomes: uniform, or traits", Choices: []arenas.Entry{
				{Name: "uniform", About: "each gene evenly within its bounds"},
				{Name: drawTraits, About: "as a few of the traits that the feelings list"},
			}},
		{section: "evaluate", Name: "episodes", value: &e.FreshEpisodes, Default: 500, Min: 1, Max: MaxEpisodes, hashAt: notHashed,
			About: "Fresh episodes on which the first and last generations are measured", comment: "fresh episodes for the final figures"},
		{section: "record", Name: "lives", value: &e.RecordLives, Default: false, hashAt: notHashed,
			About: "Write lives.csv, with a row for each life"},
		{section: "arena", Name: "connect", value: &game.Connect, Default: outside.Stdio, hashAt: notHashed,
			About: "How the game that is started talks to the lab", Choices: []arenas.Entry{
				{Name: outside.Stdio, About: "Over its stdin and stdout"},
				{Name: outside.TCP, About: "Over TCP on loopback, at GENIE_ADDRESS with GENIE_TOKEN. Its stdout is then only a log."},
			}},
		{section: "arena", Name: "listen", value: &game.Listen, Default: 0, Max: 65535, hashAt: notHashed,
			About: "If not 0, the port on which a running game joins; nothing is then started"},
		{section: "arena", Name: "retries", value: &game.Retries, Default: 2, Max: 10, hashAt: notHashed,
			About: "How often an episode is tried again after the game crashes or hangs", comment: "after a crash or a hang, for each episode"},
		{section: "arena", Name: "deterministic", value: &game.deterministic, Default: true, hashAt: notHashed,
			About: "Whether a seed always plays the same episode. If not, statistics are unpaired.", comment: "false if one seed can play out differently"},
		{section: "moods", Name: "enabled", value: &e.moods.enabled, Default: false, hashAt: notHashed,
			About: "Whether emotions move", comment: "-"},
		{section: "moods", Name: "fade", value: &e.moods.fade, Default: defaultFade, Min: 0.01, Max: 1e6, hashAt: notHashed,
			About: "Game seconds in which an emotion comes halfway back to rest", comment: "seconds in which an emotion comes halfway back"},

		{section: "evolution", Name: "search", value: &e.Search, Default: "genetic", hashAt: 18,
			About: "How genomes are looked for", comment: "or random, a baseline that keeps the best of as many random genomes", Choices: []arenas.Entry{
				{Name: "genetic", About: "Breed them"},
				{Name: RandomSearch, About: "A baseline: score as many random genomes, and keep the best"},
			}},
		{section: "evolution", Name: "ranking", value: &e.Ranking, Default: "own",
			About: "What a genome is ranked by", comment: "by a genome's own lives, or pooled with those of similar ones", Choices: []arenas.Entry{
				{Name: "own", About: "The mean score of its own lives"},
				{Name: PooledRanking, About: "That mean, shrunk toward a model of all recent lives"},
			},
			needs: "search: genetic and a selection other than random", inUse: e.Search != RandomSearch && b.Selection != genome.Random},
		{section: "evolution", Name: "selection", value: &b.Selection, Default: usual.Selection, hashAt: 4,
			About: "Who breeds", comment: "truncation, tournament, rank, roulette, or random for no selection", Choices: []arenas.Entry{
				{Name: "truncation", About: "The best share, evenly"},
				{Name: "tournament", About: "The best of a few drawn at random"},
				{Name: "rank", About: "Anyone: the worst has one chance, the next two, and so on"},
				{Name: "roulette", About: "Anyone, in proportion to its lead over the worst score"},
				{Name: "random", About: "Anyone, evenly: the control for any effect of selection"},
			}},
		{section: "evolution", Name: "parent_share", value: &b.ParentShare, Default: usual.ParentShare, Min: 0.001, Max: 1, hashAt: 5,
			About: "The share that breeds under truncation",
			needs: "selection: truncation", inUse: b.Selection == genome.Truncation},
		{section: "evolution", Name: "tournament_size", value: &b.TournamentSize, Default: usual.TournamentSize, Min: 1, Max: 1000, hashAt: 6,
			About: "The contestants in a tournament",
			needs: "selection: tournament", inUse: b.Selection == genome.Tournament},
		{section: "evolution", Name: "crossover", value: &b.Crossover, Default: usual.Crossover, hashAt: 7,
			About: "How two parents' genes are mixed", comment: "single-point, two-point, uniform or blend", Choices: []arenas.Entry{
				{Name: "single-point", About: "Swap the genes after one cut"},
				{Name: "two-point", About: "Swap the genes between two cuts"},
				{Name: "uniform", About: "Swap each gene with an even chance"},
				{Name: "blend", About: "Move each gene a random part of the way to the other parent's"},
			}},
		{section: "evolution", Name: "crossover_rate", value: &b.CrossoverRate, Default: usual.CrossoverRate, Max: 1, hashAt: 8,
			About: "The chance that two parents are crossed", comment: "for each pair of parents"},
		{section: "evolution", Name: "mutation", value: &b.Mutation, Default: usual.Mutation, hashAt: 9,
			About: "How one random gene changes", comment: "of one random gene: reset or gaussian", Choices: []arenas.Entry{
				{Name: "reset", About: "It gets a new value"},
				{Name: "gaussian", About: "It gets noise of the size mutation_sd"},
			}},
		{section: "evolution", Name: "mutation_rate", value: &b.MutationRate, Default: usual.MutationRate, Max: 1, hashAt: 10,
			About: "The chance of a mutation for each child, not each gene", comment: "for each child, not each gene"},
		{section: "evolution", Name: "mutation_sd", value: &b.MutationSD, Default: usual.MutationSD, Max: 1, hashAt: 12,
			About: "The size of a gaussian mutation",
			needs: "mutation: gaussian", inUse: b.Mutation == genome.Gaussian},
		{section: "evolution", Name: "elites", value: &b.Elites, Default: usual.Elites, Max: MaxPopulation - 1, most: e.Population - 1, hashAt: 11,
			About: "The best that pass on unchanged, on each island; fewer than the population", comment: "the best that pass on unchanged"},
		{section: "evolution", Name: "replacement", value: &e.replacement, Default: "generational", hashAt: notHashed,
			About: "How much of a population its children replace", comment: "or steady-state", Choices: []arenas.Entry{
				{Name: "generational", About: "All of it"},
				{Name: steadyState, About: "All but the best survivor_share"},
			}},
		{section: "evolution", Name: "survivor_share", value: &e.survivorShare, Default: 0.8, Max: 1, hashAt: 13, effective: &b.SurvivorShare,
			About: "The share that lives on under steady-state",
			needs: "replacement: steady-state", inUse: e.replacement == steadyState},
		{section: "evolution", Name: "sharing", value: &b.SharingRadius, Default: usual.SharingRadius, Max: 1, hashAt: 14,
			About: "Above 0, genomes this near each other share their fitness, which keeps variety", comment: "above 0, genomes this near share their fitness, which keeps variety",
			needs: "a selection other than random", inUse: b.Selection != genome.Random},
		{section: "evolution", Name: "islands", value: &b.Islands, Default: usual.Islands, Min: 1, Max: MaxPopulation / 2, most: e.Population / 2, hashAt: 15,
			About: "Parts of the population that breed apart; at most half the population", comment: "parts of the population that breed apart"},
		{section: "evolution", Name: "migration_interval", value: &b.MigrationInterval, Default: usual.MigrationInterval, Min: 1, Max: maxGenerations, hashAt: 16,
			About: "Generations between migrations",
			needs: "more than one island", inUse: b.Islands > 1},
		{section: "evolution", Name: "migrants", value: &b.Migrants, Default: usual.Migrants, Max: MaxPopulation, hashAt: 17,
			About: "Genomes that neighbouring islands swap",
			needs: "more than one island", inUse: b.Islands > 1},
	}
}

// Keys lists the keys of a section, or for "" those at the top level.
func (e *Experiment) Keys(section string) []Key {
	return slices.DeleteFunc(e.keyTable(), func(key Key) bool { return key.section != section })
}

func namesOf(keys []Key) (names []string) {
	for _, key := range keys {
		names = append(names, key.Name)
	}
	return names
}

func (k Key) path() string { return strings.TrimPrefix(k.section+"."+k.Name, ".") }

func (k Key) isDefault() bool { return valueAt(k.value) == k.Default }

func (k Key) text() string {
	if value, isNumber := k.value.(*float64); isNumber {
		return number(*value)
	}
	return fmt.Sprint(valueAt(k.value))
}

func valueAt(pointer any) any { return reflect.ValueOf(pointer).Elem().Interface() }

// readKeys reads a section's keys of the table, and refuses any key that is neither there nor among others.
func (r *reader) readKeys(node *document.Node, section string, others ...string) {
	keys := r.Keys(section)
	r.OK(node.Only(append(namesOf(keys), others...)...))
	for _, key := range keys {
		field := reflect.ValueOf(key.value).Elem()
		field.Set(reflect.ValueOf(key.Default))
		given := node.Get(key.Name)
		if given == nil {
			continue
		}
		var err error
		switch into := key.value.(type) {
		case *int:
			*into, err = given.Whole(int(key.Min), cmp.Or(key.most, int(key.Max)))
		case *float64:
			*into, err = given.Number(key.Min, key.Max)
		case *bool:
			*into, err = given.Flag()
		case *uint64:
			*into, err = given.Seed()
		default:
			var chosen int
			chosen, err = given.Choice(key.Name, arenas.Names(key.Choices))
			field.SetString(key.Choices[chosen].Name)
		}
		r.OK(err)
	}
	for _, key := range r.Keys(section) { // only now are the settings known that a key may need
		if key.needs != "" && !key.inUse && !key.isDefault() {
			r.warn(placeOf(node.Get(key.Name)), "%s does nothing without %s", key.Name, key.needs)
		}
	}
}
