package measure

import (
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

const (
	blockCount    = 20
	smallestBlock = 10 // episodes
)

// blocks cut a play into equal parts (batch means), leaving out the few episodes that remain.
type blocks struct {
	size   int
	totals map[string][][2]float64 // each metric's running total and count, at the end of each part
}

// add is called after each episode.
func (b *blocks) add(a *Accumulator) {
	episodes := a.Episodes()
	if b.size < smallestBlock || episodes%b.size != 0 || episodes > blockCount*b.size {
		return
	}
	if b.totals == nil {
		b.totals = map[string][][2]float64{}
	}
	note := func(metric string, total, count float64) {
		b.totals[metric] = append(b.totals[metric], [2]float64{total, count})
	}
	for outcome, metric := range outcomeMetrics {
		note(metric, float64(a.Counts[outcome]), float64(episodes))
	}
	for i, name := range a.experiment.Endings() {
		note(behaviour.EndingMetric(name), float64(a.endings[i]), float64(episodes))
	}
	points, lives := a.All.Fitness.Totals()
	seconds, _ := a.All.Lifespan.Totals()
	note("fitness", points, lives)
	note("npc_lifespan", seconds, lives)
}

// metrics leaves out any that the whole play lacks, or that some part does.
func (b *blocks) metrics(whole result.Figures) map[string][]float64 {
	metrics := map[string][]float64{}
	for metric, totals := range b.totals {
		var values []float64
		var last [2]float64
		for _, now := range totals {
			if now[1] > last[1] {
				values = append(values, (now[0]-last[0])/(now[1]-last[1]))
			}
			last = now
		}
		if _, measured := whole.Metrics[metric]; measured && len(values) == blockCount {
			metrics[metric] = values
		}
	}
	return metrics
}
