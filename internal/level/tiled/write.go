package tiled

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// StandaloneTMX writes the map as TMX that needs no other file, and that converts to the
// same level whatever the options. Every tile in it is the same blank one.
func (m *Map) StandaloneTMX() []byte {
	w := writer{Map: m, alignments: append([]string{"unspecified"}, slices.Sorted(maps.Keys(alignments))...)}
	orientation, infinite := "orthogonal", 0
	if m.isometric {
		orientation = "isometric"
	}
	if m.infinite {
		infinite = 1
	}
	w.line(`<?xml version="1.0" encoding="UTF-8"?>`)
	w.line(`<map version="1.8" orientation="%s" width="%d" height="%d" tilewidth="%.0f" tileheight="%.0f" infinite="%d">`, orientation, m.width, m.height, m.tile.x, m.tile.y, infinite)
	for i, alignment := range w.alignments {
		w.line(`<tileset firstgid="%d" name="%s" objectalignment="%[2]s" tilewidth="0" tileheight="0"><tile id="0"/></tileset>`, i+1, alignment)
	}
	w.writeLayers(nil)
	w.line("</map>")
	return w.text.Bytes()
}

type writer struct {
	*Map
	alignments []string // of the tilesets, which have a tile each
	text       bytes.Buffer
	deflater   *zlib.Writer
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.text, format+"\n", args...) }

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text))
	return out.String()
}

func (w *writer) writeLayers(group *layer) {
	for _, l := range w.layersWhere(func(l *layer) bool { return l.group == group }) {
		w.line(`<%s name="%s" width="%d" height="%d" offsetx="%v" offsety="%v">`, l.tag, escaped(l.name), w.width, w.height, l.offset.x, l.offset.y)
		switch l.kind {
		case groupLayer:
			w.writeLayers(l)
		case tileLayer:
			w.writeTiles(l)
		}
		for _, o := range l.objects {
			w.writeObject(&o)
		}
		w.line("</%s>", l.tag)
	}
}

func (w *writer) writeTiles(l *layer) {
	w.line(`<data encoding="base64" compression="zlib">`)
	for _, c := range l.chunks {
		gids := make([]byte, 4*len(c.filled))
		for i, filled := range c.filled {
			if filled {
				gids[4*i] = 1
			}
		}
		var packed bytes.Buffer
		if w.deflater == nil {
			w.deflater = zlib.NewWriter(nil)
		}
		w.deflater.Reset(&packed)
		_, _ = w.deflater.Write(gids)
		_ = w.deflater.Close()
		w.line(`<chunk x="%d" y="%d" width="%d" height="%d">%s</chunk>`, c.corner.X, c.corner.Y, c.width, c.height, base64.StdEncoding.EncodeToString(packed.Bytes()))
	}
	w.line("</data>")
}

func (w *writer) writeObject(o *object) {
	var gid, shape string
	switch {
	case o.shape == picture:
		gid = fmt.Sprintf(` gid="%d"`, slices.Index(w.alignments, cmp.Or(o.tile.alignment, "unspecified"))+1)
	case o.isLine():
		points := make([]string, len(o.points))
		for i, p := range o.points {
			points[i] = fmt.Sprintf("%v,%v", p.x, p.y)
		}
		shape = fmt.Sprintf(`<%s points="%s"/>`, o.shape, strings.Join(points, " "))
	case o.shape != rectangle:
		shape = "<" + o.shape + "/>"
	}
	w.line(`<object id="%s" name="%s" type="%s"%s x="%v" y="%v" width="%v" height="%v" rotation="%v">%s</object>`,
		escaped(o.id), escaped(o.name), escaped(o.className()), gid, o.position.x, o.position.y, o.size.x, o.size.y, o.rotation, shape)
}
