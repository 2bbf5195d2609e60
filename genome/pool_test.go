package genome

import (
	"bytes"
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// In the toy game, anger makes a soldier harder and yielding makes it easier.
func threat(genes Genome) float64 { return genes[1] - genes[4] }

func toyWinRate(cast []Genome, skill float64) float64 {
	return stats.FromLogOdds(skill - 3*threat(meanOf(cast)))
}

func toyEncounter(t testing.TB, p *Pool, skill float64, rng *random.Stream) {
	t.Helper()
	var wave []Genome
	for range 8 {
		npc := spawn(t, p)
		wave = append(wave, npc.Genome)
		p.Report(npc.ID, 100+10*(threat(npc.Genome)+rng.Float())-skill)
	}
	result := 0.0
	if rng.Chance(toyWinRate(wave, skill)) {
		result = 1
	}
	if err := p.EndEncounter(result); err != nil {
		t.Fatal(err)
	}
}

func soldiers() Ladder { return Ladder{Classes: map[string]Set{"soldier": FPS()}} }

// toyLadder has its rungs out of order, as a designer may name them.
func toyLadder() Ladder {
	ladder := soldiers()
	for i, anger := range [][2]float64{{0.6, 1}, {0, 0.2}, {0.2, 0.6}} {
		set, _ := FPS().Bound("angry", anger[0], anger[1])
		cast := set.Random(60, uint64(i))
		ladder.Rungs = append(ladder.Rungs, Rung{Name: "rung", WinRate: toyWinRate(cast, 0), Cast: map[string][]Genome{"soldier": cast}})
	}
	return ladder
}

func newPool(t testing.TB, ladder Ladder, seed uint64) *Pool {
	t.Helper()
	p, err := NewPool(ladder, PoolOptions{WinRate: 0.6, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func spawn(t testing.TB, p *Pool) NPC {
	npc, err := p.Spawn("soldier")
	if err != nil {
		t.Fatal(err)
	}
	return npc
}

func saved(t testing.TB, p *Pool) string {
	t.Helper()
	var text strings.Builder
	if err := p.Save(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestThePoolSettlesAtTheTargetForAnyPlayer(t *testing.T) {
	for name, ladder := range map[string]Ladder{"random": soldiers(), "ladder": toyLadder()} {
		for _, skill := range []float64{-0.8, 0.4, 1.8} {
			var rates, spread stats.Moments
			for seed := range uint64(40) {
				p, rng := newPool(t, ladder, seed), random.New(seed, 1)
				for range 80 {
					toyEncounter(t, p, skill, &rng)
				}
				var bold stats.Moments
				for _, genes := range p.Cast()["soldier"] {
					bold.Add(genes[2])
				}
				rates.Add(toyWinRate(p.Cast()["soldier"], skill))
				spread.Add(bold.SD())
			}
			if !testenv.Near(rates.Mean, 0.6, 0.07) || !(rates.SD() <= 0.14 && spread.Mean >= 0.22) {
				t.Errorf("from %s, skill %v wins %.2f, SD %.2f; a gene that matters little keeps an SD of %.2f", name, skill, rates.Mean, rates.SD(), spread.Mean)
			}
		}
	}
}

func TestAPoolStartsAtItsTargetOnALadderAndFollowsANewOne(t *testing.T) {
	p := newPool(t, toyLadder(), 1)
	if rate := toyWinRate(p.Cast()["soldier"], 0); !testenv.Near(rate, 0.6, 0.05) {
		t.Errorf("it starts at %.2f", rate)
	}
	if err := p.SetWinRate(0.35); err != nil {
		t.Fatal(err)
	}
	for range 15 {
		_ = p.EndEncounter(0.35) // says nothing of the player
	}
	if rate := toyWinRate(p.Cast()["soldier"], 0); !testenv.Near(rate, 0.35, 0.05) {
		t.Errorf("it moves to %.2f", rate)
	}
}

func TestATargetOutOfReachLeavesNoTrace(t *testing.T) {
	p := newPool(t, toyLadder(), 1)
	before := p.Status()
	if err := cmp.Or(p.SetWinRate(0.99), p.SetWinRate(0.6)); err != nil || p.Status() != before {
		t.Errorf("%+v became %+v: %v", before, p.Status(), err)
	}
}

func TestALadderOutranksScoresThatRunAgainstIt(t *testing.T) {
	p := newPool(t, toyLadder(), 1)
	for range 40 {
		for range 8 {
			npc := spawn(t, p)
			p.Report(npc.ID, -threat(npc.Genome))
		}
		_ = p.EndEncounter(1)
	}
	if rate, hardest := toyWinRate(p.Cast()["soldier"], 0), p.Ladder().Rungs[2].WinRate; !(rate <= hardest) {
		t.Errorf("after 40 wins the rate is %.2f, and that of the hardest rung %.2f", rate, hardest)
	}
}

func TestAFreakScoreIsSoonForgotten(t *testing.T) {
	p, rng := newPool(t, soldiers(), 1), random.New(1)
	for encounter := range 60 {
		toyEncounter(t, p, 0.4, &rng)
		if encounter == 1 {
			p.Report(spawn(t, p).ID, 1e30)
		}
	}
	if way := p.classes[0].geneSlopes(); !(threat(way) >= 0.9*geneShift*math.Sqrt2) {
		t.Errorf("harder is %.2f", way)
	}
}

func TestAnEditedLadder(t *testing.T) {
	const text = `{"classes": {"orc": [{"name": "angry"}]},
		"rungs": [{"win_rate": 0.5, "cast": {"orc": [[0.3]]}}]}`
	ladder, err := ReadLadder("l.json", strings.NewReader(text))
	if low, high := ladder.Classes["orc"].Bounds("angry"); err != nil || low != 0 || high != 1 {
		t.Errorf("%v to %v: %v", low, high, err)
	}
	for _, slip := range [][2]string{{"win_rate", "winrate"}, {`"win_rate": 0.5,`, ""}, {`"cast": {`, `"cast": {"ork": [[1]], `}} {
		if _, err := ReadLadder("l.json", strings.NewReader(strings.Replace(text, slip[0], slip[1], 1))); err == nil || !strings.HasPrefix(err.Error(), "l.json:2") {
			t.Errorf("%s: %v", slip, err)
		}
	}
}

func TestChangeIsGradualAndWithinBounds(t *testing.T) {
	ladder := toyLadder()
	ladder.Classes["soldier"], _ = FPS().Bound("yielding", 0.1, 0.3)
	p, rng := newPool(t, ladder, 1), random.New(2)
	for range 100 {
		before := p.Cast()["soldier"]
		toyEncounter(t, p, -9, &rng)
		changed := 0
		for place, genes := range p.Cast()["soldier"] {
			if !slices.Equal(genes, before[place]) {
				changed++
			}
			if !(genes[4] >= 0.1 && genes[4] <= 0.3) {
				t.Fatalf("%v is out of bounds", genes)
			}
		}
		if changed == 0 || changed > 12 {
			t.Fatalf("%d of 60 genomes changed", changed)
		}
	}
	if !p.Status().AtLimit {
		t.Error("a hundred losses left it short of its limit")
	}
	// The streak has not wound the difficulty up past its limit.
	for range 5 {
		_ = p.EndEncounter(1)
	}
	if p.Status().AtLimit {
		t.Error("five wins did not move it")
	}
}

func TestReportsThatComeLateTwiceOrNever(t *testing.T) {
	p := newPool(t, soldiers(), 1)
	late, forgotten := spawn(t, p), spawn(t, p)
	for range 200 {
		_ = p.EndEncounter(0.6)
	}
	before := saved(t, p)
	for _, score := range []float64{math.NaN(), math.Inf(1), -1e200} {
		if p.Report(late.ID, score) {
			t.Errorf("it took the score %v", score)
		}
	}
	if p.Report(0, 1) || p.Report(3, 1) || p.Report(late.ID+maxPending, 1) || p.EndEncounter(math.NaN()) == nil || p.SetWinRate(60) == nil || saved(t, p) != before {
		t.Error("a bad call was taken, or changed the pool")
	}
	if !p.Report(late.ID, 1) || p.Report(late.ID, 1) {
		t.Error("a late report must count once")
	}
	for range 3 * maxPending {
		spawn(t, p)
	}
	if p.Report(forgotten.ID, 1) || len(p.pending) > maxPending {
		t.Errorf("%d NPCs are remembered", len(p.pending))
	}
}

func TestTheGameCannotChangeThePoolsGenomes(t *testing.T) {
	ladder := toyLadder()
	p := newPool(t, ladder, 1)
	npc := spawn(t, p)
	before := saved(t, p)
	clear(npc.Genome)
	clear(p.Cast()["soldier"][0])
	clear(ladder.Rungs[0].Cast["soldier"][0])
	if saved(t, p) != before {
		t.Error("the pool shares memory with its caller")
	}
}

func TestARestoredPoolGoesOnAsTheSavedOneDoes(t *testing.T) {
	for seed := range uint64(6) {
		p, rng := newPool(t, []Ladder{soldiers(), toyLadder()}[seed%2], math.MaxUint64-seed), random.New(seed)
		var out []uint64
		for range 20 {
			out = append(out, spawn(t, p).ID)
			toyEncounter(t, p, 2, &rng)
		}
		restored, err := RestorePool("pool.json", strings.NewReader("\ufeff"+saved(t, p)))
		if err != nil {
			t.Fatal(err)
		}
		for _, pool := range []*Pool{p, restored} {
			rng := rng
			for _, id := range out {
				toyEncounter(t, pool, 0, &rng)
				if !pool.Report(id, rng.Float()) {
					t.Fatalf("NPC %d was lost", id)
				}
			}
		}
		if saved(t, p) != saved(t, restored) {
			t.Errorf("seed %d: the two have parted", seed)
		}
	}
}

func TestDamagedPoolsAreRefused(t *testing.T) {
	p := newPool(t, soldiers(), 1)
	spawn(t, p)
	text := saved(t, p)
	for want, change := range map[string][2]string{
		"newer":               {`{"format":1`, `{"format":2`},
		"cannot fill":         {`"size":60`, `"size":61`},
		"lesson is damaged":   {`"trend":[0,`, `"trend":[`},
		"member 0 is damaged": {`"genome":[`, `"genome":[0.5,`},
		"spawns old":          {`"ages":[0]`, `"ages":[1]`},
		"not a saved pool":    {`"ladder"`, `"other"`},
		"pool.json:1":         {`"encounters":0`, `"encounters":"many"`},
	} {
		_, err := RestorePool("pool.json", strings.NewReader(strings.Replace(text, change[0], change[1], 1)))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "pool.json") {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestALadderReadsBack(t *testing.T) {
	ladder := toyLadder()
	ladder.Classes["soldier"], _ = FPS().Bound("bold", 0, 0.5)
	var file bytes.Buffer
	if err := ladder.Save(&file); err != nil {
		t.Fatal(err)
	}
	if read, err := ReadLadder("ladder.json", &file); err != nil || !reflect.DeepEqual(read, ladder) {
		t.Errorf("it differs: %v", err)
	}
}

func TestBadPools(t *testing.T) {
	short := toyLadder()
	short.Rungs[1].Cast["soldier"][3] = Genome{1}
	for want, c := range map[string]struct {
		Ladder
		PoolOptions
	}{
		"win rate":         {soldiers(), PoolOptions{}},
		"size":             {soldiers(), PoolOptions{WinRate: 0.5, Size: 1}},
		"pace":             {soldiers(), PoolOptions{WinRate: 0.5, Pace: math.NaN()}},
		"no classes":       {Ladder{}, PoolOptions{WinRate: 0.5}},
		"no emotions":      {Ladder{Classes: map[string]Set{"ghost": {}}}, PoolOptions{WinRate: 0.5}},
		"soldier genome 3": {short, PoolOptions{WinRate: 0.5}},
	} {
		if _, err := NewPool(c.Ladder, c.PoolOptions); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
	if _, err := newPool(t, soldiers(), 1).Spawn("solder"); err == nil || !strings.Contains(err.Error(), `did you mean "soldier"`) {
		t.Error(err)
	}
}

func TestAPoolServesManyGoroutines(t *testing.T) {
	p := newPool(t, soldiers(), 1)
	var group sync.WaitGroup
	for seed := range uint64(8) {
		group.Go(func() {
			rng := random.New(seed)
			for range 20 {
				toyEncounter(t, p, 0, &rng)
				_, _, _ = saved(t, p), p.Cast(), p.SetWinRate(0.5)
			}
		})
	}
	group.Wait()
	if p.Status().Encounters != 160 || p.classes[0].scores.Reports != 1280 {
		t.Errorf("%d encounters and %d reports were counted", p.Status().Encounters, p.classes[0].scores.Reports)
	}
}

// The target is under 2 µs.
func BenchmarkSpawnAndReport(b *testing.B) {
	p, rng := newPool(b, soldiers(), 1), random.New(1)
	alive := make([]uint64, 10_000)
	for i := range alive {
		alive[i] = spawn(b, p).ID
	}
	for b.Loop() {
		gone := rng.Intn(len(alive))
		p.Report(alive[gone], rng.Float())
		alive[gone] = spawn(b, p).ID
	}
}

func BenchmarkEndEncounter(b *testing.B) {
	p := newPool(b, toyLadder(), 1)
	for b.Loop() {
		_ = p.EndEncounter(0.6)
	}
}
