package tiled

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A tile is what a tile object takes from its tileset.
type tile struct {
	class     string
	size      vector
	alignment string // blank for the orientation's default
}

// alignments give the point of a picture that its position names, as shares of its size.
var alignments = map[string]vector{
	"topleft": {0, 0}, "top": {0.5, 0}, "topright": {1, 0},
	"left": {0, 0.5}, "center": {0.5, 0.5}, "right": {1, 0.5},
	"bottomleft": {0, 1}, "bottom": {0.5, 1}, "bottomright": {1, 1},
}

type tileset struct {
	plain tile
	tiles map[int64]tile // those that differ from plain, by id
}

// A tilesetUse is a file's reference to a tileset, which is read when first needed.
type tilesetUse struct {
	firstGID int64
	element  *element
	read     *tileset
}

// listTilesets returns those of a map or a template, in the order of their tiles.
func (r *reader) listTilesets(root *element) (uses []tilesetUse) {
	for _, e := range root.children {
		if e.name == "tileset" && r.Err == nil {
			uses = append(uses, tilesetUse{firstGID: r.whole(e, "firstgid", 1, gidMask), element: e})
		}
	}
	slices.SortStableFunc(uses, func(a, b tilesetUse) int { return cmp.Compare(a.firstGID, b.firstGID) })
	return uses
}

func (r *reader) tile(gid int64, uses []tilesetUse, at input.Place) tile {
	after, _ := slices.BinarySearchFunc(uses, gid+1, func(use tilesetUse, gid int64) int { return cmp.Compare(use.firstGID, gid) })
	if after == 0 {
		r.fail(at, "no tileset has the tile %d", gid)
		return tile{}
	}
	use := &uses[after-1]
	if use.read == nil {
		use.read = r.tileset(use.element)
	}
	return cmp.Or(use.read.tiles[gid-use.firstGID], use.read.plain)
}

func (r *reader) tileset(e *element) *tileset {
	path, at := externalPath(e, "source")
	if path == "" {
		return r.readTileset(e)
	}
	if r.tilesets[path] == nil {
		r.tilesets[path] = r.readTileset(r.readExternal(path, "tileset", at))
	}
	return r.tilesets[path]
}

func (r *reader) readTileset(e *element) *tileset {
	set := &tileset{plain: tile{size: vector{r.number(e, "tilewidth", 0), r.number(e, "tileheight", 0)}}, tiles: map[int64]tile{}}
	if alignment, at := e.find("objectalignment"); alignment != "" && alignment != "unspecified" {
		if _, known := alignments[alignment]; !known {
			r.fail(at, "unknown objectalignment %s", input.Quote(alignment))
		}
		set.plain.alignment = alignment
	}
	for _, child := range e.children {
		if child.name != "tile" || r.Err != nil {
			continue
		}
		own := set.plain
		own.class, own.size = classOf(child), vector{r.number(child, "imagewidth", own.size.x), r.number(child, "imageheight", own.size.y)}
		if image := child.child("image"); image != nil {
			own.size = vector{r.number(image, "width", own.size.x), r.number(image, "height", own.size.y)}
		}
		set.tiles[r.whole(child, "id", 0, gidMask)] = own
	}
	return set
}

// template returns the object that an element starts from.
func (r *reader) template(e *element) object {
	path, at := externalPath(e, "template")
	if path == "" {
		return object{}
	}
	if r.templates[path] == nil {
		root := r.readExternal(path, "template", at)
		held := root.child("object")
		if held == nil {
			r.fail(root.place, "this template holds no object")
			return object{}
		}
		if held.get("template") != "" {
			r.fail(held.place, "a template cannot use another template")
		}
		r.templates[path] = new(r.readObject(held, object{}, r.listTilesets(root)))
	}
	return *r.templates[path]
}

// externalPath resolves an attribute that names a file, relative to the file that it is in.
func externalPath(e *element, attribute string) (string, input.Place) {
	path, at := e.find(attribute)
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if path != "" && !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(at.File), path)
	}
	return path, at
}

func (r *reader) readExternal(path, kind string, at input.Place) *element {
	if !r.addCount(&r.externalFiles, 1, maxExternalFiles, "files of tilesets and templates", at) {
		return &element{}
	}
	data, err := r.readFile(path, maxExternalBytes)
	if err != nil {
		r.fail(at, "this %s is needed: %v", kind, err)
	}
	if !r.addCount(&r.externalBytes, len(data), maxExternalBytes, "bytes of tilesets and templates", at) {
		return &element{}
	}
	return r.parse(path, data, kind)
}
