package config_test

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const tiledExample = "../../../examples/tiled"

// editedBank loads the example with one change to its map, which exists only in memory.
func editedBank(from, to string, set ...string) (*config.Experiment, error) {
	return labtest.TryLoad("nowhere/experiment.yaml", config.Loader{Set: set, ReadFile: func(path string) ([]byte, error) {
		data, err := os.ReadFile(filepath.Join(tiledExample, filepath.Base(path)))
		return bytes.Replace(data, []byte(from), []byte(to), 1), err
	}})
}

func TestARunOnATiledMapRepeatsFromItsOwnFolder(t *testing.T) {
	e, err := editedBank("", "", labtest.Small...)
	if err != nil || len(e.Warnings()) > 0 {
		t.Fatal(err, e)
	}
	first, _ := labtest.Evolve(t, e, 1)
	second, _ := labtest.Evolve(t, labtest.Load(t, first), 2)
	labtest.SameResults(t, first, second)
	if level := string(testenv.Read(t, first, "bank.level")); !strings.Contains(level, "\nlamp at 12,1\n") {
		t.Errorf("the copy is\n%s", level)
	}
}

func TestAnArenasComplaintPointsIntoTheTiledMap(t *testing.T) {
	for _, c := range []struct{ from, to, set, want string }{
		{`name="exit" x="40"`, `name="exit" x="8"`, "", `bank.tmx:56: object 11 ("exit") puts exit in a wall, at tile 0,16`},
		{`name="exit"`, `name="treasure"`, "", "bank.tmx:56: treasure is marked twice"},
		{`x="80" y="144" width="48" height="3" rotation="30"`, `y="224" width="480" height="3"`, "", "bank.tmx:50: treasure is unreachable: no path leads to it from player on line 44"},
		{"", "", "map.markers.Sentry=patrol_100", `bank.tmx:65: this experiment does not use the marker "patrol_100"`},
		{"Thief: player", "Thief: plyer", "", `experiment.yaml:7:12: unknown marker "plyer"; did you mean "player"?`},
		{"Building/Stone", "Building/Stne", "", `experiment.yaml:5:11: nowhere/bank.tmx has no layer "Building/Stne"`},
		{"", "", "map.markers=player", "markers must be key: value pairs"},
		{"", "", "map.walls={a: b}", "walls must be a name"},
	} {
		e, err := editedBank(c.from, c.to, cmp.Or(c.set, "seed=1"))
		if err == nil {
			err = errors.Join(input.ErrBad, errors.New(strings.Join(e.Warnings(), "\n")))
		}
		if !errors.Is(err, input.ErrBad) || !strings.Contains(filepath.ToSlash(err.Error()), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestASavedSweepOfTiledMapsNeedsNoOtherFile(t *testing.T) {
	other := labtest.WriteFile(t, t.TempDir(), "yard.json", `{"orientation": "orthogonal", "width": 9, "height": 9, "tilewidth": 1, "tileheight": 1, "layers": [
		{"type": "objectgroup", "name": "Stone", "objects": [{"width": 1, "height": 1}, {"name": "Tree", "x": 4, "y": 4}]},
		{"type": "objectgroup", "name": "Screens", "objects": [{"x": 1, "width": 3, "height": 1}]}]}`)
	e := labtest.Load(t, "stealth", "map.markers.Tree=cover", "sweep.map.file=["+tiledExample+"/bank.tmx, '"+other+"']", "sweep.map.walls=[Stone, [Stone, Screens]]")
	dir := t.TempDir()
	if err := e.Save(dir); err != nil {
		t.Fatal(err)
	}
	saved := labtest.Load(t, dir)
	var blocked []int
	for _, choice := range [][]int{{0, 0}, {0, 1}, {1, 0}, {1, 1}} {
		original, err := e.At(choice...)
		again, errAgain := saved.At(choice...)
		if err := errors.Join(err, errAgain); err != nil {
			t.Fatal(err)
		}
		if !maps.Equal(original.Files(), again.Files()) {
			t.Errorf("%v differs once saved", choice)
		}
		level, _ := grid.Parse("", original.Levels[0].Data)
		blocked = append(blocked, level.Blocked())
	}
	if blocked[1] != blocked[0]+6 || blocked[2] != 2 || blocked[3] != 5 {
		t.Errorf("the combinations block %v cells", blocked)
	}
}

func TestAVillageEvolvesSoldiersBetweenItsCollisionObjects(t *testing.T) {
	e := labtest.LoadSmall(t, "fps", "map.file="+testenv.Data(t, "outside/tiled/dottiled/world.tmx"), "map.walls=Collisions", "map.markers.PlayerSpawn=player")
	level, err := grid.Parse("", e.Levels[0].Data)
	if err != nil {
		t.Fatal(err)
	}
	// The first object is a house, and the thirteenth a fence a fifth of a cell thick.
	if level.At(grid.Point{X: 7, Y: 43}) != grid.Wall || level.At(grid.Point{X: 29, Y: 36}) != grid.Wall || level.Markers[0].Point != (grid.Point{X: 26, Y: 21}) {
		t.Errorf("the level is\n%s", level.Text())
	}
	dir, _ := labtest.Evolve(t, e, 2)
	if rows := labtest.ReadRows(t, dir, store.GenerationsFile); len(rows) != 4 || rows[3].Number("npc_lifespan") <= 0 {
		t.Errorf("the generations are %v", rows)
	}
}
