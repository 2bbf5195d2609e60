package schema

import "github.com/npc-emotion-lab/genie/arenas"

func evolution() *Schema {
	option := func(name, about string) arenas.Entry { return arenas.Entry{Name: name, About: about} }
	return table("How one generation breeds the next", keys{
		"search": choice("How genomes are looked for",
			option("genetic", "Breed them"),
			option("random", "A baseline: score as many random genomes, and keep the best")),
		"selection": choice("Who breeds",
			option("truncation", "The best share, evenly"),
			option("tournament", "The best of a few drawn at random"),
			option("rank", "Anyone: the worst has one chance, the next two, and so on"),
			option("roulette", "Anyone, in proportion to its lead over the worst score"),
			option("random", "Anyone, evenly: the control for any effect of selection")),
		"parent_share":    number("The share that breeds under truncation", 0.001, 1),
		"tournament_size": whole("The contestants in a tournament", 1, 1000),
		"crossover": choice("How two parents' genes are mixed",
			option("single-point", "Swap the genes after one cut"),
			option("two-point", "Swap the genes between two cuts"),
			option("uniform", "Swap each gene with an even chance"),
			option("blend", "Move each gene a random part of the way to the other parent's")),
		"crossover_rate": share("The chance that two parents are crossed"),
		"mutation": choice("How one random gene changes",
			option("reset", "It gets a new value"),
			option("gaussian", "It gets noise of the size mutation_sd")),
		"mutation_rate": share("The chance of a mutation for each child, not each gene"),
		"mutation_sd":   share("The size of a gaussian mutation"),
		"elites":        whole("The best that pass on unchanged, on each island; fewer than the population", 0, maxPopulation-1),
		"replacement": choice("How much of a population its children replace",
			option("generational", "All of it"),
			option("steady-state", "All but the best survivor_share")),
		"survivor_share":     share("The share that lives on under steady-state"),
		"sharing":            share("Above 0, genomes this near each other share their fitness, which keeps variety"),
		"islands":            whole("Parts of the population that breed apart; at most half the population", 1, maxPopulation/2),
		"migration_interval": whole("Generations between migrations", 1, maxGenerations),
		"migrants":           whole("Genomes that neighbouring islands swap", 0, maxPopulation),
	})
}
