package planning

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

const shopper = `arrived: arrived
blocked: blocked
patience: 2
facts: {fed: hunger < 0.1, rich: wealth > 0.5, quenched: thirst < 0.1}
deeds: [sung]
goals:
  drink: {need: thirst, when: thirst > 0.3, urgent: thirst > 0.9, until: quenched}
  eat: {need: hunger, until: fed}
  play: {need: mood, until: sung}
actions:
  work_diligently: {gives: rich, duration: 3}
  buy_food: {to_start: rich, needs: not night, gives: has_food}
  eat_food: {needs: has_food, gives: fed}
  steal_food: {gives: fed, cost: 5}
  drink_water: {gives: quenched}
  sing: {gives: sung, place: church, duration: 2}
`

func TestAPlanIsFollowedStepByStep(t *testing.T) {
	p := newTestMind(shopper)
	p.expect(t, 0, senses{"hunger": 0.6, "thirst": 0.5, "arrived": 1}, "work_diligently", "goal eat: need 0.60; the plan costs 3.00")
	p.expect(t, 1, senses{"thirst": 0.8}, "work_diligently", "step 1 (now)")
	p.expect(t, 1, senses{"wealth": 0.6}, "buy_food", "step 1 (done): work_diligently; step 2 (now): buy_food; step 3 (next): eat_food")
	var lines []int
	for _, reason := range p.Explain() {
		lines = append(lines, reason.Line)
	}
	if !slices.Equal(lines, []int{8, 11, 12, 13}) {
		t.Errorf("the reasons point at the lines %v", lines)
	}
	p.expect(t, 0.1, senses{"wealth": 0.4}, "buy_food", "step 2 (now)")
	p.expect(t, 0.1, senses{"has_food": 1}, "eat_food", "step 3 (now)")
	p.expect(t, 0.1, senses{"hunger": 0, "has_food": 0}, "drink_water", "reached the goal eat; goal drink")
	p.expect(t, 0.1, senses{"thirst": 0}, "idle", "no goal")
}

func TestALaterStepThatBecomesInvalidIsNoticedAtOnce(t *testing.T) {
	p := newTestMind(shopper)
	p.expect(t, 0, senses{"hunger": 0.6}, "work_diligently", "")
	p.expect(t, 1, senses{"night": 1, "thirst": 0.8}, "steal_food", "replanned: night became true during work_diligently")
}

func TestABlockedActionIsLeftAloneForAWhile(t *testing.T) {
	p := newTestMind(shopper)
	p.expect(t, 0, senses{"hunger": 0.6, "wealth": 1, "arrived": 1}, "buy_food", "")
	p.expect(t, 0.1, senses{"blocked": 1}, "steal_food", "replanned: buy_food was blocked")
	p.expect(t, 0.1, nil, "idle", "gave up eat: steal_food was blocked")
	p.expect(t, 1.8, senses{"blocked": 0}, "idle", "")
	p.expect(t, 0.2, nil, "buy_food", "")
	p.Collapse()
	p.expect(t, 1, senses{"blocked": 1}, "steal_food", "")
}

func TestTimeRunsOnlyAtTheActionsPlace(t *testing.T) {
	p := newTestMind(shopper)
	p.expect(t, 0, senses{"mood": 0.2}, "sing", "")
	if place := p.Decide(&p.situation).Place; words.Places[place-1].Name != "church" {
		t.Errorf("it goes to place %d", place)
	}
	p.expect(t, 5, senses{"hunger": 0.6}, "sing", "")
	p.expect(t, 1, senses{"arrived": 1}, "sing", "")
	p.expect(t, 1, nil, "work_diligently", "reached the goal play")
	p.expect(t, 3, senses{"thirst": 0.7}, "drink_water", "work_diligently had run its time")
}

func TestWhimVariesTheChoiceBetweenEqualPlans(t *testing.T) {
	for whim, want := range map[string]int{"0": 1, "0.2": 2} {
		p, chosen := newTestMind("{whim: "+whim+", deeds: x, goals: {g: {need: 1, until: x}}, actions: {sing: {gives: x}, mope: {gives: x}, flee: {gives: x, cost: 1.3}}}"), map[int]bool{}
		for seed := range uint64(50) {
			p.Reset(seed)
			chosen[p.Decide(&p.situation).Action] = true
		}
		if len(chosen) != want {
			t.Errorf("a whim of %s gives the actions %v", whim, chosen)
		}
	}
}

// A toyAction is an action over the first few senses, each of which is a bit of a state.
type toyAction struct {
	needs, gives factSet
	cost         float64
}

const toyFacts = 5

func randomFactSet(rng *random.Stream, most int) (c factSet, text string) {
	var items []string
	for range most {
		switch fact := rng.Intn(toyFacts); {
		case c.facts()>>fact&1 != 0:
		case rng.Chance(0.7):
			c.yes, items = c.yes|1<<fact, append(items, senseNames[fact])
		default:
			c.no, items = c.no|1<<fact, append(items, "not "+senseNames[fact])
		}
	}
	return c, "[" + strings.Join(items, ", ") + "]"
}

func holdsIn(c factSet, state uint64) bool { return factSet{state, ^state}.includes(c) }

// cheapestForwards tries everything, over whole states, which the mind never does.
func cheapestForwards(toys []toyAction, start uint64, goal factSet) float64 {
	costs, best := slices.Repeat([]float64{math.Inf(1)}, 1<<toyFacts), math.Inf(1)
	costs[start] = 0
	for range maxPlan {
		for state, cost := range slices.Clone(costs) {
			for _, a := range toys {
				if next := uint64(state)&^a.gives.no | a.gives.yes; holdsIn(a.needs, uint64(state)) {
					costs[next] = min(costs[next], cost+a.cost)
					if holdsIn(goal, next) {
						best = min(best, cost+a.cost)
					}
				}
			}
		}
	}
	return best
}

func TestTheSearchFindsWhatAnExhaustiveOneDoes(t *testing.T) {
	rng, longest, compared := random.New(1), 0, 0
	for range 300 {
		goal, until := randomFactSet(&rng, 2)
		text, toys := "goals: {g: {need: 1, until: "+until+"}}\nactions:\n", make([]toyAction, 8)
		for i := range toys {
			needs, needsText := randomFactSet(&rng, rng.Intn(3))
			gives, givesText := randomFactSet(&rng, 1+rng.Intn(2))
			toys[i] = toyAction{needs, gives, float64(rng.Intn(6))}
			text += fmt.Sprintf("  a%d: {do: idle, needs: %s, gives: %s, cost: %v}\n", i, needsText, givesText, toys[i].cost)
		}
		design, err := read(text)
		if err != nil {
			if !strings.Contains(err.Error(), "no action can reach") {
				t.Fatal(err)
			}
			continue
		}
		m, situation := design.NewMind().(*mind), arenas.Situation{Senses: make([]float64, len(senseNames))}
		for start := range uint64(1 << toyFacts) {
			for fact := range toyFacts {
				situation.Senses[fact] = float64(start >> fact & 1)
			}
			m.Reset(0)
			m.Decide(&situation)
			want := cheapestForwards(toys, start, goal)
			if wantsPlan := !holdsIn(goal, start) && !math.IsInf(want, 1); wantsPlan != (m.goal != none) || wantsPlan && m.cost != want {
				t.Fatalf("from %05b the least cost is %v, but: %s\n%s", start, want, explanation(m), text)
			}
			if m.goal == none {
				continue
			}
			state, steps := start, m.goals[0].steps
			for at := m.first; at != none; at = steps[at].following {
				a := toys[steps[at].action]
				if !holdsIn(a.needs, state) {
					t.Fatalf("from %05b a step cannot start: %s\n%s", start, explanation(m), text)
				}
				state = state&^a.gives.no | a.gives.yes
			}
			if !holdsIn(goal, state) {
				t.Fatalf("from %05b the plan misses the goal: %s\n%s", start, explanation(m), text)
			}
			longest, compared = max(longest, steps[m.first].remaining+1), compared+1
		}
	}
	if compared < 1000 || longest < 4 {
		t.Errorf("compared only %d plans, of up to %d steps", compared, longest)
	}
}
