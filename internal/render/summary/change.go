package summary

import (
	"math"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// A change is one metric at the start and the end, over the replicates.
type change struct {
	start, end, difference   stats.Moments
	interval                 [2]float64 // of the end
	hasInterval, significant bool
}

// change tests whether a metric moved. With several replicates, the paired t interval of the
// difference must exclude 0. With one, the intervals of the start and the end must not overlap.
func (s Summary) change(metric string) change {
	var c change
	if strings.HasSuffix(metric, "npc_lifespan") && s.AllSurvive() {
		return c
	}
	for _, replicate := range s.Replicates {
		end, measured := replicate.Metrics[metric]
		if !measured {
			continue
		}
		c.end.Add(end)
		if replicate.Start == nil {
			continue
		}
		if start, measured := replicate.Start.Metrics[metric]; measured {
			c.start.Add(start)
			c.difference.Add(end - start)
		}
	}
	if bounds, ok := c.difference.Interval(); ok {
		c.interval, c.hasInterval = c.end.Interval()
		if strings.HasSuffix(metric, "_rate") { // replicates can agree by chance, so widen to the Wilson interval of all their episodes
			episodes := c.end.N * s.Replicates[0].Episodes
			if pooled := stats.Wilson(int(math.Round(c.end.Mean*float64(episodes))), episodes); episodes > 0 {
				c.interval = [2]float64{min(c.interval[0], pooled[0]), max(c.interval[1], pooled[1])}
			}
		}
		c.significant = bounds[0] > 0 || bounds[1] < 0
		return c
	}
	only := s.Replicates[0]
	c.interval, c.hasInterval = only.Intervals[metric]
	c.significant = c.difference.Mean != 0
	if c.hasInterval && only.Start != nil {
		before := only.Start.Intervals[metric]
		c.significant = c.interval[0] > before[1] || c.interval[1] < before[0]
	}
	return c
}

func (c change) verb() string {
	if c.difference.Mean > 0 {
		return "rose"
	}
	return "fell"
}
