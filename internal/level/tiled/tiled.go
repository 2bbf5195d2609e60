// Package tiled turns the maps of the Tiled editor into levels.
//
// [Read] takes TMX or JSON, with the tilesets and templates that it needs, to a
// [Map]. [Map.Convert] makes a level of that, given which layers are walls and
// what the objects mean.
package tiled

import (
	"bytes"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Limits on a map, together with its tilesets and templates.
const (
	maxCompanions     = 1000
	maxCompanionBytes = 8 * input.MiB
	maxDepth          = 64
	maxValues         = 400_000 // elements and attributes, apart from a layer's tiles
	maxValueBytes     = 1000
	maxLayers         = 1000
	maxCells          = 32 << 20 // of all tile layers
	maxObjects        = 20_000
	maxVertices       = 100_000
	maxCoordinate     = 1_000_000_000
)

// A ReadFile returns a file's bytes, or an error if there are more than limit.
type ReadFile func(path string, limit int) ([]byte, error)

// Is reports whether a level file is XML or JSON, and so can only be Tiled's.
func Is(data []byte) bool { return opening(data) == '<' || opening(data) == '{' }

// opening returns a file's first letter, past blanks, byte-order marks and the zero halves of UTF-16.
func opening(data []byte) byte {
	for _, letter := range data {
		if bytes.IndexByte([]byte(" \t\r\n\x00\xef\xbb\xbf\xfe\xff"), letter) < 0 {
			return letter
		}
	}
	return 0
}

// A reader reads one map. It keeps its first error, after which it returns zero values.
type reader struct {
	document.Reader
	readFile   ReadFile
	tilesets   map[string]*tileset // by path
	templates  map[string]*object
	decompress decompressor

	companions, companionBytes, values, cells, objects, vertices int // so far
}

func (r *reader) fail(at input.Place, format string, args ...any) {
	r.OK(at.Errorf(format, args...))
}

// spend adds to a count, and reports whether all is still well.
func (r *reader) spend(count *int, more, limit int, what string, at input.Place) bool {
	if *count += more; *count > limit {
		r.fail(at, "more %s than the limit of %d", what, limit)
	}
	return r.Err == nil
}
