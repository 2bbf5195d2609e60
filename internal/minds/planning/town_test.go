package planning

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

func TestAnAngryVillagerFightsAndAFrightenedOneFlees(t *testing.T) {
	answers, underAttack := map[[2]string]int{}, map[*villager]bool{}
	playTown(t, 60, nil, func(v *villager, action string) {
		isAttacked := v.senses("attacked")
		if isAttacked && !underAttack[v] {
			for _, feeling := range []string{"angry", "afraid"} {
				if v.senses(feeling) {
					answers[[2]string{feeling, action}]++
				}
			}
		}
		underAttack[v] = isAttacked
	})
	if len(answers) != 2 || answers[[2]string{"angry", "fight"}] < 3 || answers[[2]string{"afraid", "flee"}] < 3 {
		t.Errorf("those attacked answered so: %v", answers)
	}
}

func TestAPlanWhoseFoodDisappearsIsRemade(t *testing.T) {
	remade, wasForaging := 0, map[*villager]bool{}
	events := playTown(t, 5, map[string]float64{"food.berries": 0.1, "food.regrowth": 0.2}, func(v *villager, action string) {
		if wasForaging[v] && !v.senses("berries") && !v.senses("has_food") {
			why := explanation(v)
			if action == "forage" {
				t.Fatalf("it goes on to the empty bushes: %s", why)
			}
			if strings.HasPrefix(why, "replanned: berries became false during forage; goal eat") {
				remade++
			}
		}
		wasForaging[v] = action == "forage"
	})
	if remade < 3 || !(events["want"] <= 1) {
		t.Errorf("%d plans were remade, and a villager was in want for %v hours", remade, events["want"])
	}
}

func TestVillagersMeetTheirNeedsAtEitherDetail(t *testing.T) {
	done := map[string]bool{}
	full := playTown(t, 5, nil, func(_ *villager, action string) { done[action] = true })
	if thrives := full["needs_met"] >= 0.8 && full["earnings"] >= 0.1 && full["friendship"] >= 0.5; !thrives || len(done) < 15 {
		t.Errorf("with %d actions, a life has %v", len(done), full)
	}
	low := playTown(t, 5, map[string]float64{"detail.radius": 1}, func(*villager, string) {})
	if copes := low["needs_met"] >= 0.6 && low["earnings"] >= 0.05; !copes {
		t.Errorf("at low detail a life has %v", low)
	}
}

func TestATalkIsBrokenOffOnlyForAnUrgentNeed(t *testing.T) {
	p := newTestMind(preset("planning.yaml"))
	p.expect(t, 0, senses{"energy": 1, "sociability": 0.9, "relationship": 0.5, "meeting": 1, "arrived": 1}, "socialise_nice", "goal chat")
	p.expect(t, 0.1, senses{"talking": 1, "thirst": 0.8}, "socialise_nice", "goal chat")
	p.expect(t, 0.1, senses{"thirst": 0.95}, "drink_water", "broke off chat; goal drink: urgent")
}

func TestTalkingAndWanderingVaryWithTheDominantEmotion(t *testing.T) {
	for feeling, want := range map[string][2]string{
		"arrived": {"socialise_nice", "wander"}, "joyful": {"joke", "sing"}, "sad": {"confide", "mope"},
		"angry": {"socialise_mean", "run_about"}, "afraid": {"socialise_nice", "pray_at_church"},
	} {
		newTestMind(preset("planning.yaml")).expect(t, 0, senses{"energy": 1, "sociability": 0.9, "relationship": 0.5, "meeting": 1, feeling: 1}, want[0], "goal chat")
		newTestMind(preset("planning.yaml")).expect(t, 0, senses{"energy": 1, "night": 1, feeling: 1}, want[1], "goal wander")
	}
}

// A recording is what one villager sensed in its life.
type recording struct {
	situations []arenas.Situation
}

func recordLives(t testing.TB, episodes int) (lives []*recording) {
	t.Helper()
	own := map[*villager]*recording{}
	playTown(t, episodes, nil, func(v *villager, _ string) {
		if own[v] == nil {
			own[v] = &recording{}
			lives = append(lives, own[v])
		}
		own[v].situations = append(own[v].situations, arenas.Situation{Time: v.Situation().Time, Senses: slices.Clone(v.Situation().Senses[:len(arena.Spec.Senses)])})
	})
	return lives
}

func (r *recording) replay(m *feelings.Mind, take func(arenas.Decision)) {
	m.SetGenome(average)
	m.Reset(7)
	for i := range r.situations {
		m.Notice(arenas.Notice{Event: i % len(arena.Spec.Events), Amount: 0.1})
		take(m.Decide(&r.situations[i]))
	}
}

func TestAResetMindIsAsGoodAsNewAndAllocatesNothing(t *testing.T) {
	lives, newMind := recordLives(t, 1), presetMinds()
	used := newMind()
	for _, life := range lives {
		var first, again []arenas.Decision
		life.replay(newMind(), func(d arenas.Decision) { first = append(first, d) })
		life.replay(used, func(d arenas.Decision) { again = append(again, d) })
		if !slices.Equal(first, again) {
			t.Fatal("an earlier life changes its decisions")
		}
	}
	if allocations := testing.AllocsPerRun(3, func() { lives[0].replay(used, func(arenas.Decision) {}) }); allocations > 0 {
		t.Errorf("a life allocates %v times", allocations)
	}
}

func bytesPerMind() float64 {
	var before, after runtime.MemStats
	newMind, kept := presetMinds(), make([]*feelings.Mind, 1000)
	runtime.ReadMemStats(&before)
	for i := range kept {
		kept[i] = newMind()
	}
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / float64(len(kept))
}

func TestAMindWithFeelingsIsSmall(t *testing.T) {
	if size := bytesPerMind(); size >= 900 {
		t.Errorf("it takes %v bytes", size)
	}
}

// BenchmarkDecide times one event and one decision, with feelings, over the situations of real lives.
func BenchmarkDecide(b *testing.B) {
	lives, m, decisions := recordLives(b, 1), presetMinds()(), 0
	for i := 0; b.Loop(); i++ {
		lives[i%len(lives)].replay(m, func(arenas.Decision) { decisions++ })
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(decisions), "ns/decision")
	b.ReportMetric(bytesPerMind(), "B/mind")
}

// BenchmarkFirstDecision is what variety pays for each situation: a reset, and a plan from nothing.
func BenchmarkFirstDecision(b *testing.B) {
	lives, m := recordLives(b, 1), presetMinds()()
	m.SetGenome(average)
	for i := 0; b.Loop(); i++ {
		situations := lives[i%len(lives)].situations
		m.Reset(uint64(i))
		m.Decide(&situations[i*7%len(situations)])
	}
}
