package evolve

import (
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A difficultyModel predicts the log odds that the player beats any populations. Team-mates are drawn at random, so a
// regression on the episodes in which a genome lived gives its effect. Recent win rates then fix the level.
type difficultyModel struct {
	effects []*regression // by class, of one life
	lives   []runningMean // by class, in an episode
	recent  []observation
	// surprise is how far recent generations came out above their forecasts. Swaps favour the children whose
	// predictions err in their favour (the optimiser's curse), so without this the win rate would settle off its goal.
	surprise runningMean
}

// An observation is one generation's win rate.
type observation struct {
	features           [][]float64 // by class, the means
	winRate, precision float64     // the latter is of its log odds
}

func newDifficultyModel(e *config.Experiment) *difficultyModel {
	m := &difficultyModel{lives: make([]runningMean, len(e.Classes))}
	for _, slots := range e.Slots() {
		// These priors let all the NPCs together move the log odds by about 1 with each gene.
		ridge := float64(len(slots) * len(e.Stage.Roster))
		m.effects = append(m.effects, &regression{linearRidge: ridge, quadraticRidge: 3 * ridge, memory: 0.95})
	}
	return m
}

func (m *difficultyModel) learn(g *generation) {
	const mostRemembered, surpriseMemory = 12, 0.85
	episodes := float64(g.episodes)
	winRate := (float64(g.winRate*episodes) + 1) / (episodes + 2)
	variance := float64(winRate * (1 - winRate))
	seen := observation{winRate: winRate, precision: episodes * variance}
	for _, population := range g.genomes {
		seen.features = append(seen.features, meanFeatures(population, nil))
	}
	if len(m.recent) > 0 {
		m.surprise.fade(surpriseMemory)
		m.surprise.add(stats.LogOdds(winRate)-m.logOddsOf(seen), 1)
	}
	for class, population := range g.genomes {
		// This is one step of iteratively reweighted least squares, from the generation's own win rate.
		figures, weights, lives := make([]float64, len(population)), make([]float64, len(population)), 0
		for i, lived := range g.lived[class] {
			figures[i], weights[i] = g.won[class][i]/variance, float64(lived)*variance
			lives += lived
		}
		m.effects[class].learn(population, figures, weights)
		m.lives[class].add(float64(lives)/max(1, episodes), 1)
	}
	m.recent = append(m.recent[max(0, len(m.recent)+1-mostRemembered):], seen)
}

// effect is what a class would add to the log odds if all its members had one genome.
func (m *difficultyModel) effect(class int, genes genome.Genome) float64 {
	return float64(m.lives[class].value() * m.effects[class].predict(genes))
}

// forecast gives the log odds to expect of the next generation, before the predicted effects of its swaps.
func (m *difficultyModel) forecast() float64 {
	const priorGenerations = 1 // with no surprise
	return m.logOddsOf(m.recent[len(m.recent)-1]) + m.surprise.sum/(m.surprise.weight+priorGenerations)
}

// logOddsOf estimates those of a generation. It carries each recent one's forward by the predicted
// difference, and trusts it less the older it is and the further it is carried.
func (m *difficultyModel) logOddsOf(generation observation) float64 {
	const driftEachGeneration, errorOfPrediction = 0.003, 0.5 // a variance, and a share
	predict := func(o observation) (sum float64) {
		for class, features := range o.features {
			sum += float64(m.lives[class].value() * linear.Dot(m.effects[class].weights, features))
		}
		return sum
	}
	var estimate runningMean
	for i, o := range m.recent {
		age, shift := float64(len(m.recent)-1-i), predict(generation)-predict(o)
		doubt := float64(errorOfPrediction * shift)
		estimate.add(stats.LogOdds(o.winRate)+shift, 1/(1/o.precision+float64(driftEachGeneration*age*age/2)+float64(doubt*doubt)))
	}
	return estimate.value()
}
