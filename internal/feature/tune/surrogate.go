package tune

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// An effect is what a class does to an episode when all of it has one genome.
type effect [2]float64

const (
	threat = iota // the fall in the log odds that the player wins
	length        // the rise in an episode's length, in units of [tuner.lengthUnit]
)

func (e effect) plus(other effect, times float64) effect {
	return effect{e[threat] + float64(other[threat]*times), e[length] + float64(other[length]*times)}
}

const (
	// weightVariance is the prior variance of what one feature does, summed over the classes.
	weightVariance = 4.0
	// An emotion tends to do the same in every class. These shares of that variance are common to all, and each class's own.
	commonShare, ownShare = 0.7, 0.4
)

// A surrogate predicts effects from features, by Bayesian linear regression. One member
// plays too few episodes to be rated alone, but similar members together play many.
//
// It learns only from how the episodes of one batch differ from each other. That
// leaves each batch's total as independent evidence for the [model].
type surrogate struct {
	classes   int
	precision [][]float64  // of the weights; only the lower triangle
	moments   [2][]float64 // by effect: the precision times the weights

	factor  linear.Cholesky
	weights [2][]float64 // by effect; each holds the weights of one class after another
}

// A sample is one episode: its team's mean features, class after class, and how it went.
type sample struct {
	features []float64
	result   effect
}

// newSurrogate starts from the prior, with its variance scaled.
func newSurrogate(classes, features int, scale float64) *surrogate {
	size := classes * features
	s := &surrogate{classes: classes, precision: linear.Square(size), moments: [2][]float64{make([]float64, size), make([]float64, size)}}
	common, own := s.priorVariances()
	for i := range size {
		// The inverse of own·I + common·J, by the Sherman–Morrison formula.
		for j := i % features; j <= i; j += features {
			s.precision[i][j] = -common / (own + float64(float64(classes)*common)) / own / scale
		}
		s.precision[i][i] += 1 / own / scale
	}
	s.fit()
	return s
}

func (s *surrogate) priorVariances() (common, own float64) {
	classes := float64(s.classes)
	return commonShare * weightVariance / stats.Squared(classes), ownShare * weightVariance / classes
}

// learn adds a batch to the normal equations, centred on its means. Each result is divided by the noise, which is
// the variance of a win. For wins that makes it the first Newton step of a logistic regression. A weight below 1 makes it count for less.
func (s *surrogate) learn(batch []sample, noise, weight float64) {
	size, count := len(s.precision), float64(len(batch))
	meanFeatures, meanResult := make([]float64, size), effect{}
	for _, episode := range batch {
		linear.AddScaled(meanFeatures, episode.features, 1/count)
		meanResult = meanResult.plus(episode.result, 1/count)
	}
	for _, episode := range batch {
		x, y := slices.Clone(episode.features), episode.result.plus(meanResult, -1)
		linear.AddScaled(x, meanFeatures, -1)
		for i, row := range s.precision {
			linear.AddScaled(row[:i+1], x, float64(float64(weight*noise)*x[i]))
		}
		linear.AddScaled(s.moments[threat], x, float64(weight*y[threat]))
		linear.AddScaled(s.moments[length], x, float64(float64(weight*noise)*y[length]))
	}
	s.fit()
}

func (s *surrogate) fit() {
	s.factor = linear.Factor(s.precision)
	for kind, moments := range s.moments {
		s.weights[kind] = s.factor.Solve(moments)
	}
}

// startFrom makes some weights for threat the mean of the prior.
func (s *surrogate) startFrom(weights []float64) {
	for i, row := range s.precision {
		s.moments[threat][i] += linear.Dot(row[:i+1], weights)
		linear.AddScaled(s.moments[threat][:i], row, weights[i])
	}
	s.fit()
}

// priorTimes multiplies features by the prior covariance of the weights.
func (s *surrogate) priorTimes(features []float64) []float64 {
	product, perClass := make([]float64, len(features)), len(features)/s.classes
	common, own := s.priorVariances()
	linear.AddScaled(product, features, own)
	for i := range product {
		for j := i % perClass; j < len(features); j += perClass {
			product[i] += float64(common * features[j])
		}
	}
	return product
}

// direction is how a cast's features change as its members are exchanged for one more unit of
// predicted effect. It is the regression of the members' features on their predictions.
func (s *surrogate) direction(kind int, archives []*archive) []float64 {
	direction, total := make([]float64, len(s.factor)), 1e-9
	for class, a := range archives {
		start := class * len(a.origin)
		for _, m := range a.members {
			predicted := linear.Dot(m.features, s.weights[kind][start:])
			linear.AddScaled(direction[start:][:len(a.origin)], m.features, predicted)
			total += stats.Squared(predicted)
		}
	}
	for i := range direction {
		direction[i] /= total
	}
	return direction
}
