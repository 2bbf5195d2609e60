package evolve

import (
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

var generationColumns = []string{
	"replicate", "generation", "class", "fitness_mean", "fitness_best", "player_win_rate", "npc_lifespan", "variety",
	"fitness_sd", "timeout_rate", "episodes", "lives", "unreached_rate", "unreached_genomes", "barred_genomes",
}

func generationsHeader(e *config.Experiment) []string {
	header := slices.Clone(generationColumns)
	for _, name := range e.Emotions.Names() {
		header = append(header, name+"_mean", name+"_sd")
	}
	return header
}

func individualsHeader(e *config.Experiment) []string {
	header := slices.Concat(store.IndividualColumns, e.Emotions.Names())
	if hasWinRateGoal(e) {
		header = append(header, "lives.player_won") // no emotion's name has a dot
	}
	return header
}

func sumUp(scored []genome.Scored) (fitness stats.Moments, best float64) {
	best = scored[0].Fitness
	for _, s := range scored {
		fitness.Add(s.Fitness)
		best = max(best, s.Fitness)
	}
	return fitness, best
}

func (g *generation) generationRow(class int, variety *measure.Variety) []string {
	fitness, best := sumUp(g.scored[class])
	own := &g.totals.ByClass[class]
	lived := own.Lives > 0
	row := append(g.rowStart(class),
		output.NumberCell(fitness.Mean, lived), output.NumberCell(best, lived), output.NumberCell(g.totals.Rate(arenas.PlayerWon), g.experiment.Arena.Spec.HasPlayer()),
		output.NumberCell(own.Lifespan.Mean()), output.NumberCell(variety.OfClass(class, g.genomes[class])),
		output.NumberCell(fitness.SD(), lived), output.Number(g.totals.Rate(arenas.TimedOut)), strconv.Itoa(g.totals.Episodes()), strconv.Itoa(own.Lives),
		output.Number(own.UnreachedRate()), strconv.Itoa(g.unreached(class)), strconv.Itoa(g.barred(class)))
	for gene := range g.experiment.Emotions.Names() {
		moments := measure.GeneMoments(g.genomes[class], gene)
		row = append(row, output.Number(moments.Mean), output.Number(moments.SD()))
	}
	return row
}

func (g *generation) individualRow(class, position int) []string {
	parents, origin := g.descent(class, position)
	scored := g.scored[class][position]
	row := append(g.rowStart(class),
		strconv.Itoa(g.id(class, position)), parents[0], parents[1], origin, strconv.Itoa(g.lived[class][position]),
		output.NumberCell(scored.Fitness, g.totals.ByClass[class].Lives > 0), output.Number(scored.BarredShare))
	for _, gene := range scored.Genome {
		row = append(row, output.Number(gene))
	}
	if hasWinRateGoal(g.experiment) {
		row = append(row, output.Number(g.won[class][position]))
	}
	return row
}

func livesHeader(e *config.Experiment) []string {
	return append([]string{"replicate", "generation", "class", "id"}, measure.LifeColumns(e)...)
}

func (g *generation) lifeRow(t *eval.Trial, r *eval.Result, slot int) []string {
	class := g.experiment.Stage.Roster[slot]
	return slices.Concat(g.rowStart(class), []string{strconv.Itoa(g.id(class, t.Members[slot]))}, measure.LifeCells(t, r, slot))
}

func (g *generation) descent(class, position int) (parents [2]string, origin string) {
	switch {
	case g.number == 0 && (g.experiment.Start != nil || g.experiment.Villagers != nil):
		return parents, "file"
	case g.best != nil && g.number == g.experiment.Generations:
		return [2]string{strconv.Itoa(g.best[class][position].id)}, "elite"
	case g.births == nil:
		return parents, "random"
	}
	child := g.births[class][position]
	parentID := func(i int) string { return strconv.Itoa(g.id(class, child.Parents[i]) - size(g.experiment)) }
	parents[0], origin = parentID(0), "copy"
	if child.Parents[1] >= 0 {
		parents[1], origin = parentID(1), "crossover"
	}
	if child.Elite {
		origin = "elite"
	}
	if child.Mutated {
		origin += "+mutation"
	}
	return parents, origin
}

func (g *generation) rowStart(class int) []string {
	return []string{strconv.Itoa(g.replicate), strconv.Itoa(g.number), output.TextCell(g.experiment.Classes[class].Name)}
}
