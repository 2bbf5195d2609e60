package genome

import "math"

const (
	// reach is how far the difficulty can go from the ladder's middle, if the ladder itself ends
	// sooner.
	reach = 1.5
	// shortLadderReach replaces reach when the ladder is too short to show which way is harder.
	shortLadderReach = 2.25
	// geneShift is how far a cast's mean genome moves for each unit of difficulty, when the
	// direction comes from scores and not from the ladder.
	geneShift = 0.25
	// margin keeps a goal off the bounds of a gene, where all would be alike.
	margin = 0.1
	// randomRungSize is how many random genomes stand in for a missing ladder.
	randomRungSize = 240
	// errorMemory is about how many encounters the recent error averages over.
	errorMemory = 20
	// scoreMemory is about how many reports a class learns from.
	scoreMemory = 2000
)

// A position is a difficulty as a place on the ladder.
type position struct {
	easier, harder int     // the rungs on either side
	share          float64 // of the way from the one to the other
	beyond         float64 // how far above the hardest rung, or if negative below the easiest
	high           bool    // it is above the middle of the ladder
}

func (p *Pool) ends() (easiest, hardest float64) {
	return difficultyOf(p.ladder.Rungs[0].WinRate), difficultyOf(p.ladder.Rungs[len(p.ladder.Rungs)-1].WinRate)
}

// steer updates the difficulty by stochastic approximation (Robbins-Monro, with a step that
// does not shrink). miss is the result less the target win rate.
//
// The step grows when recent results miss the target on the same side, so the pool follows a
// real change in skill quickly and random noise slowly.
func (p *Pool) steer(miss float64) {
	// This is a result's variance, and also how far a unit of log odds moves the
	// win rate. The floor keeps a rare result from causing a lurch.
	variance := max(float64(p.options.WinRate*(1-p.options.WinRate)), 0.16)
	p.recentError += (miss - p.recentError) / errorMemory
	// The squared z-score of the recent error: about 1 if the misses are only noise.
	zSquared := float64(float64(p.recentError*p.recentError)*(2*errorMemory-1)) / variance
	gain := 1 + float64(min(zSquared, 8)/2)
	p.offset = p.withinReach(p.difficulty()+float64(float64(p.options.Pace*gain)*miss)/variance) - p.base()
}

// base is the difficulty that would meet the target for the ladder's own player.
func (p *Pool) base() float64 { return p.withinReach(difficultyOf(p.options.WinRate)) }

func (p *Pool) difficulty() float64 { return p.withinReach(p.base() + p.offset) }

// isLadderShort reports whether the ladder is too short to show which way is harder.
func (p *Pool) isLadderShort() bool {
	easiest, hardest := p.ends()
	return hardest-easiest < 0.5
}

func (p *Pool) limits() (least, most float64) {
	easiest, hardest := p.ends()
	middle := float64((easiest + hardest) / 2)
	if p.isLadderShort() {
		return middle - shortLadderReach, middle + shortLadderReach
	}
	return min(easiest, middle-reach), max(hardest, middle+reach)
}

// withinReach clamps a difficulty to the pool's limits. This is anti-windup: a long streak
// must not push it so far that many opposite results are needed to bring it back.
func (p *Pool) withinReach(difficulty float64) float64 {
	least, most := p.limits()
	return min(max(difficulty, least), most)
}

// position finds the rungs on either side of the present difficulty.
func (p *Pool) position() position {
	easiest, hardest := p.ends()
	difficulty := p.difficulty()
	on := min(max(difficulty, easiest), hardest)
	at := position{beyond: difficulty - on, high: 2*difficulty >= easiest+hardest}
	for difficultyOf(p.ladder.Rungs[at.harder].WinRate) < on {
		at.harder++
	}
	if at.harder > 0 {
		at.easier = at.harder - 1
		from, to := difficultyOf(p.ladder.Rungs[at.easier].WinRate), difficultyOf(p.ladder.Rungs[at.harder].WinRate)
		at.share = (on - from) / (to - from)
	}
	return at
}

// profileRungs works out each gene's mean and variance on each rung, and its slope along the
// ladder.
func (p *Pool) profileRungs() {
	for _, c := range p.classes {
		for _, rung := range p.ladder.Rungs {
			c.rungs, c.profiles = append(c.rungs, rung.Cast[c.name]), append(c.profiles, profileOf(rung.Cast[c.name]))
		}
		if easiest, hardest := p.ends(); !p.isLadderShort() {
			for gene, top := range c.profiles[len(c.profiles)-1] {
				c.slope = append(c.slope, (top.mean-c.profiles[0][gene].mean)/(hardest-easiest))
			}
		}
	}
}

func meanOf(genomes []Genome) Genome {
	mean := make(Genome, len(genomes[0]))
	for _, genes := range genomes {
		for gene, value := range genes {
			mean[gene] += value
		}
	}
	for gene := range mean {
		mean[gene] /= float64(len(genomes))
	}
	return mean
}

// A scoreCovariance is a running estimate of how each gene of a class varies with the reported
// scores. It shows which emotions make an NPC harder.
type scoreCovariance struct {
	Reports    int       `json:"reports"` // up to scoreMemory
	Mean       float64   `json:"mean"`    // of the scores
	Spread     float64   `json:"spread"`  // their mean absolute deviation
	Covariance []float64 `json:"trend"`   // of each gene with the standardised score
}

// add updates the exponential moving averages with one report. It measures genes from the
// cast's mean, so a player who gets better, and lowers every score, causes no false
// covariance.
func (s *scoreCovariance) add(genes, castMean Genome, score float64) {
	// Outliers are clipped, so that one neither outweighs the other scores nor sets the scale for
	// long.
	const outlierLimit, scaleMemory = 8, 50
	if s.Spread > 0 {
		score = min(max(score, s.Mean-float64(outlierLimit*s.Spread)), s.Mean+float64(outlierLimit*s.Spread))
	}
	s.Reports = min(s.Reports+1, scoreMemory)
	count := float64(s.Reports)
	s.Mean += (score - s.Mean) / min(count, scaleMemory)
	s.Spread += (math.Abs(score-s.Mean) - s.Spread) / min(count, scaleMemory)
	if s.Spread == 0 {
		return
	}
	standardised := min(max((score-s.Mean)/s.Spread, -2), 2)
	for gene, value := range genes {
		s.Covariance[gene] += (float64(standardised*(value-castMean[gene])) - s.Covariance[gene]) / count
	}
}

// geneSlopes returns how each gene's mean moves for a unit of difficulty: as it does
// along the ladder or, failing that, the way that the scores point.
func (c *classPool) geneSlopes() []float64 {
	if c.slope != nil {
		return c.slope
	}
	slopes := make([]float64, len(c.mean))
	if length := math.Sqrt(dot(c.scores.Covariance, c.scores.Covariance)); length > 0 {
		for gene, covariance := range c.scores.Covariance {
			slopes[gene] = float64(geneShift*covariance) / length
		}
	}
	return slopes
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// goal returns the genes that a cast should have at a position: a mix of the two
// rungs, and beyond the ladder shifted further.
func (c *classPool) goal(at position) []moments {
	goal := make([]moments, len(c.mean))
	for gene, slope := range c.geneSlopes() {
		from, bounds := c.profiles[at.easier][gene], c.set.span(gene)
		goal[gene] = from.plus(c.profiles[at.harder][gene].plus(from, -1), at.share)
		mean := goal[gene].mean
		goal[gene].mean = min(max(mean+float64(at.beyond*slope), min(mean, bounds.at(margin))), max(mean, bounds.at(1-margin)))
	}
	return goal
}

// moments describe one gene over a cast, or how far a cast is from such a description.
type moments struct{ mean, variance float64 }

func profileOf(genomes []Genome) []moments {
	profile := make([]moments, len(genomes[0]))
	for gene, mean := range meanOf(genomes) {
		profile[gene].mean = mean
		for _, genes := range genomes {
			profile[gene].variance += float64((genes[gene]-mean)*(genes[gene]-mean)) / float64(len(genomes))
		}
	}
	return profile
}

func (m moments) plus(other moments, times float64) moments {
	return moments{m.mean + float64(times*other.mean), m.variance + float64(times*other.variance)}
}

// missedBy returns what one value adds to a cast's distance from the goal m.
func (m moments) missedBy(value float64) moments {
	away := value - m.mean
	return moments{away, float64(away*away) - m.variance}
}

// exchanged returns the distance m once one value has taken another's place.
func (m moments) exchanged(goal moments, leaving, joining float64) moments {
	return m.plus(goal.missedBy(leaving), -1).plus(goal.missedBy(joining), 1)
}
