package town

import (
	"fmt"
	"runtime"
	"testing"
	"unsafe"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
	"github.com/npc-emotion-lab/genie/internal/minds/utility"
)

// crowd starts a day with the preset's villagers: random personalities, live emotions and the utility mind.
func crowd(t testing.TB, villagers int, rules simtest.Rules) *game {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	parse := func(name string) *document.Node {
		file, err := document.Parse(name, []byte(simtest.PresetFile(t, Arena(), name)))
		must(err)
		return file
	}
	s := spec()
	words := minds.Vocabulary{Genes: arenas.Names(s.Emotions), Senses: s.Senses, Actions: s.Actions, Places: s.Places}
	emotions, err := feelings.Read(parse("feelings.yaml"), words, s.Events)
	must(err)
	words.Senses = append(words.Senses, feelings.Senses()...)
	design, err := utility.Read(parse("utility.yaml"), words)
	must(err)
	set, err := genome.NewSet(words.Genes...)
	must(err)
	stage, err := prepare(simtest.Setup(Arena(), simtest.PresetFile(t, Arena(), "village.level"), rules.With(simtest.Rules{"villagers": float64(villagers), "days": 1})))
	must(err)
	episode, result := &arenas.Episode{Seed: 1}, &arenas.Result{}
	for slot, genes := range set.Random(villagers, 1) {
		mind := emotions.Wrap(design.NewMind())
		mind.SetGenome(genes)
		mind.Reset(uint64(slot))
		episode.Minds = append(episode.Minds, mind)
	}
	result.Reset(villagers, len(events))
	g, err := stage.NewGame()
	must(err)
	g.(*game).begin(episode, result)
	return g.(*game)
}

// The weights are what an explanation shows of a villager's quirks.
func TestAVillagerExpandsAsItWas(t *testing.T) {
	g := crowd(t, 12, nil)
	simtest.Advance(t, g.tick, 150)
	known := 0
	for i := range g.villagers {
		v := &g.villagers[i]
		if v.companion != nil {
			continue
		}
		ask := func() string {
			v.collapse()
			g.sense(v)
			return fmt.Sprint(v.mind.Decide(&g.situation), v.mind.Explain(), v.mind.(minds.Mind).Feelings(nil))
		}
		before := v.persistentState
		if first, again := ask(), ask(); first != again || v.persistentState != before {
			t.Errorf("villager %d was %s, and is %s", i, first, again)
		}
		if v.ties[0].other != 0 {
			known++
		}
	}
	if known == 0 {
		t.Error("nobody had a relationship to keep")
	}
}

func heap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// An update is one villager sensing, feeling, deciding and acting. An operation is a whole day.
func BenchmarkCrowd(b *testing.B) {
	for _, c := range []struct {
		villagers int
		radius    float64
	}{{1000, 0}, {10_000, 0}, {100_000, 0}, {100_000, 0.5}} {
		b.Run(fmt.Sprintf("%d/radius=%v", c.villagers, c.radius), func(b *testing.B) {
			var bytes float64
			for b.Loop() {
				b.StopTimer()
				before := heap()
				g := crowd(b, c.villagers, simtest.Rules{"detail.radius": c.radius})
				b.StartTimer()
				simtest.Advance(b, g.tick, ticksPerDay)
				b.StopTimer()
				bytes = heap() - before
				runtime.KeepAlive(g)
				b.StartTimer()
			}
			b.ReportMetric(bytes/float64(c.villagers), "B/villager")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*c.villagers*ticksPerDay), "ns/villager-tick")
		})
	}
}

// Expanding draws the quirks again, and takes a first decision from the root.
func BenchmarkExpand(b *testing.B) {
	g := crowd(b, 100_000, simtest.Rules{"company.meetings": 0})
	simtest.Advance(b, g.tick, 10)
	for i := 0; b.Loop(); i = (i + 7919) % len(g.villagers) {
		v := &g.villagers[i]
		v.collapse()
		g.sense(v)
		v.mind.Decide(&g.situation)
	}
	b.ReportMetric(float64(unsafe.Sizeof(persistentState{})), "B/kernel")
}
