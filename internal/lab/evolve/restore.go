package evolve

import (
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A record is what an earlier attempt's tables hold of one generation.
type record struct {
	rows map[*table][][]string
	scores
}

// take returns a generation's record, or nil if the tables lack part of it. If they hold
// it but it does not fit the genomes, it also names the table that is at fault.
func (t tables) take(g *generation) (_ *record, misfit string) {
	summaries, isSummedUp := t.generations.take(g, len(g.experiment.Classes))
	individuals, found := t.individuals.take(g, size(g.experiment))
	if !found {
		return nil, ""
	}
	r := &record{rows: map[*table][][]string{t.generations: summaries, t.individuals: individuals}}
	r.scores, found = g.scoresIn(individuals)
	switch {
	case !found:
		return nil, store.IndividualsFile
	case !isSummedUp:
		return nil, ""
	case !g.isSummedUpBy(r.scored, summaries):
		return nil, store.GenerationsFile
	}
	r.winRate, r.episodes = outcomeIn(summaries[0])
	if t.lives == nil {
		return r, ""
	}
	total := 0
	for _, count := range slices.Concat(r.lived...) {
		total += count
	}
	r.rows[t.lives], found = t.lives.take(g, total)
	switch {
	case !found:
		return nil, ""
	case !g.isEarnedBy(r.scored, r.lived, r.rows[t.lives]):
		return nil, store.LivesFile
	}
	return r, ""
}

// restore takes a generation's scores and rows from an earlier attempt, and
// reports whether it could.
func (f *folder) restore(g *generation) (restored bool, err error) {
	r, _ := f.take(g)
	if r == nil {
		return false, nil
	}
	g.scores, g.bredFrom = r.scores, nil
	for t, rows := range r.rows {
		for _, row := range rows {
			t.Add(row)
		}
	}
	*f.status.ResumedFrom++
	return true, f.flush()
}

// outcomeIn reads a row of generations.csv.
func outcomeIn(row []string) (winRate float64, episodes int) {
	winRate, _ = input.Rate(row[slices.Index(generationColumns, "player_win_rate")]) // there may be no player
	episodes, _ = strconv.Atoi(row[slices.Index(generationColumns, "episodes")])
	return winRate, max(1, episodes)
}

// scoresIn reads rows of individuals.csv, which must hold this generation's very genomes. Under a goal it takes the genomes
// from the rows: to choose them again would need the situations for variety, which not every game repeats.
func (g *generation) scoresIn(rows [][]string) (s scores, ok bool) {
	e := g.experiment
	s = scores{scored: make([][]genome.Scored, len(e.Classes)), lived: make([][]int, len(e.Classes)), won: make([][]float64, len(e.Classes))}
	if g.bredFrom != nil {
		g.genomes = make(config.Populations, len(e.Classes))
	}
	ok = true
	number := func(text string) float64 {
		value, err := strconv.ParseFloat(text, 64)
		ok = ok && (text == "" || err == nil && eval.IsSummable(value))
		return value
	}
	emotions := e.Emotions.Names()
	for i, row := range rows {
		class, written := i/e.Population, row[len(store.IndividualColumns):][:len(emotions)]
		if g.bredFrom != nil {
			var genes genome.Genome
			for _, text := range written {
				genes = append(genes, number(text))
			}
			ok = ok && config.CheckGenes("", genes, emotions) == nil
			g.genomes[class] = append(g.genomes[class], genes)
		}
		genes := g.genomes[class][i%e.Population]
		ok = ok && slices.EqualFunc(genes, written, func(gene float64, text string) bool { return output.Number(gene) == text })
		cell := func(column string) float64 { return number(row[slices.Index(store.IndividualColumns, column)]) }
		s.scored[class] = append(s.scored[class], genome.Scored{Genome: genes, Fitness: cell("fitness"), BarredShare: cell("barred")})
		s.lived[class] = append(s.lived[class], int(cell("lives")))
		if hasWinRateGoal(e) {
			s.won[class] = append(s.won[class], number(row[len(row)-1]))
		}
	}
	return s, ok
}

// The three tables may come from different attempts, and the last generation of
// a random search changes when it is extended, so each is checked against the genomes.

func (g *generation) isSummedUpBy(scored [][]genome.Scored, rows [][]string) bool {
	mean, best := slices.Index(generationColumns, "fitness_mean"), slices.Index(generationColumns, "fitness_best")
	for class, row := range rows {
		if fitness, highest := sumUp(scored[class]); row[mean] != "" && (row[mean] != output.Number(fitness.Mean) || row[best] != output.Number(highest)) {
			return false
		}
		for gene := range g.experiment.Emotions.Names() {
			if row[len(generationColumns)+2*gene] != output.Number(measure.GeneMoments(g.genomes[class], gene).Mean) {
				return false
			}
		}
	}
	return true
}

func (g *generation) isEarnedBy(scored [][]genome.Scored, lives [][]int, rows [][]string) bool {
	header, points := livesHeader(g.experiment), map[string]float64{}
	id, score := slices.Index(header, "id"), slices.Index(header, "score")
	for _, row := range rows {
		earned, _ := strconv.ParseFloat(row[score], 64)
		points[row[id]] += earned
	}
	for class := range scored {
		for position, s := range scored[class] {
			if count := lives[class][position]; count > 0 && points[strconv.Itoa(g.id(class, position))]/float64(count) != s.Fitness {
				return false
			}
		}
	}
	return true
}
