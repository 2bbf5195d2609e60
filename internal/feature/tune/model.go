package tune

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// The prior of the model, as standard deviations in log odds unless said otherwise. The values
// were fitted to the FPS, stealth, the roguelike and examples/skirmish.
const (
	levelSpread = 3.0
	// A cast's true effect is about this many times the surrogate's prediction. It was from 0.9 to 2, and to guess
	// too low makes a search overshoot.
	slope, slopeSpread = 1.25, 0.45
	// curvature is for a difference of 1 in predicted effect, and grows with its square.
	curvature = 0.25
	// memberSpread is what features do not explain of one genome, if every NPC had it.
	memberSpread = 0.35
	// mixedShare of the surrogate's prior variance never goes, since mixed teams differ from the clones that taught it.
	// That is for the ways in which casts of one predicted effect differ. The slope has a spread of its own.
	mixedShare = 0.3
)

// A batch is some episodes of one cast against one player.
type batch struct {
	measure.Outcomes
	cast     mixture
	against  condition
	ofClones bool // each team had one genome to a class, so it says little of mixed teams
	// A batch from an earlier tune has no outcomes, but the threat that was found and its variance.
	isEarlier bool
	earlier   normal
}

// A mixture is a cast as the model sees it.
type mixture struct {
	shares   [][]float64 // by class, of each member; later members have none
	features []float64   // the means, class after class
}

// A normal is an estimate, as a normal distribution.
type normal struct{ mean, variance float64 }

func (e normal) bounds(z float64) [2]float64 {
	margin := float64(z * math.Sqrt(e.variance))
	return [2]float64{e.mean - margin, e.mean + margin}
}

// A model predicts one kind of effect for any cast against one player. It is Gaussian process
// regression over the batches, with the Laplace approximation for wins. Its prior mean is
// the surrogate's prediction, and two casts covary as far as their features and members are
// the same. So every batch counts, and counts for less the more its cast differs.
type model struct {
	surrogate *surrogate
	kind      int
	direction []float64 // see [surrogate.direction]
	points    []point
	centre    float64 // the predicted effect about which it is linear
	// shiftVariance is that of a change in the game since the earlier batches.
	shiftVariance float64

	factor       linear.Cholesky
	pointWeights []float64 // in a prediction
}

// A point is a batch, or a cast to predict, with what the kernel needs of it.
type point struct {
	batch
	predicted float64   // by the surrogate
	spread    []float64 // its features times the covariance of the weights
}

func newModel(s *surrogate, kind int, archives []*archive, batches []batch, centre mixture) *model {
	m := &model{surrogate: s, kind: kind, direction: s.direction(kind, archives), centre: linear.Dot(centre.features, s.weights[kind])}
	for _, b := range batches {
		if !b.isEarlier || kind == threat {
			m.points = append(m.points, m.pointOf(b))
		}
	}
	return m
}

func (m *model) pointOf(b batch) point {
	weights := m.surrogate.weights[m.kind]
	p := point{b, linear.Dot(b.cast.features, weights), m.surrogate.factor.Solve(b.cast.features)}
	sideways := slices.Clone(b.cast.features)
	linear.AddScaled(sideways, m.direction, -p.predicted)
	mixed := m.surrogate.priorTimes(sideways)
	linear.AddScaled(mixed, weights, -linear.Dot(m.direction, mixed))
	linear.AddScaled(p.spread, mixed, mixedShare)
	return p
}

// covariance is the kernel.
func (m *model) covariance(a, b *point) float64 {
	const cloneSpread = 0.5
	sum := stats.Squared(levelSpread) + linear.Dot(a.cast.features, b.spread) + float64(stats.Squared(slopeSpread)*float64(a.predicted*b.predicted))
	sum += stats.Squared(float64(curvature*(a.predicted-m.centre)) * (b.predicted - m.centre))
	for class, shares := range a.cast.shares {
		other := b.cast.shares[class]
		sum += float64(m.memberVariance() * linear.Dot(shares[:min(len(shares), len(other))], other))
	}
	if a.ofClones && b.ofClones {
		sum += stats.Squared(cloneSpread)
	}
	if a.isEarlier && b.isEarlier {
		sum += m.shiftVariance
	}
	return sum
}

func (m *model) memberVariance() float64 {
	return stats.Squared(memberSpread) / float64(m.surrogate.classes)
}

// fit takes each point's measurement from observe, which is told the latest prediction for it.
// For wins that is Newton's method; a measurement that ignores the prediction needs one step.
func (m *model) fit(steps int, observe func(b *batch, predicted float64) normal) {
	kernel, latest := linear.Square(len(m.points)), make([]float64, len(m.points))
	for i := range m.points {
		for j := range i + 1 {
			kernel[i][j] = m.covariance(&m.points[i], &m.points[j])
		}
		latest[i] = -stats.LogOdds((float64(m.points[i].Wins()) + 0.5) / (float64(m.points[i].Episodes()) + 1))
	}
	for range steps {
		seen, residuals := make([]normal, len(m.points)), make([]float64, len(m.points))
		noisy := linear.Square(len(m.points))
		for i := range m.points {
			seen[i] = observe(&m.points[i].batch, latest[i])
			residuals[i] = seen[i].mean - float64(slope*m.points[i].predicted)
			copy(noisy[i], kernel[i])
			noisy[i][i] += seen[i].variance
		}
		m.factor = linear.Factor(noisy)
		m.pointWeights = m.factor.Solve(residuals)
		for i := range latest {
			latest[i] = seen[i].mean - float64(seen[i].variance*m.pointWeights[i])
		}
	}
}

// fitWins fits the log odds that the player does not win.
func (m *model) fitWins() {
	const steps, leastNoise = 6, 0.001
	m.fit(steps, func(b *batch, logOdds float64) normal {
		if b.isEarlier {
			return b.earlier
		}
		chance, episodes := winRateAt(logOdds), float64(b.Episodes())
		noise := max(float64(chance*(1-chance)), leastNoise)
		return normal{logOdds + (chance-float64(b.Wins())/episodes)/noise, 1 / float64(episodes*noise)}
	})
}

func winRateAt(threat float64) float64 { return stats.FromLogOdds(-threat) }

func (m *model) predict(cast mixture) normal {
	p, covariances := m.pointOf(batch{cast: cast}), make([]float64, len(m.points))
	for i := range m.points {
		covariances[i] = m.covariance(&p, &m.points[i])
	}
	return m.condition(normal{float64(slope * p.predicted), m.covariance(&p, &p)}, covariances)
}

// shift estimates how much more of a threat the earlier casts were then than they are now.
func (m *model) shift() normal {
	covariances := make([]float64, len(m.points))
	for i, p := range m.points {
		if p.isEarlier {
			covariances[i] = m.shiftVariance
		}
	}
	return m.condition(normal{0, m.shiftVariance}, covariances)
}

// condition updates a prior, given its covariance with each point.
func (m *model) condition(prior normal, covariances []float64) normal {
	explained := m.factor.Forward(covariances)
	return normal{prior.mean + linear.Dot(covariances, m.pointWeights), max(prior.variance-linear.Dot(explained, explained), 0)}
}

// rate gives every member its effect. Near the centre, a cast's prediction is a constant plus its members' mean effects.
func (m *model) rate(archives []*archive) {
	weights, scale := make([]float64, len(m.surrogate.weights[m.kind])), slope
	for i, p := range m.points {
		linear.AddScaled(weights, p.spread, m.pointWeights[i])
		scale += float64(float64(stats.Squared(slopeSpread)*p.predicted) * m.pointWeights[i])
	}
	linear.AddScaled(weights, m.surrogate.weights[m.kind], scale)
	for class, a := range archives {
		own := make([]float64, len(a.members))
		for i, p := range m.points {
			shares := p.cast.shares[class]
			linear.AddScaled(own[:len(shares)], shares, float64(m.memberVariance()*m.pointWeights[i]))
		}
		for i, member := range a.members {
			member.effect[m.kind] = linear.Dot(member.features, weights[class*len(member.features):]) + own[i]
		}
	}
}
