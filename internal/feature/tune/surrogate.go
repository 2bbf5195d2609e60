package tune

import "math"

// An effect is what a class does to an episode when all of it has one genome.
type effect [2]float64

const (
	threat = iota // the fall in the player's win rate
	length        // the rise in seconds
)

// ridge is the regression's penalty: the variance of an episode's result over the prior variance of a weight.
const ridge = 1.5

// ownEpisodes is how many a member of the only class must play before its own
// record counts as much as the surrogate.
const ownEpisodes = 45

// A surrogate predicts effects from a genome's features, by ridge regression. One
// member plays too few episodes to be rated alone, but similar members together play many.
type surrogate struct {
	products [][]float64 // XᵀX, of the features with each other; only the lower triangle
	moments  []effect    // Xᵀy, of the features with the results
	weights  []effect
}

// A record sums a member's episodes. Each is measured from the mean of its
// round, since the rounds differ in players and in rivals.
type record struct {
	episodes int
	results  effect
	features []float64
}

// A sample is one episode as one class saw it.
type sample struct {
	member *member
	result effect
}

// learn adds a round to the normal equations and to its members' records, centred on the round's means.
func (m *surrogate) learn(round []sample) {
	size, count := len(round[0].member.features), float64(len(round))
	if m.products == nil {
		m.products, m.moments = square(size), make([]effect, size)
	}
	var meanResult effect
	mean, centred := make([]float64, size), make([]float64, size)
	for _, s := range round {
		meanResult = meanResult.plus(s.result, 1/count)
		for i, feature := range s.member.features {
			mean[i] += feature / count
		}
	}
	for _, s := range round {
		own, result := &s.member.record, s.result.plus(meanResult, -1)
		own.episodes++
		own.results = own.results.plus(result, 1)
		for i, feature := range s.member.features {
			centred[i] = feature - mean[i]
			own.features[i] += centred[i]
			m.moments[i] = m.moments[i].plus(result, centred[i])
			for j := range i + 1 {
				m.products[i][j] += float64(centred[i] * centred[j])
			}
		}
	}
}

func (e effect) plus(other effect, times float64) effect {
	return effect{e[0] + float64(times*other[0]), e[1] + float64(times*other[1])}
}

func square(size int) [][]float64 {
	rows := make([][]float64, size)
	for i := range rows {
		rows[i] = make([]float64, size)
	}
	return rows
}

// fit solves the normal equations by Cholesky decomposition. gonum's solver would round differently on arm64.
func (m *surrogate) fit() {
	size := len(m.moments)
	lower := square(size)
	m.weights = make([]effect, size)
	for i := range size {
		rest := m.moments[i]
		for j := range i + 1 {
			sum := m.products[i][j]
			for k := range j {
				sum -= float64(lower[i][k] * lower[j][k])
			}
			if j == i {
				lower[i][i] = math.Sqrt(sum + ridge)
			} else {
				lower[i][j] = sum / lower[j][j]
				rest = rest.plus(m.weights[j], -lower[i][j])
			}
		}
		m.weights[i] = effect{}.plus(rest, 1/lower[i][i])
	}
	for i := size - 1; i >= 0; i-- {
		rest := m.weights[i]
		for j := i + 1; j < size; j++ {
			rest = rest.plus(m.weights[j], -lower[j][i])
		}
		m.weights[i] = effect{}.plus(rest, 1/lower[i][i])
	}
}

func (m *surrogate) predict(features []float64) (sum effect) {
	for i, feature := range features {
		sum = sum.plus(m.weights[i], feature)
	}
	return sum
}

// effectOf is a shrinkage estimate: the prediction, moved towards the member's own record as that grows.
// With more classes each matters less, so it needs more episodes to stand out from the noise.
func (m *surrogate) effectOf(of *member, classes int) effect {
	residual := of.record.results.plus(m.predict(of.record.features), -1)
	return m.predict(of.features).plus(residual, 1/float64(of.record.episodes+ownEpisodes*classes))
}
