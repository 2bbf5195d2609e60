package tiled

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

func largest(body string) string {
	return strings.Replace(tmx(body), `width="5" height="4"`, `width="1024" height="1024"`, 1)
}

func chunkAt(x int) string {
	return fmt.Sprintf(`<chunk x="%d" y="0" width="1" height="1">1</chunk>`, x)
}

func templateUses(count int) (body string) {
	for i := range count {
		body += fmt.Sprintf(`<object template="%d.tx"/>`, i)
	}
	return tmx(walls(body))
}

// An overLimit is a map beyond one limit, with the text of every template that it names.
type overLimit struct{ name, text, template, want string }

func mapsOverLimits() []overLimit {
	const template = "<template><object/></template>"
	repeat := strings.Repeat
	return []overLimit{
		{"bytes", tmx(repeat(" ", grid.MaxBytes)), "", "larger than the limit of 8 MiB"},
		{"XML depth", tmx(repeat("<a>", 100_000)), "", "m:2: nested deeper than the limit of 64"},
		{"JSON depth", tmj(repeat(`{"type": "group", "layers": [`, 100) + repeat("]}", 100)), "", "m:2: nested deeper than the limit of 64"},
		{"JSON depth, in a property", `{"properties": ` + repeat("[", 100_000), "", "m:1: this is not valid JSON"},
		{"elements", tmx(repeat(`<tile/>`, maxValues)), "", "m:2: more elements and attributes than the limit"},
		{"JSON elements", tmj(`{"objects": [{}` + repeat(`,{}`, maxValues) + "]}"), "", "m:2: more elements and attributes than the limit"},
		{"attributes", tmx("<a" + repeat(` a=""`, 100_000) + "/>"), "", "m:2: more attributes in one tag than the limit"},
		{"name", tmx(tiles(repeat("w", 2000), 1)), "", "m:2: name is longer than the limit"},
		{"layers", tmx(repeat("<group/>", maxLayers+1)), "", "m:2: more layers than the limit"},
		{"zlib bomb", tmx(packedLayer("zlib", pack("zlib", make([]byte, input.MiB)))), "", "has more tiles here than fit"},
		{"zstd bomb", tmx(packedLayer("zstd", pack("zstd", make([]byte, input.MiB)))), "", "has more tiles here than fit"},
		{"cells", largest(repeat(packedLayer("zstd", pack("zstd", make([]byte, 4*input.MiB))), 33)), "", "m:2: more cells in all tile layers than the limit"},
		{"far chunks", infinite(`<layer name="w"><data encoding="csv">` + chunkAt(-999_999_999) + "\n" + chunkAt(999_999_999) + "</data></layer>"), "", "m:3: with this the map reaches from tile -999999999,0"},
		{"far object", infinite(walls(`<object width="1e9" height="1"/>`)), "", "more than the limit of 1024 cells a side"},
		{"objects", tmx(walls(repeat("<object/>", maxObjects+1))), "", "m:2: more objects than the limit"},
		{"markers", tmx(walls(repeat(`<object name="lamp"/>`, grid.MaxMarkers+1))), "", "m:2: more markers than the limit"},
		{"points", tmx(walls(repeat(`<object template="t"/>`, 300))), `<template><object><polygon points="` + repeat("1,1 ", 1000) + `"/></object></template>`, "m:2: more points of polygons and polylines than the limit"},
		{"large shapes", largest(walls(repeat(`<object width="1e5" height="1e5"/>`, 100))), "", "m:2: the objects up to this one are larger or more jagged"},
		{"a jagged shape", largest(walls(`<object><polygon points="` + repeat("0,0 9,1e5 ", 5000) + `"/></object>`)), "", "m:2: the objects up to this one are larger or more jagged"},
		{"files", templateUses(maxExternalFiles + 1), template, "m:2: more files of tilesets and templates than the limit"},
		{"bytes of files", templateUses(2), template + repeat(" ", maxExternalBytes/2), "m:2: more bytes of tilesets and templates than the limit"},
	}
}

// refuse returns how many bytes it allocated, which bounds the memory in use.
func (b overLimit) refuse(t testing.TB) uint64 {
	var before, after runtime.MemStats
	data, template := []byte(b.text), []byte(b.template)
	runtime.ReadMemStats(&before)
	m, err := Read("m", data, func(string, int) ([]byte, error) { return template, nil })
	if err == nil {
		_, err = m.Convert(optionsOf("w"))
	}
	if !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), b.want) {
		t.Errorf("%s: got %v, want %s", b.name, err, b.want)
	}
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestLimitsAreRefusedInBoundedMemory(t *testing.T) {
	for _, b := range mapsOverLimits() {
		if allocated := b.refuse(t); allocated > 200e6 {
			t.Errorf("%s: allocated %d bytes", b.name, allocated)
		}
	}
}

func BenchmarkRefusal(b *testing.B) {
	for _, overLimit := range mapsOverLimits() {
		b.Run(overLimit.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				overLimit.refuse(b)
			}
		})
	}
}
