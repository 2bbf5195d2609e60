package calibrate

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

type trueCurve func(skill float64) float64

func straight(skill float64) float64 { return 0.1 + 0.8*skill }
func hard(skill float64) float64     { return 0.6 * skill * skill * skill }
func flat(float64) float64           { return 0.5 }

// jumpy leaps by 9 points at a third and at two thirds, as the RPG's curve does.
func jumpy(skill float64) float64 { return 0.07 + 0.63*skill + 0.09*min(2, math.Floor(3*skill)) }

func winsOf(rng *random.Stream, rate float64, games int) (wins int) {
	for range games {
		if rng.Chance(rate) {
			wins++
		}
	}
	return wins
}

func simulated(rng *random.Stream, rate trueCurve, episodes int) *curve {
	var wins [playedSkills]int
	for i := range wins {
		wins[i] = winsOf(rng, rate(playedSkill(i)), episodes/allShares*sharesOf(i))
	}
	return smooth(wins, episodes/allShares)
}

func holds(p Player, skill float64) bool {
	return p.Fits && p.Interval[0] <= skill && skill <= p.Interval[1]
}

// Each trial has new curves as well as new games, and the skills are the awkward ones.
func TestIntervalsHoldTheSkillOnKnownCurves(t *testing.T) {
	const trials = 200
	for name, c := range map[string]struct {
		rates           []trueCurve
		games, episodes int
		widest          float64
	}{
		"three games":             {[]trueCurve{jumpy}, 3, DefaultEpisodes, 0.85},
		"many games at a jump":    {[]trueCurve{jumpy, jumpy, jumpy}, 2000, DefaultEpisodes, 0.11},
		"more games than played":  {[]trueCurve{straight, hard}, 5000, minEpisodes, 0.25},
		"rows that tell little":   {[]trueCurve{straight, hard, flat}, 50, DefaultEpisodes, 0.3},
		"many rows of a few each": {[]trueCurve{hard, hard, hard, hard, jumpy, jumpy, straight, straight}, 2, minEpisodes, 0.55},
	} {
		rng, skills := random.New(1), []float64{0, 0.047, 0.333, 0.334, 0.667, 0.815, 1}
		held, width := make([]int, len(skills)), 0.0
		for range trials {
			var curves []*curve
			for _, rate := range c.rates {
				curves = append(curves, simulated(&rng, rate, c.episodes))
			}
			for s, skill := range skills {
				var rows []Row
				for i, rate := range c.rates {
					rows = append(rows, Row{Wins: winsOf(&rng, rate(skill), c.games), Games: c.games, pairing: i})
				}
				if p := fit(rows, curves); holds(p, skill) {
					held[s]++
					width += (p.Interval[1] - p.Interval[0]) / float64(trials*len(skills))
				}
			}
		}
		t.Logf("%s: held %v of %d, mean width %.2f", name, held, trials, width)
		for s, skill := range skills {
			if held[s] < trials*9/10 || !(width <= c.widest) {
				t.Errorf("%s: skill %v is held in %d of %d trials, with a mean width of %.2f", name, skill, held[s], trials, width)
			}
		}
	}
}

func TestVerdicts(t *testing.T) {
	rng := random.New(2)
	var curves []*curve
	for _, rate := range []trueCurve{straight, straight, straight, flat, func(float64) float64 { return 0 }} {
		curves = append(curves, simulated(&rng, rate, DefaultEpisodes))
	}
	for name, c := range map[string]struct {
		wins    map[int]int // of 200 games, by pairing; the line is the pairing plus 2
		verdict Verdict
		skill   float64 // or -1 for any
		vague   bool
		worst   int
	}{
		"middling":            {map[int]int{0: 100, 1: 104}, Fitted, 0.51, false, 0},
		"unbeaten":            {map[int]int{0: 200}, TooGood, 1, false, 2},
		"hopeless":            {map[int]int{0: 0}, TooPoor, 0, false, 2},
		"one odd row":         {map[int]int{0: 100, 1: 170, 2: 96}, Inconsistent, -1, false, 3},
		"skill is no help":    {map[int]int{3: 100}, Fitted, -1, true, 0},
		"nobody wins":         {map[int]int{4: 0}, Fitted, -1, true, 0},
		"won the unwinnable":  {map[int]int{4: 40}, TooGood, 1, false, 6},
		"odd on a flat curve": {map[int]int{0: 100, 3: 20}, Inconsistent, -1, false, 5},
	} {
		var rows []Row
		for pairing := range curves {
			if wins, played := c.wins[pairing]; played {
				rows = append(rows, Row{Line: pairing + 2, Wins: wins, Games: 200, pairing: pairing})
			}
		}
		p := fit(rows, curves)
		if p.Verdict != c.verdict || p.Fits != (c.verdict == Fitted) || p.Vague != c.vague || p.WorstLine != c.worst || c.skill >= 0 && !testenv.Near(p.Skill, c.skill, 0.04) {
			t.Errorf("%s: %+v", name, p)
		}
	}
}

func TestSmoothingKeepsALineEvenAtItsEnds(t *testing.T) {
	const share = 10 * (playedSkills - 1)
	var wins [playedSkills]int
	for i := range wins {
		wins[i] = int(math.Round(straight(playedSkill(i)) * float64(share*sharesOf(i))))
	}
	for step, rate := range smooth(wins, share).rate {
		if want := straight(skillAt(step)); !testenv.Near(rate, want, 1e-9) {
			t.Errorf("at skill %v the rate is %v, not %v", skillAt(step), rate, want)
		}
	}
	if effectiveGames := smooth(wins, DefaultEpisodes/allShares).effectiveGames[steps/2]; !testenv.Near(effectiveGames, 800, 50) {
		t.Errorf("the default episodes are worth %.0f games", effectiveGames)
	}
}

func TestChiSquared99(t *testing.T) {
	for _, freedom := range []int{1, 2, 5, 99} {
		if got, want := chiSquared99(freedom), (distuv.ChiSquared{K: float64(freedom)}).Quantile(0.99); !testenv.Near(got/want, 1, 0.01) {
			t.Errorf("%d degrees of freedom: %v, not %v", freedom, got, want)
		}
	}
}
