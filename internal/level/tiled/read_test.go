package tiled

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

var encodings = []string{"csv", "elements", "", "zlib", "gzip", "zstd"}

// encode returns tiles as TMX and as JSON, with the attributes that say how.
func encode(gids []uint32, how string) (xmlHow, xmlTiles, jsonHow, jsonTiles string) {
	list := strings.ReplaceAll(fmt.Sprint(gids), " ", ",\n")
	switch how {
	case "csv":
		return `encoding="csv"`, strings.Trim(list, "[]"), `"encoding": "csv",`, list
	case "elements":
		for _, gid := range gids {
			xmlTiles += strings.Replace(fmt.Sprintf("<tile gid=\"%d\"/>\n", gid), ` gid="0"`, "", 1)
		}
		return "", xmlTiles, "", list
	}
	plain, _ := binary.Append(nil, binary.LittleEndian, gids)
	packed := pack(how, plain)
	return `encoding="base64" compression="` + how + `"`, "\n   " + packed + "\n  ",
		`"encoding": "base64", "compression": "` + how + `",`, `"` + strings.ReplaceAll(packed, "/", `\/`) + `"`
}

// spellings writes one level in TMX and JSON, whole and in chunks of a row each.
func spellings(gids []uint32, width int, corner grid.Point, how string) []string {
	height := len(gids) / width
	xmlHow, xmlTiles, jsonHow, jsonTiles := encode(gids, how)
	var xmlChunks, jsonChunks, ground []string
	for y := range height {
		_, xmlRow, _, jsonRow := encode(gids[y*width:][:width], how)
		xmlChunks = append(xmlChunks, fmt.Sprintf(`<chunk x="%d" y="%d" width="%d" height="1">%s</chunk>`, corner.X, corner.Y+y, width, xmlRow))
		jsonChunks = append(jsonChunks, fmt.Sprintf(`{"data": %s, "x": %d, "y": %d, "width": %d, "height": 1}`, jsonRow, corner.X, corner.Y+y, width))
		ground = append(ground, slices.Repeat([]string{"1"}, width)...)
	}
	xmlMap := `<?xml version="1.0" encoding="UTF-16"?><map orientation="orthogonal" tilewidth="8" tileheight="8" %s><layer name="w"><data %s>%s</data></layer>%s</map>`
	jsonMap := `{"orientation": "isometric", "tilewidth": 8, "tileheight": 4, %s, "layers": [{%s %s, "name": "w", "type": "tilelayer"}%s], "type": "map"}`
	return []string{
		fmt.Sprintf(xmlMap, fmt.Sprintf(`width="%d" height="%d"`, width, height), xmlHow, xmlTiles, ""),
		fmt.Sprintf(jsonMap, fmt.Sprintf(`"width": %d, "height": %d`, width, height), jsonHow, `"data": `+jsonTiles, ""),
		fmt.Sprintf(xmlMap, `infinite="1"`, xmlHow, strings.Join(xmlChunks, "\n"),
			fmt.Sprintf(`<layer><data encoding="csv"><chunk x="%d" y="%d" width="%d" height="%d">%s</chunk></data></layer>`, corner.X, corner.Y, width, height, strings.Join(ground, ","))),
		fmt.Sprintf(jsonMap, `"infinite": true`, jsonHow, `"chunks": [`+strings.Join(jsonChunks, ",")+"]",
			fmt.Sprintf(`, {"type": "tilelayer", "chunks": [{"x": %d, "y": %d, "width": %d, "height": %d, "data": [%s]}]}`, corner.X, corner.Y, width, height, strings.Join(ground, ","))),
	}
}

var editors = []func(string) string{
	strings.Clone,
	func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	func(text string) string {
		wide, _ := binary.Append(nil, binary.BigEndian, utf16.Encode([]rune("\ufeff"+text)))
		return string(wide)
	},
}

func TestEveryEncodingOfALevelReadsTheSame(t *testing.T) {
	rng := random.New(2)
	for range 8 {
		width, corner := 1+rng.Intn(12), grid.Point{X: rng.Intn(4000) - 2000, Y: rng.Intn(4000) - 2000}
		gids, want := make([]uint32, width*(1+rng.Intn(6))), []grid.Terrain{}
		for i := range gids {
			gids[i], want = uint32(rng.Intn(16))<<28, append(want, grid.Floor) // flags alone are no tile
			if rng.Chance(0.4) {
				gids[i], want[i] = gids[i]|1<<rng.Intn(28), grid.Wall
			}
		}
		for _, how := range encodings {
			for _, text := range spellings(gids, width, corner, how) {
				text = random.Pick(&rng, editors)(text)
				if level := mustConvert(t, text, "w").Level; !IsMap([]byte(text)) || level.Width != width || !slices.Equal(level.Terrain, want) {
					t.Fatalf("got %q from %s", level.Rows(), text)
				}
			}
		}
	}
}

func TestDigitsThatTMXDropsChangeNothing(t *testing.T) {
	long, short := mustConvert(t, tmx(objects("w", `<object name="exit" x="19.9999999"/>`)), "w"), mustConvert(t, tmx(objects("w", `<object name="exit" x="20"/>`)), "w")
	if drawing(long) != drawing(short) {
		t.Errorf("got %s and %s", drawing(long), drawing(short))
	}
}

var badMaps = map[string]string{
	`<map orientation="hexagonal"/>`:                  "m:1: hexagonal maps are not supported",
	"{\n\"orientation\": \"staggered\"}":              "m:2: staggered maps are not supported",
	`{"arena": "fps"}`:                                "m:1: this is not a Tiled map",
	`<tileset/>`:                                      `m:1: this is not a Tiled map: it holds a "tileset"`,
	`{"type": "template"}`:                            `m:1: this is not a Tiled map: it holds a "template"`,
	`<?xml version="1.0"?>`:                           "m:1: this is not valid XML: the file ends too soon",
	"<map>\n<layer>\n</map>":                          "m:3: this is not valid XML",
	"<map/>\n<map/>":                                  "m:2: this is not valid XML: text follows",
	`<!DOCTYPE m [<!ENTITY a "b">]><map name="&a;"/>`: "m:1: this is not valid XML",
	"{\n\"layers\": [\n1,,]}":                         "m:3: this is not valid JSON",
	"{\"width\": 1,\n\"width\": 2}":                   "m:2: width is given twice",
	`<map orientation="orthogonal" width="1025"/>`:    "m:1: the map's width must be a whole number from 1 to 1024",
	strings.Replace(tmx(""), `"10"`, `"0"`, 1):        "m:1: the map's tilewidth must be a whole number from 1",
	tmj(`3`):                                                               "m:2: a layer must be written {...}",
	tmj(`{"type": "tiles"}`):                                               `m:2: unknown type of layer "tiles"`,
	tmj(`{"type": "group", "layers": 1}`):                                  "m:2: layers does not hold",
	tmj(`{"type": "tilelayer", "name": "w"}`):                              `m:2: the layer "w" has 0 tiles here, but 5 by 4 cells need 20`,
	tmj("{\"type\": \"tilelayer\", \"data\": [1,\n-1]}"):                   `m:3: a tile must be a whole number from 0 to 4294967295, not "-1"`,
	tmj(`{"type": "objectgroup", "objects": [{"polygon": [1]}]}`):          "m:2: points must be a list",
	tmx("<layer><data encoding=\"csv\">\n1,1,\n1,x\n</data></layer>"):      `m:4: a tile must be a whole number from 0 to 4294967295, not "x"`,
	tmx("<layer><data>\n<tile/>\n<tile gid=\"x\"/></data></layer>"):        "m:4: a tile must be",
	tmx(`<layer><data encoding="hex">00</data></layer>`):                   `m:2: unknown encoding "hex"`,
	tmx(strings.Replace(tiles("w", 1), "1,", "1,1,", 1)):                   `m:2: the layer "w" has more tiles here than fit 5 by 4 cells`,
	tmx(packedLayer("", "!!")):                                             "m:2: the tiles are not valid base64",
	tmx(packedLayer("lzma", "AAAA")):                                       `m:2: unknown compression "lzma"`,
	tmx(packedLayer("zstd", "AAAAAAAA")):                                   "m:2: the tiles are not valid zstd",
	tmx(packedLayer("gzip", pack("zlib", make([]byte, 80)))):               "m:2: the tiles are not valid gzip",
	tmx(packedLayer("zlib", pack("zlib", make([]byte, 80))[:16])):          "m:2: the tiles are not valid zlib",
	tmx(packedLayer("zlib", pack("zlib", make([]byte, 79)))):               `m:2: the layer "w" has 19 tiles here`,
	tmx(walls(`<object x="NaN"/>`)):                                        `m:2: x must be a number from -1000000000 to 1000000000, not "NaN"`,
	tmx(walls(`<object><polygon points="0,0 1"/></object>`)):               "m:2: a point's y must be a number",
	tmx(walls(`<object><polyline/></object>`)):                             "m:2: this polyline has no points",
	tmx(walls(`<object template="gone.tx"/>`)):                             "m:2: this template is needed: cannot read gone.tx",
	tmx(walls(`<object template="parts/loop.tx"/>`)):                       "loop.tx:2: a template cannot use another",
	tmx(walls(`<object template="parts/bad.tx"/>`)):                        "bad.tx:3: width must be a number",
	tmx(walls(`<object template="sets/things.tsj"/>`)):                     "things.tsj:1: this is not a Tiled template",
	tmx(`<tileset firstgid="9" source="a"/>` + walls(`<object gid="9"/>`)): "m:2: this tileset is needed: cannot read a",
	tmj(`{"type": "objectgroup", "objects": [{"gid": 1}]}`):                "m:2: no tileset has the tile 1",
	infinite(walls("")):                                                    "m:1: this infinite map is empty",
}

func TestBadMaps(t *testing.T) {
	for text, want := range badMaps {
		if _, err := convert(text, "w"); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzConvert(f *testing.F) {
	for text := range badMaps {
		f.Add(text)
	}
	for _, c := range shapes {
		f.Add(c.text)
	}
	for _, c := range marked {
		f.Add(tmx(walls(c.body)))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := convert(text, "w"); err != nil {
			if placed, ok := errors.AsType[*input.Error](err); !ok || placed.Place.File == "" {
				t.Errorf("an error without a place: %v", err)
			}
			return
		}
		level := mustConvert(t, text, "w").Level
		if saved, err := grid.Parse("saved", level.LocatedText()); err != nil || !bytes.Equal(saved.Text(), level.Text()) {
			t.Errorf("%v in\n%s", err, level.LocatedText())
		}
	})
}
