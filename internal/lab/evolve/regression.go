package evolve

import (
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/linear"
)

// A regression predicts some figure of a genome from its genes. It is ridge regression on a quadratic, with exponential
// forgetting. Each generation is centred on its own mean (a fixed effect), since a genome's figures also depend on its team-mates.
type regression struct {
	linearRidge, quadraticRidge float64
	memory                      float64 // the share of its evidence that it keeps at each generation

	genes   int
	gram    [][]float64 // the weighted sums of products of the features
	moments []float64   // and of each with the figure
	weights []float64
}

// featuresOf leaves out the products of two genes if there are many, which would be too many to learn.
func featuresOf(genes genome.Genome) []float64 {
	const mostForProducts = 8
	var features []float64
	for _, gene := range genes {
		features = append(features, float64(2*gene)-1)
	}
	for i := range genes {
		for j := i; j < len(genes) && (j == i || len(genes) <= mostForProducts); j++ {
			features = append(features, float64(features[i]*features[j]))
		}
	}
	return features
}

// meanFeatures is a weighted mean. With no weights, it is a plain one.
func meanFeatures(population []genome.Genome, weights []float64) []float64 {
	mean, total := make([]float64, len(featuresOf(population[0]))), 0.0
	for i, genes := range population {
		weight := 1.0
		if weights != nil {
			weight = weights[i]
		}
		linear.AddScaled(mean, featuresOf(genes), weight)
		total += weight
	}
	for i := range mean {
		mean[i] /= max(total, 1e-300)
	}
	return mean
}

// learn adds one generation, in which each genome's figure has some weight.
func (r *regression) learn(population []genome.Genome, figures, weights []float64) {
	centre := meanFeatures(population, weights)
	if r.gram == nil {
		r.genes, r.gram, r.moments = len(population[0]), linear.Square(len(centre)), make([]float64, len(centre))
	}
	for i, row := range r.gram {
		linear.AddScaled(row, row, r.memory-1)
		r.moments[i] *= r.memory
	}
	mean := weightedMean(figures, weights)
	for i, genes := range population {
		features := featuresOf(genes)
		linear.AddScaled(features, centre, -1)
		linear.AddScaled(r.moments, features, weights[i]*(figures[i]-mean))
		for j, row := range r.gram {
			linear.AddScaled(row, features, weights[i]*features[j])
		}
	}
	system := linear.Square(len(centre))
	for i := range system {
		copy(system[i], r.gram[i])
		system[i][i] += r.quadraticRidge
		if i < r.genes {
			system[i][i] += r.linearRidge - r.quadraticRidge
		}
	}
	r.weights = linear.Factor(system).Solve(append([]float64(nil), r.moments...))
}

// predict is right only up to a constant.
func (r *regression) predict(genes genome.Genome) float64 {
	return linear.Dot(r.weights, featuresOf(genes))
}

func weightedMean(values, weights []float64) float64 {
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	return linear.Dot(values, weights) / max(total, 1e-300)
}
