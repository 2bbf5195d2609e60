package replay

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

func TestATraceHoldsWhatMindsThinkAndFeel(t *testing.T) {
	for name, e := range map[string]*config.Experiment{
		"utility":    labtest.Load(t, "town", "rules.days=1", "rules.villagers=6"),
		"planning":   labtest.Load(t, "town", "rules.days=1", "rules.villagers=6", "classes.villager.mind=planning"),
		"tree":       labtest.Load(t, "town", "rules.days=1", "rules.villagers=6", "classes.villager.mind=tree"),
		"moods":      labtest.Load(t, "fps", "rules.time_limit=20", "moods=true"),
		"low detail": labtest.Load(t, "town", "rules.days=1", "rules.villagers=6", "rules.detail.radius=8"),
	} {
		t.Run(name, func(t *testing.T) {
			episodeSpec, path := must(eval.PlayEpisode(e, nil, nil, 0)), filepath.Join(t.TempDir(), "trace.json")
			if err := must(RecordEpisode(t.Context(), e, episodeSpec)).Save(path); err != nil {
				t.Fatal(err)
			}
			trace, tick, moved := must(Read(path)), 0, map[float64]bool{}
			latest := map[int]string{}
			must(labtest.Observe(t, e, episodeSpec.Trial, eval.Observer{
				MindState: func(slot int, want *eval.MindState) {
					x := must(trace.Explain(tick, slot))
					if x.Dominant != want.Dominant || x.Dyad != want.Dyad || !slices.Equal(x.Personality, want.Personality) || len(x.Feelings) != len(want.Levels) ||
						!slices.EqualFunc(x.Decision.Reasons, want.Reasons, func(a Reason, b arenas.Reason) bool { return a == Reason{b.Line, b.Text} }) ||
						len(x.Decision.Reasons)+len(x.Decision.Steps) == 0 {
						t.Fatalf("want %+v in\n%s", want, x)
					}
					for i, feeling := range x.Feelings {
						moved[feeling.Value] = true
						if feeling.Name != want.Feelings[i] || !testenv.Near(feeling.Value, want.Levels[i], 0.0051) {
							t.Fatalf("tick %d has %v for %v", tick, feeling, want.Levels[i])
						}
					}
					latest[slot] = want.Dominant
				},
				Frame: func(*arenas.Frame) {
					for slot, dominant := range latest {
						if got := trace.strongestEmotion(&trace.NPCs[slot], tick); got != dominant && dominant != "" {
							t.Fatalf("tick %d colours NPC %d by %q, not %q", tick, slot, got, dominant)
						}
					}
					tick++
				},
			}))
			if len(moved) < 20 {
				t.Errorf("the feelings took only %d levels", len(moved))
			}
		})
	}
}

func TestATraceHoldsTheClockAndOneWayTies(t *testing.T) {
	e := labtest.Load(t, "town", "rules.days=1", "rules.dawn=5")
	episodeSpec := must(eval.PlayEpisode(e, nil, map[string]float64{"openness": 0.1}, 0))
	trace, tick, oneSided := must(RecordEpisode(t.Context(), e, episodeSpec)), 0, 0
	must(labtest.Observe(t, e, episodeSpec.Trial, eval.Observer{Frame: func(f *arenas.Frame) {
		if (trace.Night.at(tick) > 0) != f.Night {
			t.Fatalf("tick %d has the wrong light", tick)
		}
		for _, b := range f.Bodies {
			for _, want := range b.Ties {
				own, other := trace.relationshipsOf(actorIndex(b.Actor), tick), trace.relationshipsOf(actorIndex(want.To), tick)
				its := own[slices.IndexFunc(own, func(r Relationship) bool { return r.NPC == actorIndex(want.To) })]
				theirs := other[slices.IndexFunc(other, func(r Relationship) bool { return r.NPC == actorIndex(b.Actor) })]
				if *its.Opinion != roundToHundredths(want.Opinion) || *theirs.Theirs != *its.Opinion {
					t.Fatalf("tick %d does not hold %+v of %d", tick, want, b.Actor)
				}
				if its.Theirs == nil || *its.Theirs != *its.Opinion {
					oneSided++
				}
			}
		}
		tick++
	}}))
	text := must(trace.Explain(203, 0)).String()
	for _, want := range []string{"Tick 203 (day 2, 01:18)", "\nNeeds\n  hunger ", "\n  openness -0.8\n", " to 01:18\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in\n%s", want, text)
		}
	}
	if oneSided == 0 || strings.Contains(text, "lifespan") {
		t.Errorf("%d one-sided ties, and\n%s", oneSided, text)
	}
}

func TestDamageToAVillagerIsNamed(t *testing.T) {
	whole := must(Record(t.Context(), labtest.Load(t, "town", "rules.days=1", "rules.villagers=2"), Options{}))
	for want, damage := range map[string]func(*Trace, *npc){
		"start":    func(t *Trace, _ *npc) { t.Start = new(24.0) },
		"night":    func(t *Trace, _ *npc) { t.Night = track{1, 2, 0} },
		"signed":   func(t *Trace, _ *npc) { t.Signed = []string{"vanity"} },
		"needs":    func(t *Trace, _ *npc) { t.Needs = []string{"fame"} },
		"radius":   func(t *Trace, _ *npc) { t.Props = []prop{{Radius: 1e12}} },
		"reasons":  func(t *Trace, _ *npc) { t.Reasons = nil },
		"feeling":  func(_ *Trace, n *npc) { n.Feelings = n.Feelings[1:] },
		"dominant": func(_ *Trace, n *npc) { n.Dominant = track{1, 9, 0} },
		"dyad":     func(_ *Trace, n *npc) { n.Dyad = track{1, 9999, 0} },
		"tie":      func(_ *Trace, n *npc) { n.Ties = []tie{{To: track{1, 3, 0}}} },
	} {
		trace := *whole
		trace.NPCs = slices.Clone(whole.NPCs)
		damage(&trace, &trace.NPCs[0])
		if !strings.Contains(trace.firstProblem(), want) || whole.firstProblem() != "" {
			t.Errorf("want %q, got %q", want, trace.firstProblem())
		}
	}
}

func TestATownTooLargeToWatchIsRefused(t *testing.T) {
	if _, err := Record(t.Context(), labtest.Load(t, "town", "rules.villagers=1000", "rules.days=100"), Options{}); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), "at most 500 ticks") {
		t.Errorf("got %v", err)
	}
	trace, err := Record(t.Context(), labtest.Load(t, "town", fmt.Sprint("rules.villagers=", maxNPCs+1)), Options{})
	if trace != nil || !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), "at most 1000 NPCs") {
		t.Errorf("got %v", err)
	}
}
