package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
	"github.com/npc-emotion-lab/genie/internal/level/tiled"
	"github.com/npc-emotion-lab/genie/internal/render/levelview"
)

func mapCommand() *cli.Command {
	return &cli.Command{
		Name: "map", Usage: "show a level as genie understands it", ArgsUsage: "FILE",
		Description: examples("FILE is in genie's level format, or is a map from Tiled (TMX or JSON) or Moving AI. It may also be an\n"+
			"experiment, whose level is then shown as it is played: generated, or with its seeded markers.",
			"genie map my-game/harbour.level", "genie map town.tmx --walls Collisions --markers PlayerSpawn=player",
			"genie map roguelike --level 3 --out pictures", "genie map arena.map --scen arena.map.scen --json"),
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "walls", Usage: "take a Tiled map's walls from `LAYER`, or Group/Layer", KeepSpace: true},
			&cli.StringSliceFlag{Name: "solid", Usage: "say which tiles of that layer block, as `WHAT`: a boolean property, shapes, all, or tile ids such as 0,4", KeepSpace: true},
			&cli.StringSliceFlag{Name: "markers", Usage: "say what a Tiled map's objects or layers mean, as `NAME=marker`", KeepSpace: true},
			&cli.StringFlag{Name: "scen", Usage: "find the shortest path for each row of the Moving AI scenario `FILE`"},
			&cli.IntFlag{Name: "level", Usage: "show level `N` of an experiment, counted from 0"},
			&cli.StringFlag{Name: "out", Usage: "write pictures and map.level to `DIR`"},
			setFlag(), workersFlag(),
		},
		Action: showMap,
	}
}

type mapDocument struct {
	Width   int              `json:"width"`
	Height  int              `json:"height"`
	Blocked int              `json:"blocked"`
	Markers []markerDocument `json:"markers"`
	Lengths []float64        `json:"lengths,omitzero"`
	// A Tiled map also says what its layers gave, and which of its tiles is the top left cell.
	Layers []tiled.Layer `json:"layers,omitzero"`
	Origin []int         `json:"origin,omitzero"`
}

type markerDocument struct {
	Name string `json:"name"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
}

func showMap(c *cli.Context) error {
	path, data, err := readLevel(c)
	if err != nil {
		return err
	}
	converted, err := parseLevel(c, path, data)
	if err != nil {
		return err
	}
	level := converted.Level
	document := mapDocument{Width: level.Width, Height: level.Height, Blocked: level.Blocked(), Markers: []markerDocument{}}
	var legend []string
	for terrain := grid.Wall; terrain <= grid.Passage; terrain++ {
		if slices.Contains(level.Terrain, terrain) {
			legend = append(legend, fmt.Sprintf("%c %s", terrain.Symbol(), terrain))
		}
	}
	for _, marker := range level.Markers {
		document.Markers = append(document.Markers, markerDocument{marker.Name, marker.X, marker.Y})
		if entry := fmt.Sprintf("%c %s", marker.Symbol, marker.Name); !slices.Contains(legend, entry) {
			legend = append(legend, entry)
		}
	}
	lines := append(level.Rows(), strings.Join(legend, "   "),
		fmt.Sprintf("%s is %d cells wide and %d high; %d are blocked.", path, level.Width, level.Height, document.Blocked))
	if origin := converted.Origin; tiled.IsMap(data) {
		document.Layers, document.Origin = converted.Layers, []int{origin.X, origin.Y}
		if origin != (grid.Point{}) {
			lines = append(lines, fmt.Sprintf("The top left cell is Tiled's tile %d,%d.", origin.X, origin.Y))
		}
		lines = slices.Concat(lines, []string{"Its layers, and what was taken from each:"}, tiled.Table(converted.Layers))
	}
	board := grid.NewBoard(level)
	if err := board.CheckMarkers(); err != nil {
		warn(c, err.Error())
	}
	if c.IsSet("scen") {
		var verdict string
		if document.Lengths, verdict, err = walkScenario(c, board); err != nil {
			return err
		}
		lines = append(lines, verdict)
	}
	if !c.IsSet("out") {
		return answer(c, document, append(lines, afterMap(c, path, level).next())...)
	}
	return writeTo(c, store.Map, c.String("out"), func(dir string) error {
		if err := saveMap(dir, path, level); err != nil {
			return err
		}
		return answer(c, document, append(lines, "The picture is "+filepath.Join(dir, "map.png")+".", afterMap(c, path, level).next())...)
	})
}

// afterMap plays an experiment. A level by itself is first saved in genie's format, and then tried in the arena that knows most of its markers.
func afterMap(c *cli.Context, name string, level *grid.Level) commandLine {
	switch {
	case name != c.Args().First(): // it names a level of an experiment
		return onSameExperiment(c, "play")
	case !c.IsSet("out"):
		return onPaths(c, "map", name).withTyped(c, "walls", "solid", "markers").with("--out", unusedPath("level", ""))
	}
	best, mostKnown := "", -1
	for _, arena := range slices.Concat(baseLoader(c.App).Own, baseLoader(c.App).BuiltIn) {
		names := arenas.Names(arena.Spec.Markers)
		known := slices.DeleteFunc(slices.Clone(level.Markers), func(marker grid.Marker) bool { return !slices.Contains(names, marker.Name) })
		if arena.Preset != nil && len(names) > 0 && len(known) > mostKnown {
			best, mostKnown = arena.Spec.Name, len(known)
		}
	}
	return commandLine{"check", best, "--set", "map=" + filepath.Join(c.String("out"), store.LevelFile)}
}

// readLevel takes a preset, a folder, a YAML file or JSON with an arena for an experiment, and any other file for a level.
func readLevel(c *cli.Context) (name string, data []byte, err error) {
	name = c.Args().First()
	info, err := os.Stat(name)
	if !isPreset(c, name) && (err != nil || !info.IsDir()) && !slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(name))) {
		if data, err = input.ReadFile(name, grid.MaxBytes); err != nil || !namesArena(name, data) {
			if c.IsSet("level") || c.IsSet("set") {
				return "", nil, usageError(c.Command, "--level and --set are for an experiment, but %s is taken for a level", name)
			}
			return name, data, err
		}
	}
	if hasTiledFlags(c) {
		return "", nil, usageError(c.Command, "--walls, --solid and --markers are for a Tiled map; for an experiment write --set map.walls=LAYER, --set map.solid=WHAT or --set map.markers.NAME=marker")
	}
	experiment, err := load(c)
	if err != nil {
		return "", nil, err
	}
	data, err = experiment.Layout(c.Int("level"))
	return fmt.Sprintf("%s, level %d", name, c.Int("level")), data, err
}

// namesArena tells an experiment in JSON from a Tiled map.
func namesArena(name string, data []byte) bool {
	if !tiled.IsMap(data) || !bytes.Contains(data, []byte(`"arena"`)) {
		return false
	}
	file, err := document.Parse(name, data)
	return err == nil && file.Get("arena") != nil
}

func saveMap(dir, name string, level *grid.Level) error {
	if err := output.WriteBytes(filepath.Join(dir, store.LevelFile), level.Text()); err != nil {
		return err
	}
	_, err := levelview.Draw(name, level.Text(), filepath.Join(dir, "map"))
	return err
}

func walkScenario(c *cli.Context, board *grid.Board) (lengths []float64, verdict string, err error) {
	const tolerance = 0.001 // scenario files give as few as six digits
	data, err := input.ReadFile(c.String("scen"), grid.MaxBytes)
	if err != nil {
		return nil, "", err
	}
	trips, err := board.ParseScenario(c.String("scen"), data)
	if err != nil {
		return nil, "", err
	}
	if lengths, err = board.Lengths(c.Context, trips, cmp.Or(c.Int("workers"), runtime.GOMAXPROCS(0))); err != nil {
		return nil, "", err
	}
	matched, largest := 0, 0.0
	for i, trip := range trips {
		difference := math.Abs(lengths[i] - trip.Stated)
		largest = max(largest, difference)
		if difference <= tolerance {
			matched++
		} else if matched == i {
			warn(c, trip.Place.Sprintf("the first length that differs: the file has %v, but the shortest path is %.5f", trip.Stated, lengths[i]))
		}
	}
	return lengths, fmt.Sprintf("%d of %d paths match their stated length within %v; the largest difference is %.2g.", matched, len(trips), tolerance, largest), nil
}
