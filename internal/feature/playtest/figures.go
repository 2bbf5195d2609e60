package playtest

import (
	"cmp"
	"maps"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// A Report holds the figures of one or more playtests.
type Report struct {
	// Scripted marks a dry run, in which no person played or answered.
	Scripted bool          `json:"scripted"`
	Arenas   []ArenaReport `json:"arenas"`
}

// An ArenaReport holds those of one arena. A form's are missing until someone has answered it.
type ArenaReport struct {
	Arena        string          `json:"arena"`
	Participants int             `json:"participants"`
	Unfinished   int             `json:"unfinished"` // of those, who have yet to answer a form
	Rows         []Row           `json:"rows"`
	Blind        *BlindFigures   `json:"blind,omitempty"`
	Pairs        []PairFigures   `json:"pairs,omitempty"`
	Ratings      []RatingFigures `json:"ratings,omitempty"`
}

// A Share is a count out of a total, with the 95% Wilson interval of their ratio.
type Share struct {
	Count    int        `json:"count"`
	Of       int        `json:"of"`
	Interval [2]float64 `json:"interval"`
}

// ShareOf returns a share of independent trials.
func ShareOf(count, of int) Share {
	if of == 0 {
		return Share{Interval: [2]float64{0, 1}}
	}
	return Share{count, of, stats.Wilson(count, of)}
}

// Rate returns the ratio, or 0 if there were no trials.
func (s Share) Rate() float64 { return float64(s.Count) / float64(max(s.Of, 1)) }

// PairFigures count those who noticed a pair.
type PairFigures struct {
	Pair
	Noticed Share `json:"noticed"`
}

// RatingFigures count an emotion's ratings.
type RatingFigures struct {
	Emotion      string `json:"emotion"`
	Counts       []int  `json:"counts"` // for each of the grades
	GoodOrBetter Share  `json:"good_or_better"`
}

// The verdicts of the blind form.
const (
	AboveChance = "above_chance"
	AtChance    = "chance" // the interval holds the chance level
	BelowChance = "below_chance"
)

// BlindFigures say how often participants named the emotion of the marked NPCs.
type BlindFigures struct {
	Emotions  []string `json:"emotions"`
	Confusion [][]int  `json:"confusion"` // by the true emotion, and then by the one named
	Right     Share    `json:"right"`
	Chance    float64  `json:"chance"`
	Verdict   string   `json:"verdict"`
}

// Summarise gives the figures of playtests that [Merge] has accepted.
func Summarise(all []*Records) *Report {
	report := &Report{Scripted: all[0].Scripted}
	for i, first := range all {
		if slices.ContainsFunc(all[:i], func(r *Records) bool { return r.Arena == first.Arena }) {
			continue
		}
		arena, pooled := ArenaReport{Arena: first.Arena}, Records{Setup: first.Setup}
		var answers []*Answers
		for _, r := range all[i:] {
			if r.Arena != first.Arena {
				continue
			}
			arena.Participants += len(r.participants())
			arena.Unfinished += r.unfinishedCount()
			if r.Study.Has(Pairs) {
				pooled.Study = r.Study // the others lack the pairs
			}
			pooled.Playthroughs = append(pooled.Playthroughs, r.Playthroughs...)
			for _, code := range slices.Sorted(maps.Keys(r.Answers)) {
				answers = append(answers, r.Answers[code])
			}
		}
		arena.Rows = append([]Row{}, pooled.rows()...)
		if s := pooled.Study; s != nil {
			arena.Blind, arena.Pairs, arena.Ratings = s.blindFigures(answers), s.pairFigures(answers), s.ratingFigures(answers)
		}
		report.Arenas = append(report.Arenas, arena)
	}
	return report
}

func (r *Records) unfinishedCount() (count int) {
	s := r.Study
	for _, code := range r.participants() {
		a := cmp.Or(r.Answers[code], &Answers{})
		if s.Has(Blind) && len(a.Blind) < len(s.Emotions) || s.Has(Pairs) && a.Pairs == nil || s.Has(Ratings) && a.Ratings == nil {
			count++
		}
	}
	return count
}

func (s *Study) pairFigures(answers []*Answers) (figures []PairFigures) {
	answers = slices.DeleteFunc(slices.Clone(answers), func(a *Answers) bool { return a.Pairs == nil })
	if len(answers) == 0 {
		return nil
	}
	for _, pair := range s.Pairs {
		noticed := 0
		for _, a := range answers {
			if a.Pairs[pair.Name()] {
				noticed++
			}
		}
		figures = append(figures, PairFigures{pair, ShareOf(noticed, len(answers))})
	}
	return figures
}

func (s *Study) ratingFigures(answers []*Answers) (figures []RatingFigures) {
	answers = slices.DeleteFunc(slices.Clone(answers), func(a *Answers) bool { return a.Ratings == nil })
	if len(answers) == 0 {
		return nil
	}
	for _, emotion := range s.Emotions {
		counts, good := make([]int, len(Grades)), 0
		for _, a := range answers {
			grade := slices.Index(Grades, a.Ratings[emotion.Name])
			counts[grade]++
			if grade >= slices.Index(Grades, "good") {
				good++
			}
		}
		figures = append(figures, RatingFigures{emotion.Name, counts, ShareOf(good, len(answers))})
	}
	return figures
}

// blindFigures allow for the answers of one participant being alike. The interval is Wilson's, on the number of
// answers divided by the design effect, which is the variance between participants over that of independent answers.
func (s *Study) blindFigures(answers []*Answers) *BlindFigures {
	f := &BlindFigures{Chance: 1 / float64(len(s.Emotions)), Verdict: AtChance}
	for _, emotion := range s.Emotions {
		f.Emotions = append(f.Emotions, emotion.Name)
		f.Confusion = append(f.Confusion, make([]int, len(s.Emotions)))
	}
	var each []Share
	for _, a := range answers {
		own := Share{Of: len(a.Blind)}
		for condition, named := range a.Blind {
			f.Confusion[s.position(condition)][s.position(named)]++
			if named == condition {
				own.Count++
			}
		}
		if own.Of > 0 {
			each = append(each, own)
		}
		f.Right.Count += own.Count
		f.Right.Of += own.Of
	}
	if len(each) == 0 {
		return nil
	}
	f.Right.Interval = stats.WilsonOfShare(f.Right.Rate(), float64(f.Right.Of)/designEffect(f.Right, each))
	if f.Right.Interval[0] > f.Chance {
		f.Verdict = AboveChance
	} else if f.Right.Interval[1] < f.Chance {
		f.Verdict = BelowChance
	}
	return f
}

// designEffect is at least 1, which it also is where no participant differs from another.
func designEffect(all Share, each []Share) float64 {
	rate, participants := all.Rate(), float64(len(each))
	if len(each) < 2 || all.Count == 0 || all.Count == all.Of {
		return 1
	}
	squares := 0.0
	for _, own := range each {
		residual := float64(own.Count) - float64(rate*float64(own.Of))
		squares += float64(residual * residual)
	}
	return max(1, squares*participants/(participants-1)/(float64(all.Of)*rate*(1-rate)))
}
