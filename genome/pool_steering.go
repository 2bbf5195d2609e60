package genome

import "math"

const (
	// reach is how far from its ladder's middle a pool can go, if the ladder is shorter.
	reach = 1.5
	// loneReach is the same for a pool that has only scores to go by.
	loneReach = 2.25
	// stride is how far a cast's mean genome moves for each unit of difficulty
	// where scores lead the way.
	stride = 0.25
	// margin keeps a goal off the bounds of a gene, where all would be alike.
	margin = 0.1
	// randomRung is enough genomes to stand for all that are possible.
	randomRung = 240
	// formMemory is about how many encounters make up the player's form.
	formMemory = 20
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

// steer moves the difficulty by a result's distance from the target. It hurries
// when the player's form is further off than luck would put it, and so can be
// calm at other times.
func (p *Pool) steer(miss float64) {
	// This is a result's variance, and also how far a unit of log odds moves the
	// win rate. The floor keeps a rare result from causing a lurch.
	variance := max(float64(p.options.WinRate*(1-p.options.WinRate)), 0.16)
	p.form += (miss - p.form) / formMemory
	surprise := float64(float64(p.form*p.form)*(2*formMemory-1)) / variance
	hurry := 1 + float64(min(surprise, 8)/2)
	p.lean = p.withinReach(p.difficulty()+float64(float64(p.options.Pace*hurry)*miss)/variance) - p.base()
}

// base is the difficulty that would meet the target for the ladder's own player.
func (p *Pool) base() float64 { return p.withinReach(difficultyOf(p.options.WinRate)) }

func (p *Pool) difficulty() float64 { return p.withinReach(p.base() + p.lean) }

// isLone reports whether the ladder is too short to show which way is harder.
func (p *Pool) isLone() bool {
	easiest, hardest := p.ends()
	return hardest-easiest < 0.5
}

func (p *Pool) limits() (least, most float64) {
	easiest, hardest := p.ends()
	middle := float64((easiest + hardest) / 2)
	if p.isLone() {
		return middle - loneReach, middle + loneReach
	}
	return min(easiest, middle-reach), max(hardest, middle+reach)
}

// withinReach stops a long streak from running up a debt that the player must then pay off.
func (p *Pool) withinReach(difficulty float64) float64 {
	least, most := p.limits()
	return min(max(difficulty, least), most)
}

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

func (p *Pool) surveyRungs() {
	for _, t := range p.troupes {
		for _, rung := range p.ladder.Rungs {
			t.rungs, t.profiles = append(t.rungs, rung.Cast[t.name]), append(t.profiles, profileOf(rung.Cast[t.name]))
		}
		if easiest, hardest := p.ends(); !p.isLone() {
			for gene, top := range t.profiles[len(t.profiles)-1] {
				t.slope = append(t.slope, (top.mean-t.profiles[0][gene].mean)/(hardest-easiest))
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

// A lesson is what a class's reports say about which emotions make trouble.
type lesson struct {
	Reports int       `json:"reports"` // up to scoreMemory
	Mean    float64   `json:"mean"`    // of the scores
	Spread  float64   `json:"spread"`  // their mean distance from it
	Trend   []float64 `json:"trend"`   // how each gene goes with the score
}

// learn measures genes from the cast's mean, so that a player who gets better,
// and lowers every score, teaches it nothing false.
func (l *lesson) learn(genes, castMean Genome, score float64) {
	// A freak score must neither outweigh the others nor set the scale for long.
	const freak, scaleMemory = 8, 50
	if l.Spread > 0 {
		score = min(max(score, l.Mean-float64(freak*l.Spread)), l.Mean+float64(freak*l.Spread))
	}
	l.Reports = min(l.Reports+1, scoreMemory)
	count := float64(l.Reports)
	l.Mean += (score - l.Mean) / min(count, scaleMemory)
	l.Spread += (math.Abs(score-l.Mean) - l.Spread) / min(count, scaleMemory)
	if l.Spread == 0 {
		return
	}
	surprise := min(max((score-l.Mean)/l.Spread, -2), 2)
	for gene, value := range genes {
		l.Trend[gene] += (float64(surprise*(value-castMean[gene])) - l.Trend[gene]) / count
	}
}

// harder returns how each gene's mean moves for a unit of difficulty: as it does
// along the ladder or, failing that, the way that the scores point.
func (t *troupe) harder() []float64 {
	if t.slope != nil {
		return t.slope
	}
	way := make([]float64, len(t.mean))
	if length := math.Sqrt(dot(t.lesson.Trend, t.lesson.Trend)); length > 0 {
		for gene, trend := range t.lesson.Trend {
			way[gene] = float64(stride*trend) / length
		}
	}
	return way
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// goal returns the genes that a cast should have at a position: a mix of the two
// rungs, and beyond the ladder shifted further.
func (t *troupe) goal(at position) []moments {
	goal := make([]moments, len(t.mean))
	for gene, slope := range t.harder() {
		from, bounds := t.profiles[at.easier][gene], t.set.span(gene)
		goal[gene] = from.plus(t.profiles[at.harder][gene].plus(from, -1), at.share)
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
