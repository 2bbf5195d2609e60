package experiments

import (
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

const (
	generationsFile = "generations.csv"
	individualsFile = "individuals.csv"
	livesFile       = "lives.csv"
)

var (
	generationColumns = []string{
		"replicate", "generation", "class", "fitness_mean", "fitness_best", "player_win_rate", "npc_lifespan", "variety",
		"fitness_sd", "timeout_rate", "episodes", "lives", "unreached_rate", "unreached_genomes", "barred_genomes",
	}
	individualColumns = []string{"replicate", "generation", "class", "id", "parent_a", "parent_b", "origin", "lives", "fitness", "barred"}
)

func (e *Experiment) generationsHeader() []string {
	header := slices.Clone(generationColumns)
	for _, name := range e.emotions.Names() {
		header = append(header, name+"_mean", name+"_sd")
	}
	return header
}

func (e *Experiment) individualsHeader() []string {
	return slices.Concat(individualColumns, e.emotions.Names())
}

func (g *generation) generationRow(class int, variety func(class int) (float64, bool)) []string {
	var fitness stats.Moments
	best := g.scored[class][0].Fitness
	for _, s := range g.scored[class] {
		fitness.Add(s.Fitness)
		best = max(best, s.Fitness)
	}
	own := &g.tally.byClass[class]
	lived := own.lives > 0
	row := append(g.rowStart(class),
		output.NumberCell(fitness.Mean, lived), output.NumberCell(best, lived), output.NumberCell(g.tally.share(arenas.PlayerWon), g.arena.Spec.HasPlayer()),
		output.NumberCell(own.lifespan.Mean()), output.NumberCell(variety(class)),
		output.NumberCell(fitness.SD(), lived), cell(g.tally.share(arenas.TimedOut)), strconv.Itoa(g.tally.episodes), strconv.Itoa(own.lives),
		cell(own.unreachedRate()), strconv.Itoa(g.unreached(class)), strconv.Itoa(g.barred(class)))
	for gene := range g.emotions.Names() {
		moments := geneMoments(g.genomes[class], gene)
		row = append(row, cell(moments.Mean), cell(moments.SD()))
	}
	return row
}

func (g *generation) individualRow(class, position int) []string {
	parents, origin := g.descent(class, position)
	scored := g.scored[class][position]
	row := append(g.rowStart(class),
		strconv.Itoa(g.id(class, position)), parents[0], parents[1], origin, strconv.Itoa(g.lived[class][position]),
		output.NumberCell(scored.Fitness, g.tally.byClass[class].lives > 0), cell(scored.BarredShare))
	for _, gene := range scored.Genome {
		row = append(row, cell(gene))
	}
	return row
}

func (e *Experiment) livesHeader() []string {
	header := []string{"replicate", "generation", "class", "id", "episode_seed", "level", "place", "outcome", "lifespan", "score", "barred"}
	for _, event := range e.arena.Spec.Events {
		header = append(header, "event_"+event.Name)
	}
	for _, action := range e.arena.Spec.Actions {
		header = append(header, "action_"+action.Name)
	}
	return header
}

func (g *generation) lifeRow(m *match, place int, score fitness.Score) []string {
	class, life, barred := g.stage.Roster[place], &m.result.Lives[place], "0"
	if score.Barred {
		barred = "1"
	}
	row := append(g.rowStart(class), strconv.Itoa(g.id(class, m.genomes[place])), strconv.Itoa(int(m.seed)), strconv.Itoa(m.level),
		strconv.Itoa(place), m.result.Outcome.String(), cell(life.Lifespan), cell(score.Points), barred)
	for _, amount := range life.Events {
		row = append(row, cell(amount))
	}
	for _, count := range m.choices[place] {
		row = append(row, strconv.Itoa(count))
	}
	return row
}

func (g *generation) descent(class, position int) (parents [2]string, origin string) {
	switch {
	case g.number == 0 && (g.start != nil || g.villagers != nil):
		return parents, "file"
	case g.finds != nil && g.number == g.generations:
		return [2]string{strconv.Itoa(g.finds[class][position].id)}, "elite"
	case g.births == nil:
		return parents, "random"
	}
	child := g.births[class][position]
	parents[0], origin = strconv.Itoa(g.parentID(class, child.Parents[0])), "copy"
	if child.Parents[1] >= 0 {
		parents[1], origin = strconv.Itoa(g.parentID(class, child.Parents[1])), "crossover"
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
	return []string{strconv.Itoa(g.replicate), strconv.Itoa(g.number), output.TextCell(g.classes[class].Name)}
}

func cell(value float64) string { return output.NumberCell(value, true) }
