package playtest

import (
	"cmp"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

func boardOf(t *testing.T, rows []string) *grid.Board {
	t.Helper()
	level := &grid.Level{Width: len(rows[0]), Height: len(rows)}
	for _, letter := range strings.Join(rows, "") {
		level.Terrain = append(level.Terrain, map[rune]grid.Terrain{'.': grid.Floor, 'o': grid.Crate, '~': grid.Water, '=': grid.Passage}[letter])
	}
	return grid.NewBoard(level)
}

// The views of random play are set against the whole frames of its replay, by a line of sight of the test's own.
func TestAPersonIsShownOnlyWhatThePlayerPerceivesAndReplaysExactly(t *testing.T) {
	for _, arena := range combatArenas {
		t.Run(arena, func(t *testing.T) {
			e := labtest.Load(t, arena, "rules.time_limit=90")
			p := open(t, e, t.TempDir(), Options{})
			shown, hidden := 0, 0
			for seed := range uint64(4) {
				episode, rng := must(p.Begin(1, 0)), random.New(seed)
				views := []arenas.Frame{episode.View().Frame}
				wander(t, episode, &rng, MaxTicks, func() { views = append(views, episode.View().Frame) })
				if err := cmp.Or(episode.End(), p.Save()); err != nil {
					t.Fatal(err)
				}
				stored := must(ReadPlaythrough(filepath.Join(p.Dir, episode.Playthrough.File())))
				board, tick := boardOf(t, views[0].Ground.Rows), 0
				replayed := must(labtest.Observe(t, e, must(stored.Episode(e)).Trial, eval.Observer{Frame: func(whole *arenas.Frame) {
					checkView(t, board, &views[tick], whole)
					shown += len(views[tick].Bodies) - 1
					hidden += len(whole.Bodies) - len(views[tick].Bodies)
					tick++
				}}))
				if tick != len(views) || !reflect.DeepEqual(replayed.Result, episode.Result.Result) || replayed.Outcome.String() != stored.Outcome {
					t.Fatalf("%s in %d ticks replays as %s in %d", stored.Outcome, len(views), replayed.Outcome, tick)
				}
			}
			if shown == 0 || hidden == 0 {
				t.Errorf("%d bodies were shown and %d hidden", shown, hidden)
			}
		})
	}
}

func checkView(t *testing.T, board *grid.Board, view, whole *arenas.Frame) {
	t.Helper()
	cellOf := func(at arenas.Point) grid.Cell {
		return board.CellAt(grid.Point{X: int(math.Round(at.X)), Y: int(math.Round(at.Y))})
	}
	player := view.Bodies[0]
	truth := whole.Bodies[slices.IndexFunc(whole.Bodies, func(b arenas.Body) bool { return b.Actor == arenas.ThePlayer })]
	from := cellOf(player.At)
	if from == grid.Nowhere || player.At != truth.At || player.Wounds != truth.Wounds {
		t.Fatalf("at %v s the player is %+v, and in the replay %+v", view.Time, player, truth)
	}
	sees := func(at arenas.Point) bool {
		facing := grid.Point{X: int(player.Facing.X), Y: int(player.Facing.Y)}
		return board.Sees(from, cellOf(at)) && board.Distance(from, cellOf(at)) <= player.Sight && (player.Edge == -1 || facing.Faces(board.Offset(from, cellOf(at)), player.Edge))
	}
	inView := []arenas.Actor{arenas.ThePlayer, arenas.Nobody}
	for _, b := range view.Bodies[1:] {
		inView = append(inView, b.Actor)
		if !sees(b.At) || b.Alert || b.Sees != nil || b.Sight != 0 || b.Suspects != (arenas.Point{}) {
			t.Fatalf("at %v s the player at %v is shown %+v", view.Time, player.At, b)
		}
	}
	for _, prop := range view.Props {
		if !prop.Goal && !sees(prop.At) {
			t.Fatalf("at %v s the player at %v is shown %+v", view.Time, player.At, prop)
		}
	}
	for _, cue := range view.Cues {
		isHeard := (cue.Kind == arenas.Noise || cue.Kind == arenas.Alarm) && board.Distance(from, cellOf(cue.To)) <= cue.Radius
		isFelt := cellOf(cue.To) == from && math.Hypot(cue.From.X-cue.To.X, cue.From.Y-cue.To.Y) < 2
		if !slices.Contains(inView, cue.By) || cue.By == arenas.Nobody && !isHeard && !isFelt {
			t.Fatalf("at %v s the player at %v is shown %+v", view.Time, player.At, cue)
		}
	}
}

func TestAPersonWalksAtThePlayersSpeedFromTheFirstTick(t *testing.T) {
	for _, in := range []arenas.Input{{MoveX: 1}, {MoveY: 1}, {MoveX: 1, MoveY: 1}} {
		episode := must(open(t, labtest.Load(t, "fps", "rules.player.speed=3"), t.TempDir(), Options{}).Begin(1, 0))
		from := episode.View().Bodies[0].At
		for tick := 1; tick <= 4; tick++ {
			_ = episode.Play(in)
			to := episode.View().Bodies[0].At
			if walked := math.Hypot(to.X-from.X, to.Y-from.Y); !testenv.Near(walked, 0.3*float64(tick), 1e-9) {
				t.Errorf("%+v for %d ticks walks %v cells", in, tick, walked)
			}
		}
		episode.Abandon()
	}
}

func TestAPersonFindsADoorwayOneCellAside(t *testing.T) {
	// From the harbour's first start, the only way east is by the gap at (8, 4) and (8, 5).
	episode := must(open(t, labtest.Load(t, "fps", "rules.sight=0"), t.TempDir(), Options{}).Begin(1, 0))
	defer episode.Abandon()
	walk := func(in arenas.Input, until func(arenas.Point) bool) bool {
		for range 40 {
			if until(episode.View().Bodies[0].At) {
				return true
			}
			_ = episode.Play(in)
		}
		return false
	}
	walk(arenas.Input{MoveY: -1}, func(at arenas.Point) bool { return at.Y <= 2 })
	walk(arenas.Input{MoveX: 1}, func(at arenas.Point) bool { return at.X >= 7 })
	walk(arenas.Input{MoveY: 1}, func(at arenas.Point) bool { return at.Y >= 2.6 })
	if !walk(arenas.Input{MoveX: 1}, func(at arenas.Point) bool { return at.X >= 9 }) {
		t.Errorf("the player is held at %v", episode.View().Bodies[0].At)
	}
}

func TestInputsSurviveTheirEncoding(t *testing.T) {
	rng := random.New(1)
	for range 200 {
		var inputs []arenas.Input
		for range rng.Intn(30) {
			inputs = append(inputs, arenas.Input{MoveX: rng.Intn(3) - 1, AimY: MaxAim * (rng.Intn(2) - 1), Buttons: rng.Intn(2)})
		}
		if decoded := must(decodeInputs(encodeInputs(inputs))); !slices.Equal(decoded, inputs) {
			t.Fatalf("%v became %v", inputs, decoded)
		}
	}
}
