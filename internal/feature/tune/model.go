package tune

import "math"

// An effect is what a class does to an episode when all of it has one genome.
type effect [2]float64

const (
	threat = iota // the fall in the player's win rate
	length        // the rise in seconds
)

// ridge is the noise of an episode over the likely size of a weight, both as variances.
const ridge = 1.5

// ownEpisodes is how many a member of the only class must play before its own
// record counts as much as the model.
const ownEpisodes = 45

// A model predicts effects from a genome's features, by ridge regression. One
// member plays too few episodes to be judged alone, but its like play many.
type model struct {
	products [][]float64 // of the features with each other
	moments  []effect    // of the features with the results
	weights  []effect
}

// A record sums a member's episodes. Each is measured from the mean of its
// round, since the rounds differ in players and in rivals.
type record struct {
	episodes int
	results  effect
	features []float64
}

// An outing is one episode as one class saw it.
type outing struct {
	member *member
	result effect
}

func (m *model) learn(round []outing) {
	size, count := len(round[0].member.features), float64(len(round))
	if m.products == nil {
		m.products, m.moments = square(size), make([]effect, size)
	}
	var meanResult effect
	mean, centred := make([]float64, size), make([]float64, size)
	for _, o := range round {
		meanResult = meanResult.plus(o.result, 1/count)
		for i, feature := range o.member.features {
			mean[i] += feature / count
		}
	}
	for _, o := range round {
		own, result := &o.member.record, o.result.plus(meanResult, -1)
		own.episodes, own.results = own.episodes+1, own.results.plus(result, 1)
		for i, feature := range o.member.features {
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

// fit solves by Cholesky's method. gonum's rounds differently on arm64.
func (m *model) fit() {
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

func (m *model) predict(features []float64) (sum effect) {
	for i, feature := range features {
		sum = sum.plus(m.weights[i], feature)
	}
	return sum
}

// effectOf moves the prediction towards the member's own record as that grows.
// Among more classes each matters less, and takes longer to show through luck.
func (m *model) effectOf(of *member, classes int) effect {
	surprise := of.record.results.plus(m.predict(of.record.features), -1)
	return m.predict(of.features).plus(surprise, 1/float64(of.record.episodes+ownEpisodes*classes))
}
