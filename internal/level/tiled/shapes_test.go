package tiled

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

func walls(body string) string { return objects("w", body) }

var shapes = map[string]struct{ text, want string }{
	"rectangle":           {tmx(walls(`<object x="10" y="10" width="30" height="10"/>`)), "..... .###. ..... ....."},
	"drawn by hand":       {tmx(walls(`<object x="8.6" y="9" width="33" height="12.5"/>`)), "..... .###. ..... ....."},
	"half a cell off":     {tmx(walls(`<object x="5" y="5" width="20" height="10"/>`)), "##... ..... ..... ....."},
	"thin":                {tmx(walls(`<object x="27" y="0" width="2" height="30"/>`)), "..#.. ..#.. ..#.. ....."},
	"speck":               {tmx(walls(`<object x="31" y="21" width="2" height="2"/>`)), "..... ..... ...#. ....."},
	"turned right":        {tmx(walls(`<object x="20" y="0" width="30" height="10" rotation="90"/>`)), ".#... .#... .#... ....."},
	"turned left":         {tmx(walls(`<object x="20" y="40" width="30" height="10" rotation="-90"/>`)), "..... ..#.. ..#.. ..#.."},
	"ellipse":             {tmx(walls(`<object width="40" height="40"><ellipse/></object>`)), ".##.. ####. ####. .##.."},
	"grazing ellipse":     {tmx(walls(`<object y="5" width="40" height="30"><ellipse/></object>`)), "..... ####. ####. ....."},
	"capsule":             {tmx(walls(`<object width="50" height="40"><capsule/></object>`)), ".###. ##### ##### .###."},
	"polygon":             {tmx(walls(`<object><polygon points="0,0 42,0 0,42"/></object>`)), "####. ###.. ##... #...."},
	"polyline":            {tmx(walls(`<object x="5" y="5"><polyline points="-3,0 30,0 30,33"/></object>`)), "####. ...#. ...#. ...#."},
	"on a grid line":      {tmx(walls(`<object x="10" y="20"><polyline points="0,0 30,0"/></object>`)), "..... ..... .###. ....."},
	"point and text":      {tmx(walls(`<object x="5" y="5"><point/></object><object x="15" y="5"/><object width="50" height="20"><text>a</text></object>`)), "..... ..... ..... ....."},
	"over the edge":       {tmx(walls(`<object x="-900" y="30" width="920" height="900"/><object x="-20" width="21" height="10"/>`)), "..... ..... ..... ##..."},
	"flipped tile object": {tmx(walls(`<object gid="2147483649" x="10" y="30" width="20" height="20"/>`)), "..... .##.. .##.. ....."},
	"aligned by template": {tmx(walls(`<object template="parts/lamp.tx" x="10" y="30"/>`)), "..... ..... ..... .###."},
	"resized template":    {tmx(walls(`<object template="parts\slab.tj" x="10" height="20"/>`)), ".##.. .##.. ..... ....."},
	"group offsets": {tmx(`<group offsetx="10"><group offsety="20"><objectgroup name="w" offsetx="10"><object width="10" height="10"/></objectgroup></group></group>`),
		"..... ..... ..#.. ....."},
	"offset tiles":          {tmx(`<group offsetx="5" offsety="16">` + tiles("w", 2) + `</group>`), "..... ..... ##... ....."},
	"isometric":             {isometric(walls(`<object x="10" y="20" width="30" height="10"/>`)), "..... ..... .###. ....."},
	"isometric offset":      {isometric(`<group offsetx="10" offsety="15">` + tiles("w", 1) + `</group>`), "..... ..#.. ..... ....."},
	"isometric tree":        {isometric(walls(`<object gid="1" x="30" y="30" width="20" height="90"/>`)), "..... ..... ..#.. ....."},
	"isometric, on screen":  {isometric(walls(`<object x="25" y="15" rotation="90"><polyline points="-22,-22 22,22"/></object>`)), "...#. ..#.. .#... ....."},
	"infinite, with a wall": {infinite(`<layer><data encoding="csv"><chunk x="-2" y="-1" width="3" height="1">0,1,0</chunk></data></layer>` + walls(`<object width="20" height="10"/>`)), "... .##"},
	"tiles from a script":   {tmj(`{"type": "tilelayer", "name": "w", "data": [0.0, 10.0` + strings.Repeat(", 0", 18) + "]}"), ".#... ..... ..... ....."},
	"JSON shapes": {tmj(`{"type": "objectgroup", "name": "w", "objects": [{"x": 0, "y": 0, "width": 40, "height": 40, "ellipse": true, "point": false},
		{"x": 45, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 1e1}]}]}`), ".##.# ####. ####. .##.."},
}

func TestWhatAShapeBlocks(t *testing.T) {
	for name, c := range shapes {
		if got := drawing(mustConvert(t, c.text, "w")); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// A fence of thin pieces round the middle of the map must shut it in, at any angle.
func TestThinWallsNeverLeak(t *testing.T) {
	rng := random.New(1)
	for trial := range 300 {
		var body, points string
		sides, start, radius := 4+rng.Intn(4), rng.Float()*2*math.Pi, 35+20*rng.Float()
		corner := func(i int) vector {
			angle := start + 2*math.Pi*float64(i)/float64(sides)
			v := vector{65 + radius*math.Cos(angle), 65 + radius*math.Sin(angle)}
			if trial%3 == 0 { // snapped, so that lines run through centres and corners
				return vector{5 * math.Round(v.x/5), 5 * math.Round(v.y/5)}
			}
			return v
		}
		for i := range sides + 1 {
			a, along := corner(i%sides), corner((i+1)%sides).minus(corner(i%sides))
			points += fmt.Sprintf("%v,%v ", a.x, a.y)
			body += fmt.Sprintf(`<object x="%v" y="%v" width="%v" height="0.5" rotation="%v"/>`, a.x, a.y, math.Hypot(along.x, along.y)+0.1, math.Atan2(along.y, along.x)*180/math.Pi)
		}
		if trial%2 == 0 {
			body = `<object><polyline points="` + points + `"/></object>`
		}
		c, err := convert(`<map orientation="orthogonal" width="14" height="14" tilewidth="10" tileheight="10">`+walls(body)+"</map>", "w")
		if err != nil {
			t.Fatal(err)
		}
		board := grid.NewBoard(c.Level)
		inside, outside := board.CellAt(grid.Point{X: 6, Y: 6}), board.CellAt(grid.Point{X: 13, Y: 13})
		if board.Connected(inside, outside) || board.Sees(inside, outside) {
			t.Fatalf("%s leaks: %s", body, drawing(c))
		}
	}
}

func TestHeadingAgreesWithTheLibrary(t *testing.T) {
	for degrees := -725.0; degrees < 725; degrees += 0.625 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if got := unitVector(degrees); !testenv.Near(got.x, cos, 1e-14) || !testenv.Near(got.y, sin, 1e-14) {
			t.Errorf("%v degrees: got %v", degrees, got)
		}
	}
}
