package balance

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

const (
	leastCliff = 0.07 // the smallest jump in the win rate that counts
	// At most mostCandidates are tested, each one-sided at 2.5% / 6 (Bonferroni). So at most one
	// survey in forty reports a cliff where there is none.
	mostCandidates = 6
	zCliff         = 2.64
)

// A span is two values of a rule, the lower first.
type span struct {
	rule      *rule
	low, high point
}

func (p span) jump() float64 { return math.Abs(p.high.rate() - p.low.rate()) }

// A cliffSearch is best-first bisection: it always halves the span over which the win rate changes most.
// A slope's change halves with it and soon drops out, while a cliff's stays whole.
type cliffSearch struct {
	*session
	each, limit int // episodes for one value, and for the session
	present     *sample
	seen        map[*rule]map[float64]*sample
}

// findCliffs searches with three fifths of what is left of the budget, and tests what it finds with the rest.
func (s *session) findCliffs(r *Report, rules []*rule) error {
	const leastEach, mostEach, valuesPerRule = 20, 800, 8
	allowance := 3 * s.left() / 5
	each := min(allowance/(valuesPerRule*max(len(rules), 3)), mostEach)
	if len(rules) == 0 || each < leastEach {
		return nil
	}
	search := &cliffSearch{s, each, s.played + allowance, s.newSample(values{}, eval.Aiming, forSearch), map[*rule]map[float64]*sample{}}
	r.ScanEpisodes = each
	var spans []span
	for _, rule := range rules {
		r.Scanned = append(r.Scanned, rule.Name)
		own, err := search.scan(rule)
		if err != nil {
			return err
		}
		spans = append(spans, own...)
	}
	candidates, err := search.bisect(spans)
	if err != nil {
		return err
	}
	return s.confirm(r, candidates)
}

func (c *cliffSearch) at(r *rule, value float64) (point, error) {
	if c.seen[r] == nil {
		c.seen[r] = map[float64]*sample{r.Default: c.present}
	}
	if c.seen[r][value] == nil {
		c.seen[r][value] = c.newSample(with(nil, r, value), eval.Aiming, forSearch)
	}
	return point{c.seen[r][value], value}, c.fill(c.each, c.seen[r][value])
}

// scan cuts a rule's range into about four spans. One cut is at the rule's own value, since designers' numbers often sit on an edge.
func (c *cliffSearch) scan(r *rule) (spans []span, _ error) {
	middle := min(max(r.Default, r.low), r.high)
	cuts := []float64{r.low, middle, r.high}
	for _, end := range []float64{r.low, r.high} {
		if cut, exists := r.midpoint(end, middle); exists {
			cuts = append(cuts, cut)
		}
	}
	slices.Sort(cuts)
	var last point
	for _, value := range slices.Compact(cuts) {
		p, err := c.at(r, value)
		if err != nil {
			return nil, err
		}
		if p.isRefused {
			continue
		}
		if last.sample != nil {
			spans = append(spans, span{r, last, p})
		}
		last = p
	}
	return spans, nil
}

func (r *rule) midpoint(a, b float64) (value float64, exists bool) {
	return roundest((a+b)/2, math.Abs(b-a)/6, a, b, r.stepBetween(a, b))
}

// bisect returns the spans that cannot be halved, and that stand out from their neighbours.
func (c *cliffSearch) bisect(spans []span) (candidates []span, _ error) {
	for len(spans) > 0 && len(candidates) < mostCandidates && c.played+2*c.each <= c.limit {
		slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(b.jump(), a.jump()) })
		p := spans[0]
		spans = spans[1:]
		if p.jump() < leastCliff {
			break
		}
		value, exists := p.rule.midpoint(p.low.value, p.high.value)
		if exists {
			middle, err := c.at(p.rule, value)
			if err != nil {
				return nil, err
			}
			if !middle.isRefused {
				spans = append(spans, span{p.rule, p.low, middle}, span{p.rule, middle, p.high})
			}
			continue
		}
		var row [4]*sample
		for i, value := range p.withNeighbours() {
			at, err := c.at(p.rule, value)
			if err != nil {
				return nil, err
			}
			row[i] = at.sample
		}
		if sharpness(row) > 0.5 {
			candidates = append(candidates, p)
		}
	}
	return candidates, nil
}

// withNeighbours adds a step of the same width on either side.
func (p span) withNeighbours() [4]float64 {
	width := p.high.value - p.low.value
	return [4]float64{tidy(p.low.value - width), p.low.value, p.high.value, tidy(p.high.value + width)}
}

// sharpness is the z-score by which the middle of three equal steps exceeds the other two together, in log odds.
// It is negative on a slope, however steep, and for an ordinary step of a whole number. If the arena
// refuses one outer value, the other outer step counts twice.
func sharpness(row [4]*sample) float64 {
	weights := [4]float64{1, -2, 2, -1}
	switch {
	case row[0].isRefused && row[3].isRefused:
		return 0
	case row[0].isRefused:
		weights = [4]float64{0, -1, 3, -2}
	case row[3].isRefused:
		weights = [4]float64{2, -3, 1, 0}
	}
	// The variance is by the delta method, episode by episode, since neighbouring values play most episodes alike.
	contrast, squares := 0.0, 0.0
	residuals := make([]float64, row[1].episodes())
	for i, m := range row {
		if m.isRefused {
			continue
		}
		p := m.smoothed()
		slope := weights[i] / (p * (1 - p))
		contrast += float64(weights[i] * stats.LogOdds(p))
		squares += float64(slope * slope) // as if one more episode had differed, so that it is never 0
		for episode, won := range m.won {
			residuals[episode] -= float64(slope * m.rate())
			if won {
				residuals[episode] += slope
			}
		}
	}
	if row[2].rate() < row[1].rate() {
		contrast = -contrast
	}
	return contrast * float64(len(residuals)) / math.Sqrt(squares+linear.Dot(residuals, residuals))
}

// confirm tests the candidates on fresh episodes.
func (s *session) confirm(r *Report, candidates []span) error {
	const most = 2500
	for i, p := range candidates {
		var row [4]*sample
		for j, value := range p.withNeighbours() {
			row[j] = s.newSample(with(nil, p.rule, value), eval.Measuring, forCliffs, uint64(i))
		}
		if err := s.fill(min(s.left()/(len(row)*(len(candidates)-i)), most), row[:]...); err != nil {
			return err
		}
		cliff := newCliff(p.rule, p.low.value, p.high.value, row[1], row[2])
		if p.high.value <= p.rule.Default {
			cliff = newCliff(p.rule, p.high.value, p.low.value, row[2], row[1])
		}
		isSameWay := (row[2].rate() < row[1].rate()) == (p.high.rate() < p.low.rate())
		if isSameWay && sharpness(row) > zCliff && estimate.ExcludesZero(cliff.Interval) && math.Abs(cliff.Points) >= 100*leastCliff {
			r.Cliffs = append(r.Cliffs, cliff)
		}
	}
	slices.SortStableFunc(r.Cliffs, func(a, b Cliff) int { return cmp.Compare(math.Abs(b.Points), math.Abs(a.Points)) })
	return nil
}

func newCliff(r *rule, from, to float64, atFrom, atTo *sample) Cliff {
	change, reach := pairedDifference(atFrom, atTo)
	return Cliff{
		Rule: r.Name, From: from, To: to, WinRates: [2]float64{atFrom.rate(), atTo.rate()},
		Points: tidy(100 * change), Interval: [2]float64{tidy(100 * max(change-reach, -1)), tidy(100 * min(change+reach, 1))},
	}
}
