package evolve

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/genome"
)

// A fitnessModel pools the lives of one class. A genome's estimate is the regression's, plus a part of what its
// own lives differ by (empirical Bayes shrinkage). Genomes that play in two generations show how much of that is real.
type fitnessModel struct {
	regression
	level float64              // makes the regression's mean that of the last generation
	own   map[string]residuals // of the last generation's genomes, over all their lives
	// These are running means: of a genome's residual times its earlier one, and of the variance of one life.
	repeated, noise runningMean
}

// residuals add up how far some lives' scores were above the regression.
type residuals struct{ sum, lives float64 }

type runningMean struct{ sum, weight float64 }

func (m runningMean) value() float64 { return m.sum / max(m.weight, 1e-300) }

func (m *runningMean) add(value, weight float64) {
	m.sum += float64(value * weight)
	m.weight += weight
}

func (m *runningMean) fade(memory float64) {
	m.sum *= memory
	m.weight *= memory
}

// newFitnessModel has ridges in lives: a gene's slope is taken to be about a seventh of the spread of one life's score.
func newFitnessModel() *fitnessModel {
	return &fitnessModel{regression: regression{linearRidge: 50, quadraticRidge: 150, memory: 0.98}}
}

func keyOf(genes genome.Genome) string { return fmt.Sprint(genes) }

func (m *fitnessModel) learn(population []genome.Genome, scored []genome.Scored, lived []int) {
	fitness, lives := make([]float64, len(scored)), make([]float64, len(scored))
	for i, s := range scored {
		fitness[i], lives[i] = s.Fitness, float64(lived[i])
	}
	m.regression.learn(population, fitness, lives)
	left := make([]float64, len(scored))
	for i, genes := range population {
		left[i] = fitness[i] - m.predict(genes)
	}
	m.level = weightedMean(left, lives)
	m.repeated.fade(m.memory)
	m.noise.fade(m.memory)
	own := map[string]residuals{}
	for i, genes := range population {
		key, residual := keyOf(genes), left[i]-m.level
		known, isCopy := own[key]
		if !isCopy {
			known = m.own[key]
		}
		if known.lives > 0 && lives[i] > 0 {
			m.repeated.add(residual*known.sum/known.lives, lives[i])
		}
		m.noise.add(lives[i]*max(0, float64(residual*residual)-max(0, m.repeated.value())), min(lives[i], 1))
		own[key] = residuals{known.sum + float64(residual*lives[i]), known.lives + lives[i]}
	}
	m.own = own
}

// estimate gives the expected score of any genome, even one that has never played.
func (m *fitnessModel) estimate(genes genome.Genome) float64 {
	// A genome's own lives count for something even before the model knows how much, or it could never correct its shape.
	const mostPriorLives = 200
	priorLives := float64(mostPriorLives)
	if lasting := m.repeated.value(); lasting > 0 {
		priorLives = min(priorLives, m.noise.value()/lasting)
	}
	own := m.own[keyOf(genes)]
	return m.level + m.predict(genes) + own.sum/max(own.lives+priorLives, 1e-300)
}
