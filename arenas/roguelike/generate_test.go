package roguelike

import (
	"bytes"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/simtest"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// checkBottleneck walls the gate up, which must cut off exactly the second half.
func checkBottleneck(t *testing.T, level *grid.Level) {
	t.Helper()
	gate := level.Marked(dungeon.GateMarker)[0]
	level.Terrain[gate.Y*level.Width+gate.X] = grid.Wall
	board := grid.NewBoard(level)
	reachable := func(name string) bool {
		return board.Connected(board.CellAt(level.Marked(grid.StartMarker)[0].Point), board.CellAt(level.Marked(name)[0].Point))
	}
	for room := range dungeon.Rooms {
		if reachable(dungeon.RoomMarker(room)) != (room < dungeon.PerHalf) || reachable(treasureMarker) {
			t.Fatalf("encounter %d or the treasure is on the wrong side of the gate in\n%s", room+1, level.Text())
		}
	}
}

func TestMeasuringPlaysOtherLevelsThanSelection(t *testing.T) {
	r, _ := rulebook.Resolve(simtest.Rules{"pool.size": 4})
	p, used := newLevelPool(r), map[*layout]bool{}
	for seed := range int32(200) {
		fresh := seed%2 == 1
		l := p.layoutOf(&arenas.Episode{Seed: seed, Fresh: fresh})
		if was, seen := used[l]; seen && was != fresh {
			t.Fatal("a level served both")
		}
		used[l] = fresh
	}
	reseeded, _ := rulebook.Resolve(simtest.Rules{"pool.size": 4, "pool.seed": 1})
	if len(used) != 8 || bytes.Equal(p.text(0), p.text(4)) || bytes.Equal(p.text(0), newLevelPool(reseeded).text(0)) {
		t.Errorf("%d levels were used, or two are the same", len(used))
	}
}
