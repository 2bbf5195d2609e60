package summary

import (
	"math"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// A change is one metric at the start and the end, over the replicates.
type change struct {
	start, end, difference stats.Moments
	interval               [2]float64 // of the end
	hasInterval, clear     bool
}

func (s Story) change(metric string) change {
	var c change
	if strings.HasSuffix(metric, "npc_lifespan") && s.AllLiveThrough() {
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
		if strings.HasSuffix(metric, "_rate") { // replicates that agree by luck do not make a share exact
			episodes := c.end.N * s.Replicates[0].Episodes
			if pooled := stats.Wilson(int(math.Round(c.end.Mean*float64(episodes))), episodes); episodes > 0 {
				c.interval = [2]float64{min(c.interval[0], pooled[0]), max(c.interval[1], pooled[1])}
			}
		}
		c.clear = bounds[0] > 0 || bounds[1] < 0
		return c
	}
	only := s.Replicates[0]
	c.interval, c.hasInterval = only.Intervals[metric]
	c.clear = c.difference.Mean != 0
	if c.hasInterval && only.Start != nil {
		before := only.Start.Intervals[metric]
		c.clear = c.interval[0] > before[1] || c.interval[1] < before[0]
	}
	return c
}

func (c change) verb() string {
	if c.difference.Mean > 0 {
		return "rose"
	}
	return "fell"
}
