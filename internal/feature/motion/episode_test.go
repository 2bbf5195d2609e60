package motion

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
)

const (
	moving = iota
	waiting
)

func oneNPC() *episode {
	return &episode{actions: []arenas.Entry{{Name: "move"}, {Name: "wait", Waits: true}}, lives: make([]life, 1), occupied: map[cell]bool{}}
}

// follow shows an alert NPC for a tick at each digit of a path, which is its column. Change may alter each tick.
func follow(path string, change func(e *episode, tick int, frame *arenas.Frame)) (kinds []Kind) {
	e := oneNPC()
	for tick, digit := range path {
		frame := &arenas.Frame{Time: float64(tick) / 10, Bodies: []arenas.Body{{Actor: arenas.NPC(0), At: arenas.Point{X: float64(digit - '0')}, Alert: true, Wounds: 0.5}}}
		e.action(0, nil, moving)
		if change != nil {
			change(e, tick, frame)
		}
		e.frame(frame)
	}
	for _, fault := range e.lives[0].faults() {
		kinds = append(kinds, fault.Kind)
	}
	return kinds
}

// slowly stays for that many ticks at each cell of a path.
func slowly(path string, ticks int) (slow string) {
	for _, digit := range path {
		slow += strings.Repeat(string(digit), ticks)
	}
	return slow
}

func TestWhatCountsAsJitter(t *testing.T) {
	for _, c := range []struct {
		name, path string
		want       bool
	}{
		{"two cells for 2.1 s", slowly("010101010", 3), true},
		{"two cells for exactly 2 s", slowly("0101010", 4), false},
		{"three cells", slowly("012101210", 4), true},
		{"slow hops", slowly("01010", 15), true},
		{"a step now and then", slowly("0101010", 16), false},
		{"pacing over four cells", slowly("0123210123210", 4), false},
		{"turning round once", slowly("4321234", 10), false},
		{"hops with headway", slowly("0101232345456767", 3), false},
	} {
		if got := slices.Contains(follow(c.path, nil), Jitter); got != c.want {
			t.Errorf("%s: jitter is %v, want %v", c.name, got, c.want)
		}
	}
}

func TestWhatCountsAsStuck(t *testing.T) {
	if follow(slowly("0", 101), nil) != nil || follow(slowly("01", 90), nil) != nil {
		t.Error("10 s on one cell, or 9 s on each of two, counts as stuck")
	}
	midway := func(do func(*episode, *arenas.Frame)) func(*episode, int, *arenas.Frame) {
		return func(e *episode, tick int, f *arenas.Frame) {
			if tick == 75 {
				do(e, f)
			}
		}
	}
	for _, c := range []struct {
		name   string
		change func(*episode, int, *arenas.Frame)
		want   bool
	}{
		{"no reason", nil, true},
		{"unaware", func(_ *episode, _ int, f *arenas.Frame) { f.Bodies[0].Alert = false }, false},
		{"down", func(_ *episode, _ int, f *arenas.Frame) { f.Bodies[0].Down = true }, false},
		{"waiting", func(e *episode, _ int, _ *arenas.Frame) { e.action(0, nil, waiting) }, false},
		{"waiting for one tick", midway(func(e *episode, _ *arenas.Frame) { e.action(0, nil, waiting) }), true},
		{"healing", midway(func(_ *episode, f *arenas.Frame) { f.Bodies[0].Wounds = 0.4 }), false},
		{"its own cue", midway(func(_ *episode, f *arenas.Frame) { f.Cues = []arenas.Cue{{By: arenas.NPC(0)}} }), false},
		{"the player's cue", midway(func(_ *episode, f *arenas.Frame) { f.Cues = []arenas.Cue{{By: arenas.ThePlayer}} }), true},
		{"its own event", midway(func(e *episode, _ *arenas.Frame) { e.notice(0, arenas.Notice{Source: arenas.NPC(0)}) }), false},
		{"being hit", midway(func(e *episode, _ *arenas.Frame) { e.notice(0, arenas.Notice{Source: arenas.ThePlayer}) }), true},
	} {
		if got := slices.Contains(follow(slowly("0", 150), c.change), Stuck); got != c.want {
			t.Errorf("%s: stuck is %v, want %v", c.name, got, c.want)
		}
	}
}

// The sliding window must agree with trying every stretch of a random walk.
func TestJitterMatchesItsDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	found := 0
	const walks = 500
	for range walks {
		cells, ticks, path := []byte{'4'}, []int{0}, "4"
		for range 8 {
			last := cells[len(cells)-1]
			path += strings.Repeat(string(last), rng.IntN(20))
			cells, ticks = append(cells, last+byte(2*rng.IntN(2))-1), append(ticks, len(path))
			path += string(cells[len(cells)-1])
		}
		want := false
		for first := 1; first < len(cells); first++ {
			for last := first + 1; last < len(cells) && ticks[last]-ticks[last-1] <= 15; last++ {
				distinct := len(slices.Compact(slices.Sorted(slices.Values(cells[first-1 : last+1]))))
				want = want || distinct <= 3 && last-first+1-(distinct-1) >= 3 && ticks[last]-ticks[first] > 20
			}
		}
		if got := slices.Contains(follow(path, nil), Jitter); got != want {
			t.Fatalf("%s: jitter is %v, want %v", path, got, want)
		}
		if want {
			found++
		}
	}
	if found < walks/10 || found > walks*9/10 {
		t.Errorf("%d of %d walks jitter, which tests only one answer", found, walks)
	}
}

func TestSharedCellsAndThePlayersStand(t *testing.T) {
	e := oneNPC()
	for tick, npc := range []arenas.Body{{}, {At: arenas.Point{X: 0.4}}, {At: arenas.Point{X: 0.6}}, {Down: true}, {}} {
		npc.Actor = arenas.NPC(0)
		player := arenas.Body{Actor: arenas.ThePlayer, At: arenas.Point{Y: float64(tick / 4)}}
		e.frame(&arenas.Frame{Time: float64(tick), Bodies: []arenas.Body{player, npc}})
	}
	if e.sharedTicks != 1 || e.player.longest != 3 {
		t.Errorf("%d shared ticks and a stand of %v s, want 1 and 3", e.sharedTicks, e.player.longest)
	}
}

func TestAMindWithNoTreeFlipsByName(t *testing.T) {
	var c choices
	for tick := range 30 {
		c.add(float64(tick)/10, []string{"go", "back"}[tick/3%2], dtree.Explanation{})
	}
	if got, want := c.cause(0, 3), (Cause{Action: Leaf{Name: "back"}, Other: Leaf{Name: "go"}}); got != want {
		t.Errorf("the cause is %+v, want %+v", got, want)
	}
	if got := c.cause(3, 14); got != (Cause{Action: Leaf{Name: "back"}}) {
		t.Errorf("after the flips, the cause is %+v, want back alone", got)
	}
}
