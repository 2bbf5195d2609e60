package tiled

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

var nested = tmx(tiles("Ground", 20) + `<group name="Inside">` + tiles("Stone", 1) + tiles("Low Fence", 2) + `</group><group name="Outside">` + tiles("Stone", 3) + tiles("Ground", 4) +
	`</group>` + tiles("a, b", 5) + `<imagelayer name="Sky"/>`)

func TestNamingTheWalls(t *testing.T) {
	for names, want := range map[string]int{
		"Inside/Stone": 1, "outside/STONE": 3, "Low Fence": 2, "low_fence": 2, "Ground": 20, "Outside": 4, "a, b": 5, "Inside/Stone, Outside/Stone": 3, "Inside/Stone|Low Fence": 2,
		"Low Fence=wall": 2,
	} {
		if c := mustConvert(t, nested, strings.Split(names, "|")...); c.Level.Blocked() != want || len(c.Warnings) > 0 {
			t.Errorf("%s: %d are blocked, want %d; %q", names, c.Level.Blocked(), want, c.Warnings)
		}
	}
}

func TestPlainWallsNeedNoName(t *testing.T) {
	for _, text := range []string{tmx(tiles("Wallpaper", 9) + tiles("OuterWalls", 2)), tmx(tiles("Only", 2) + objects("Things", ""))} {
		if c := mustConvert(t, text); c.Level.Blocked() != 2 || !strings.Contains(c.Warnings[0], "m:2: no layer is named as the walls") {
			t.Errorf("got %s, %q", drawing(c), c.Warnings)
		}
	}
}

var marked = map[string]struct{ body, words, want string }{
	"own names": {`<object name="Player" x="5" y="5"/><object name="Goal2" x="15" y="5"/><object name="k" class="ExitKey" x="20" width="30" height="30"/><object type="spawn" x="5" y="35"/>`,
		"", "player 0,0; goal_2 1,0; exit_key 3,1; spawn 0,3"},
	"name before class": {`<object name="Boss" type="Enemy"/><object name="exit" type="Enemy" x="10"/>`, "enemy=spawn_1|Boss=spawn 2", "spawn_2 0,0; spawn_1 1,0"},
	"by layer":          {`<object/><object name="Coin" x="10"/><object name="Hero" x="20"/>`, "Things=lamp|Coin=ignore|Hero=player", "lamp 0,0; player 2,0"},
	"numbered in order": {`<object type="Flag"/><object name="goal_2" x="10"/><object type="Flag" x="20"/>`, "Flag=goal", "goal_1 0,0; goal_2 1,0; goal_3 2,0"},
	"from tiles":        {`<object gid="2" x="10" y="10"/><object gid="3" x="20" y="10"/><object gid="3" type="player" y="20"/>`, "", "lamp 1,0; exit 2,0; player 0,1"},
	"from templates":    {`<object template="parts/lamp.tx"/><object template="parts/slab.tj" x="5" y="10"/><object template="parts/line.tx" y="30"/>`, "Slab=exit", "lamp 1,0; exit 1,1; patrol_1 0,3; patrol_1 2,3"},
	"routes keep their order": {`<object type="Beat" x="45" y="5"><polyline points="0,0 -40,0 -41,1 -10,0 0,0"/></object><object type="Beat" x="5" y="5"><polygon points="0,0 0,20 20,20"/></object>`,
		"Beat=patrol", "patrol_1 4,0; patrol_1 0,0; patrol_1 3,0; patrol_2 0,0; patrol_2 0,2; patrol_2 2,2"},
	"loose stops": {`<object type="Stop" x="20"/><object type="Stop"/>`, "Stop=patrol", "patrol_1 2,0; patrol_1 0,0"},
	"a room":      {`<object name="exit"><polygon points="0,0 50,0 50,30 0,30"/></object>`, "", "exit 2,1"},
}

func TestMarkers(t *testing.T) {
	for name, c := range marked {
		converted := mustConvert(t, tmx(tiles("w", 0)+objects("Things", c.body)), strings.FieldsFunc("w|"+c.words, func(r rune) bool { return r == '|' })...)
		level, err := grid.Parse("saved", converted.Level.Text())
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, marker := range level.Markers {
			got = append(got, fmt.Sprintf("%s %d,%d", marker.Name, marker.X, marker.Y))
		}
		if strings.Join(got, "; ") != c.want || len(converted.Warnings)+len(converted.Misplaced) > 0 {
			t.Errorf("%s: got %q, want %s; %q %v", name, got, c.want, converted.Warnings, converted.Misplaced)
		}
	}
}

func TestOtherTerrainsLieOverTheWalls(t *testing.T) {
	text := tmx(tiles("Pond", 2) + objects("Things", `<object type="Door" x="30" width="10" height="10"/><object name="player" x="35" y="5"/><object type="cover" x="5" y="25"/>`) +
		tiles("w", 5) + objects("Solid", `<object name="exit" x="40" y="30" width="10" height="10"/><object name="lamp" x="25" y="35"/><object type="Hole" y="10" width="50" height="10"/>`))
	c := mustConvert(t, text, "w", "Solid", "Pond=water", "Door=passage", "Hole=ignore")
	if got := drawing(c); got != "~~#P# ..... o.... ..L.#" || c.Level.At(grid.Point{X: 3}) != grid.Passage {
		t.Errorf("got %s", got)
	}
	if got := strings.Join(Table(c.Layers[:2]), "\n"); got != "  Pond    2 tiles       water\n  Things  3 objects     passage, player, crate" {
		t.Errorf("got\n%s", got)
	}
}

func TestNothingIsDroppedInSilence(t *testing.T) {
	c := mustConvert(t, tmx(`<group offsety="-10">`+tiles("w", 7)+"</group>"+objects("Things", `
		<object type="Coin"/><object type="Coin"/><object name="Hero"/><object/>
		<object id="9" name="player" x="15" y="5"/>
		<object id="10" name="exit" x="50"/>`)), "w", "Herro=player")
	got := strings.Join(c.Warnings, "\n") + "\n" + errors.Join(c.Misplaced...).Error()
	for _, want := range []string{
		`m:2: the map's edge cuts off 5 of the tiles of "(unnamed)/w"`,
		`flag: no object, class or layer of m is named "Herro"; did you mean "Hero"?`,
		`m:3: ignored 4 objects with no meaning: "Coin" (2), "Hero", "Things"`,
		`m:4: object 9 ("player") puts player in a wall, at tile 1,0`,
		`m:5: object 10 ("exit") puts exit outside the map, at tile 5,0`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for words, want := range map[string]string{
		"":                "m:1: which layers are the walls? Name them with --walls for genie map, or map.walls in an experiment. The layers are:\n  Ground            20 tiles\n  Inside            group\n",
		"Stone":           "flag: \"Stone\" is ambiguous in m; write Group/Layer, or rename one of:\n  Inside/Stone   1 tile\n  Outside/Stone  3 tiles",
		"Grund":           "flag: m has no layer \"Grund\"; did you mean \"Ground\"? Its layers are:\n  Ground ",
		"Sky":             `flag: "Sky" is an image layer`,
		"Ground a=plyer":  `flag: unknown marker "plyer"; did you mean "player"?`,
		"Ground a=goal_0": `flag: unknown marker "goal_0"`,
		"a=exit A=lamp":   `flag: each name needs one meaning, but "A" is blank or given twice`,
	} {
		if _, err := convert(nested, strings.Fields(words)...); !errors.Is(err, input.ErrBad) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", words, err, want)
		}
	}
}

// The counts are from an independent decoder, and are listed beside the maps.
func TestMapsMadeByOthers(t *testing.T) {
	for path, want := range map[string]struct {
		walls                  string
		width, height, blocked int
	}{
		"dottiled/world.tmx":                      {"Visuals/HouseWalls", 50, 50, 63},
		"rs-tiled/tiled_base64_zlib_infinite.tmx": {"Ground", 48, 48, 273},
		"rs-tiled/tiled_base64_zstandard.tmx":     {"Tile Layer 1", 100, 100, 161},
		"pytiled_parser/b64_gzip/map.json":        {"Tile Layer 1", 8, 6, 48},
		"tileson/ultimate_test_v1.5.tmj":          {"Main Layer", 32, 16, 175},
		"tileson/project-v1.9/maps/map1.json":     {"Main Layer", 32, 16, 114},
		"go-tiled/test_isometric.tmx":             {"Tile Layer 2", 30, 20, 28},
	} {
		path = testenv.Data(t, "outside/tiled/"+path)
		m, err := Read(path, testenv.Read(t, path), input.ReadFile)
		if err != nil {
			t.Fatal(err)
		}
		c, err := m.Convert(optionsOf(want.walls))
		if err != nil {
			t.Fatal(err)
		}
		if l := c.Level; l.Width != want.width || l.Height != want.height || l.Blocked() != want.blocked {
			t.Errorf("%s: %d by %d with %d blocked, want %v", path, l.Width, l.Height, l.Blocked(), want)
		}
	}
}

func TestAPillarDoesNotHideTheWalls(t *testing.T) {
	pillar := objects("Things", `<object id="1" name="Pillar" x="35" y="15"><point/></object>`)
	with, without := mustConvert(t, tmx(tiles("Walls", 3)+pillar), "Pillar=wall"), mustConvert(t, tmx(tiles("Ground", 3)+pillar), "Pillar=wall")
	if with.Level.Blocked() != without.Level.Blocked()+3 {
		t.Errorf("got %s, and without the layer %s", drawing(with), drawing(without))
	}
}
