package balance

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

const (
	onTarget   = 0.012 // a value this near ends the search
	nearEnough = 0.022 // and one this near is better than changing a further rule
)

var errSpent = errors.New("the search has spent its episodes")

// A targetSearch is greedy coordinate search. It moves every rule outwards by growing shares until one takes
// the win rate across the target, and closes in by false position. Only if no rule alone
// will do does it keep the best one's change, and start again with the others.
type targetSearch struct {
	*session
	target float64
	limit  int // on the session's episodes
	most   int // for one value

	best *sample  // the answer so far
	gap  *bracket // the neighbouring values between which the target lies, if it does
	// guess, if set, is an unplayed answer from inside the latest bracket, in case the episodes run out.
	guess  *sample
	ranOut bool
	tried  []*sample
}

// A point is a sample at one value of a rule.
type point struct {
	*sample
	value float64
}

// A bracket is two values of a rule with the target between their win rates.
type bracket struct {
	rule      *rule
	near, far point // from the experiment's value
}

func newTargetSearch(s *session, target float64) *targetSearch {
	return &targetSearch{session: s, target: target, limit: 2 * s.budget / 3, most: min(s.budget/5, 5000)}
}

func (t *targetSearch) run() (*sample, error) {
	t.best = t.newSample(values{}, eval.Aiming, forSearch)
	err := t.locate(t.best)
	free := slices.DeleteFunc(slices.Clone(t.rules), func(r *rule) bool { return r.isForOtherStyle(t.experiment) })
	for err == nil && len(free) > 0 && !t.isWithin(t.best, nearEnough) {
		start := t.best
		err = t.changeOne(start, free)
		if t.best == start {
			break
		}
		free = slices.DeleteFunc(free, func(r *rule) bool { _, isChanged := t.best.changes[r.Name]; return isChanged })
	}
	if errors.Is(err, errSpent) {
		t.ranOut, err = true, nil
		if t.guess != nil && !t.isWithin(t.best, nearEnough) && t.accepts(t.guess.changes) {
			t.best = t.guess
		} else if len(t.best.changes) == 0 {
			t.offerLikely(t.best)
		}
	}
	return t.best, err
}

// offerLikely accepts weaker evidence that a change helps, once no episodes are left to get better.
func (t *targetSearch) offerLikely(start *sample) {
	for _, m := range t.tried {
		if m.episodes() > 0 && !m.isRefused && t.miss(start)-t.miss(m) > float64(stats.RoughZ95*math.Sqrt(m.variance()+start.variance())) {
			t.offer(m)
		}
	}
}

func (t *targetSearch) miss(m *sample) float64 { return math.Abs(m.rate() - t.target) }

// isWithin allows for a small budget, under which no sample can show a small margin.
func (t *targetSearch) isWithin(m *sample, margin float64) bool {
	return m.episodes() == t.most && t.miss(m) <= max(margin, m.standardError())
}

func (t *targetSearch) areAcross(a, b *sample) bool {
	return (a.rate() < t.target) != (b.rate() < t.target)
}

func (t *targetSearch) play(m *sample, episodes int) error {
	if t.played+episodes-m.episodes() > t.limit {
		return errSpent
	}
	return t.fill(episodes, m)
}

// locate is a sequential test of which side of the target a sample is on. So values far from it cost little.
func (t *targetSearch) locate(m *sample) error {
	for episodes := min(64, max(t.most/8, 16)); ; episodes += episodes / 2 {
		if err := t.play(m, min(episodes, t.most)); err != nil || m.isRefused || episodes >= t.most {
			return err
		}
		if t.miss(m) > max(stoppingZ*m.standardError(), nearEnough) {
			return nil
		}
	}
}

func (t *targetSearch) try(start *sample, r *rule, value float64) (point, error) {
	p := point{t.newSample(with(start.changes, r, value), eval.Aiming, forSearch), value}
	t.tried = append(t.tried, p.sample)
	return p, t.locate(p.sample)
}

// offer takes a sample as the answer if it is nearer the target, with its uncertainty counted against it.
func (t *targetSearch) offer(m *sample) {
	if t.miss(m)+m.standardError() < t.miss(t.best)+t.best.standardError() {
		t.best = m
	}
}

// A walk moves one rule in one direction.
type walk struct {
	rule      *rule
	direction float64
	last      point
	hasEnded  bool
}

// changeOne looks for the smallest change to one rule that takes a sample to the target, or else nearest to it.
func (t *targetSearch) changeOne(start *sample, rules []*rule) error {
	var walks []*walk
	for _, r := range rules {
		from := point{start, r.Default}
		walks = append(walks, &walk{rule: r, direction: -1, last: from}, &walk{rule: r, direction: 1, last: from})
	}
	// Whether a rule does anything is judged against the start, so that must be known well.
	if err := t.play(start, max(start.episodes(), t.most/5)); err != nil {
		return err
	}
	for _, share := range []float64{0.1, 0.25, 0.5, 1, math.Inf(1)} {
		brackets, err := t.stepOut(start, walks, share)
		if err != nil {
			return err
		}
		slices.SortStableFunc(brackets, func(a, b bracket) int { return cmp.Compare(t.sizeOf(a), t.sizeOf(b)) })
		for _, b := range brackets {
			if err := t.closeIn(start, b); err != nil || t.isWithin(t.best, nearEnough) {
				return err
			}
		}
	}
	// No rule gets there alone. One that helps only a little needs more episodes to show it.
	for _, w := range walks {
		if w.hasEnded || w.last.sample == start {
			continue
		}
		if err := t.play(w.last.sample, max(w.last.episodes(), t.most/5)); err != nil {
			return err
		}
		if differ(w.last.sample, start) {
			t.offer(w.last.sample)
		}
	}
	return nil
}

// stepOut takes each walk to a share of its rule's value, and returns those that cross the target.
func (t *targetSearch) stepOut(start *sample, walks []*walk, share float64) (brackets []bracket, _ error) {
	// The most promising go first, in case the episodes run out.
	slices.SortStableFunc(walks, func(a, b *walk) int { return cmp.Compare(t.miss(a.last.sample), t.miss(b.last.sample)) })
	for _, w := range walks {
		value := w.valueAt(share)
		if w.hasEnded || (value-w.last.value)*w.direction <= 0 {
			continue
		}
		p, err := t.try(start, w.rule, value)
		// If the target is only a few points from the start, the start must be known as well as this to tell them apart.
		if err == nil && !p.isRefused && t.isWithin(p.sample, nearEnough) && !differ(p.sample, start) {
			err = t.play(start, max(start.episodes(), p.episodes()))
		}
		switch {
		case err != nil:
			return nil, err
		case p.isRefused:
		case differ(p.sample, start) && (t.areAcross(start, p.sample) || t.isWithin(p.sample, onTarget)):
			w.hasEnded = true
			brackets = append(brackets, bracket{w.rule, w.last, p})
			t.offer(p.sample)
			t.guessIn(start, brackets[0])
		case !t.areAcross(start, p.sample) && differ(p.sample, start) && t.miss(p.sample) > t.miss(start):
			w.hasEnded = true // it leads away from the target
		case !t.areAcross(start, p.sample):
			w.last = p
			if differ(p.sample, start) {
				t.offer(p.sample)
			}
		}
	}
	return brackets, nil
}

func (w *walk) valueAt(share float64) float64 {
	switch {
	case !math.IsInf(share, 1):
		return w.rule.moved(share * w.direction)
	case w.direction < 0:
		return w.rule.low
	}
	return w.rule.high
}

// interpolate returns how far along a bracket a win rate lies, if the log odds are linear there.
func (b bracket) interpolate(rate float64) float64 {
	near, far := stats.LogOdds(b.near.smoothed()), stats.LogOdds(b.far.smoothed())
	if near == far {
		return 0.5
	}
	return min(max((stats.LogOdds(min(max(rate, 0.001), 0.999))-near)/(far-near), 0), 1)
}

func (b bracket) valueAt(along float64) float64 {
	return b.near.value + float64(along*(b.far.value-b.near.value))
}

// sizeOf estimates the change that a bracket will need, as a share of its rule.
func (t *targetSearch) sizeOf(b bracket) float64 {
	return math.Abs(b.valueAt(b.interpolate(t.target))-b.rule.Default) / b.rule.scale()
}

func (t *targetSearch) guessIn(start *sample, b bracket) {
	slack := math.Abs(b.far.value-b.near.value) / 20
	value, exists := roundest(b.valueAt(b.interpolate(t.target)), slack, b.near.value, b.far.value, b.rule.stepBetween(b.near.value, b.far.value))
	t.guess = nil
	if exists && value >= b.rule.low && value <= b.rule.high {
		t.guess = &sample{changes: with(start.changes, b.rule, value)}
	}
}

// closeIn narrows a bracket to neighbouring round values. If the target is still between them, a further
// decimal tells a steep slope, which it then meets, from a cliff.
func (t *targetSearch) closeIn(start *sample, b bracket) error {
	earlier := t.best
	step := b.rule.stepBetween(b.near.value, b.far.value)
	if err := t.narrow(start, &b, step); err != nil || t.isWithin(t.best, nearEnough) {
		return err
	}
	if finer := b; !b.rule.Whole {
		if err := t.narrow(start, &finer, tidy(step/10)); err != nil || t.isWithin(t.best, nearEnough) {
			return err
		}
	}
	// Values beyond a cliff's edge may look better by chance, but are larger changes for nothing.
	t.best, t.guess = earlier, nil
	if _, isThisRule := earlier.changes[b.rule.Name]; isThisRule {
		t.best = start
	}
	for _, side := range []point{b.near, b.far} {
		if err := t.playSide(side.sample); err != nil {
			return err
		}
		if differ(side.sample, start) {
			t.offer(side.sample)
		}
	}
	if tidy(math.Abs(b.far.value-b.near.value)) <= 2*step {
		t.gap = &b
	}
	return nil
}

// playSide plays one side of a cliff in full if it may yet be near enough, which its sequential test did not ask.
func (t *targetSearch) playSide(m *sample) error {
	if err := t.play(m, max(m.episodes(), t.most/5)); err != nil || t.miss(m) > nearEnough+float64(stoppingZ*m.standardError()) {
		return err
	}
	return t.play(m, t.most)
}

// narrow is false position, kept off the bracket's ends so that it shrinks quickly at a cliff too.
func (t *targetSearch) narrow(start *sample, b *bracket, step float64) error {
	const margin = 0.15
	for !t.isWithin(b.near.sample, onTarget) && !t.isWithin(b.far.sample, onTarget) {
		t.guessIn(start, *b)
		width := math.Abs(b.far.value - b.near.value)
		aim := b.valueAt(min(max(b.interpolate(t.target), margin), 1-margin))
		slack := width * min(max(onTarget/math.Abs(b.far.rate()-b.near.rate()), margin/2), margin)
		value, exists := roundest(aim, slack, b.near.value, b.far.value, step)
		if !exists || value < b.rule.low || value > b.rule.high {
			return nil
		}
		p, err := t.try(start, b.rule, value)
		if err != nil || p.isRefused {
			return err
		}
		t.offer(p.sample)
		if t.areAcross(start, p.sample) {
			b.far = p
		} else {
			b.near = p
		}
	}
	for _, end := range []point{b.far, b.near} {
		if t.isWithin(end.sample, onTarget) {
			t.best = end.sample
		}
	}
	return nil
}
