package town

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

type rig struct {
	*simtest.Rig
	*game
	t *testing.T
}

// newRig starts an episode in which villagers meet whenever they can.
func newRig(t *testing.T, villagers int, rules simtest.Rules) rig {
	rules = simtest.Rules{"villagers": float64(villagers), "company.meetings": 10}.With(rules)
	r := simtest.New(t, Arena(), simtest.Setup(Arena(), simtest.PresetFile(t, Arena(), "village.level"), rules))
	g := r.Game.(*game)
	g.begin(r.Begin(1))
	return rig{r, g, t}
}

// do plays that many hours, with an action for each villager.
func (r rig) do(hours float64, actions ...string) {
	r.Choose = func(slot int) string { return actions[slot] }
	simtest.Advance(r.t, r.tick, int(math.Round(hours*10)))
}

// faceToFace returns two villagers who have just met.
func faceToFace(t *testing.T) rig {
	r := newRig(t, 2, nil)
	r.villagers[0].at, r.villagers[1].at = r.layout.focus, r.layout.focus
	r.do(0.1, "idle", "idle")
	if r.villagers[0].companion == nil {
		t.Fatal("they did not meet")
	}
	return r
}

func TestAnActionWorksOnlyAtItsPlace(t *testing.T) {
	r := newRig(t, 1, simtest.Rules{"speed": 5})
	v := &r.villagers[0]
	v.state[thirst] = 0.9
	r.do(0.5, "drink_water")
	if !(v.state[thirst] >= 0.9) || r.Sense(0, "arrived") == 1 {
		t.Errorf("it drank on the way: %v", v.state[thirst])
	}
	r.do(6, "drink_water")
	if !(v.state[thirst] <= 0.1) || r.Sense(0, "arrived") == 0 || r.layout.siteAt[v.at].marker != wellMarker {
		t.Errorf("it never drank: %v", v.state[thirst])
	}
}

func TestTheMarketNeedsDaylightAndMoney(t *testing.T) {
	r := newRig(t, 1, nil)
	r.villagers[0].state[wealth] = 0
	r.do(2, "eat_at_market")
	if r.Sense(0, "blocked") == 0 || r.Event(0, "meal") != 0 || r.Event(0, "setback") != 1 {
		t.Error("it ate for nothing")
	}
	r.do(2, "sell_wares")
	if !(r.Event(0, "earnings") > 0) {
		t.Error("it sold nothing")
	}
	r.do(12, "idle")
	r.do(1, "eat_at_market")
	if r.Sense(0, "night") == 0 || r.Event(0, "meal") != 0 {
		t.Error("it ate at night")
	}
}

func TestBerriesRunOut(t *testing.T) {
	r := newRig(t, 2, simtest.Rules{"food.regrowth": 0})
	r.do(3, "forage", "forage")
	if r.Sense(0, "has_food")+r.Sense(1, "has_food") != 1 || r.Sense(0, "berries") != 0 {
		t.Error("one meal should feed one of the two")
	}
	r.do(1, "eat_food", "eat_food")
	if !(r.Total("meal") > 0) || r.Sense(0, "has_food")+r.Sense(1, "has_food") != 0 {
		t.Error("the meal was not eaten")
	}
}

func TestOccupationsDiffer(t *testing.T) {
	r := newRig(t, occupations, nil)
	r.do(4, slices.Repeat([]string{"work_diligently"}, occupations)...)
	workplaces, earnings := map[*site]bool{}, map[float64]bool{}
	for slot, v := range r.villagers {
		workplaces[r.layout.siteAt[v.at]], earnings[r.Event(slot, "earnings")] = r.Sense(slot, "at_work") == 1, true
	}
	if len(workplaces) != occupations || len(earnings) != occupations || workplaces[outdoors] {
		t.Errorf("got %v and %v", workplaces, earnings)
	}
}

func TestBothMustAgreeToTalk(t *testing.T) {
	r := faceToFace(t)
	r.do(0.3, "socialise_nice", "idle")
	if r.Total("talk") != 0 || r.Event(0, "snub") != 1 || r.Sense(0, "meeting") == 1 {
		t.Error("one talked alone")
	}
}

func TestRelationshipsAreOneWay(t *testing.T) {
	r := faceToFace(t)
	r.do(1, "socialise_nice", "socialise_mean")
	if ofMean, ofNice := r.Sense(0, "relationship"), r.Sense(1, "relationship"); !(ofMean <= 0.3 && ofNice >= 0.65) || r.Event(0, "insult") == 0 || r.Event(1, "kindness") == 0 {
		t.Errorf("got %v and %v", ofMean, ofNice)
	}
	r.recordTotals()
	if r.Total("friendship") != 0 {
		t.Error("a friendship must be mutual")
	}
	r.do(3, "socialise_nice", "socialise_nice")
	r.recordTotals()
	if r.Total("friendship") != 2 {
		t.Error("they did not make friends")
	}
}

func TestAnAttackNeedsNoAgreement(t *testing.T) {
	for answer, event := range map[string]string{"fight": "fight", "flee": "flight"} {
		r := faceToFace(t)
		r.do(0.1, "fight", "idle")
		r.do(0.1, "fight", answer)
		if r.Sense(1, "attacked") != 1 || r.Event(1, "attacked") != 1 || r.Event(0, "attacked") != 0 || r.Event(1, event) == 0 || (r.villagers[0].companion == nil) != (answer == "flee") {
			t.Errorf("%s: got %v", answer, r.Result.Lives)
		}
	}
}

func TestTheWeakestTieIsForgotten(t *testing.T) {
	var p persistentState
	for other := range maxTies {
		p.changeOpinion(arenas.NPC(other), 0.3-float64(other)*0.06)
	}
	p.changeOpinion(arenas.NPC(99), 0.1)
	if p.tieTo(arenas.NPC(5)) != nil || p.tieTo(arenas.NPC(99)) == nil || !(p.opinionOf(arenas.NPC(maxTies-1)) <= 0.2) {
		t.Errorf("got %v", p.ties)
	}
}

func TestCompanionsAlwaysHaveEachOther(t *testing.T) {
	names := strings.Fields("seek_company seek_company socialise_nice socialise_mean fight flee wander sleep_on_the_spot")
	for seed := range uint64(5) {
		r, rng, met := newRig(t, 30, simtest.Rules{"detail.radius": float64(seed * 4), "company.rest": 0}), random.New(seed), 0
		r.Choose = func(slot int) string {
			if rng.Chance(0.2) {
				return random.Pick(&rng, names)
			}
			return actions[r.villagers[slot].action].name
		}
		for !simtest.Advance(t, r.tick, 1) {
			for i := range r.villagers {
				if v := &r.villagers[i]; v.companion != nil {
					met++
					if v.companion == v || v.companion.companion != v {
						t.Fatalf("seed %d, tick %d: villager %d is alone in its meeting", seed, r.Now, i)
					}
				}
			}
		}
		if met == 0 {
			t.Errorf("seed %d: nobody met", seed)
		}
	}
}

func TestAWalkAndAnErrandOutlastACollapse(t *testing.T) {
	r := newRig(t, 1, simtest.Rules{"detail.radius": 0.1, "detail.interval": 0.1, "speed": 8, "food.errand": 1.5, "food.berries": 1})
	r.do(6, "forage")
	if r.Sense(0, "has_food") != 1 {
		t.Errorf("it got as far as %+v", r.villagers[0].task)
	}
}

func TestAVisitEndsInAMeeting(t *testing.T) {
	r := newRig(t, 3, simtest.Rules{"company.meetings": 0})
	v, friend := &r.villagers[0], &r.villagers[2]
	r.do(0.2, "visit", "idle", "idle")
	if r.Sense(0, "blocked") == 0 {
		t.Error("with no friend, there is nobody to visit")
	}
	v.changeOpinion(r.villagers[1].actor, 0.1)
	v.changeOpinion(friend.actor, 0.3)
	for tick := 0; v.companion == nil && tick < 30; tick++ {
		r.do(0.1, "visit", "idle", "idle")
	}
	r.do(0.3, "joke", "idle", "joke")
	if v.companion != friend || r.Event(2, "kindness") == 0 {
		t.Fatal("it did not get to talk with the one it likes best")
	}
	r.do(2, "idle", "idle", "sleep_on_the_spot")
	r.do(0.5, "visit", "idle", "sleep_on_the_spot")
	if v.companion != nil || r.Sense(0, "blocked") == 0 {
		t.Error("it met a sleeper")
	}
}

func TestOnlookersHearThroughWallsUnlessAsleep(t *testing.T) {
	r := newRig(t, 2, nil)
	r.deciding, r.villagers[0].at = &r.villagers[0], r.Board.CellAt(grid.Point{X: 14, Y: 1})
	for x, want := range map[int]arenas.Perception{12: {Distance: 2, Hears: true}, 14: {Sees: true, Hears: true}} {
		r.villagers[1].at = r.Board.CellAt(grid.Point{X: x, Y: 1})
		if r.onlooker(arenas.NPC(1)) != want {
			t.Errorf("at %d it perceives %+v", x, r.onlooker(arenas.NPC(1)))
		}
	}
	r.villagers[1].action = sleepOnTheSpot
	if r.onlooker(arenas.NPC(1)).Hears || r.onlooker(arenas.NPC(1)).Sees {
		t.Error("a sleeper noticed")
	}
}

func TestAResidentKeepsItsStrongestTies(t *testing.T) {
	resident := arenas.Resident{Job: 1 + guard, Household: 3}
	for i := range 20 {
		resident.Ties = append(resident.Ties, arenas.Tie{To: arenas.NPC(i), Opinion: 0.5 - float64(i*7%20)/64})
	}
	var p persistentState
	homes := []*site{{}, {}}
	p.setResident(resident, homes)
	if p.home != homes[1] || p.occupation != guard {
		t.Errorf("it settled as %+v", p)
	}
	for i, given := range resident.Ties {
		if kept := p.opinionOf(given.To) == given.Opinion && given.Opinion != neutral; kept != (i*7%20 >= 20-maxTies) {
			t.Errorf("the tie %v: kept is %t", given, kept)
		}
	}
}

func TestMakingWayLeavesNoSleeperInADoorwayOrOnAnother(t *testing.T) {
	for makeWay, wantClear := range []bool{false, true} {
		const villagers = 48 // eight to a house of nine cells and a door
		r := newRig(t, villagers, simtest.Rules{"make_way": float64(makeWay), "company.meetings": 0})
		r.do(3, slices.Repeat([]string{"drink_water"}, villagers)...)
		r.do(3, slices.Repeat([]string{"sleep_at_home"}, villagers)...)
		taken, isClear := map[grid.Cell]bool{}, true
		for i := range r.villagers {
			v := &r.villagers[i]
			if !v.isAsleep() || r.layout.siteAt[v.at] != v.home {
				t.Fatalf("villager %d is not asleep at home", i)
			}
			isClear = isClear && !taken[v.at] && !r.layout.isDoorway[v.at]
			taken[v.at] = true
		}
		if isClear != wantClear {
			t.Errorf("with make_way at %d, all have a cell of their own indoors: %v", makeWay, isClear)
		}
	}
}
