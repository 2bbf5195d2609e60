package replay

import (
	"bytes"
	"image"
	"image/gif"
	"io"
	"slices"
)

// Blocks of the GIF89a format.
const (
	gifLoopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer     = "\x3b"
)

// A gifStream writes an animation a frame at a time, where image/gif needs all the frames in memory.
// It encodes each as a GIF of its own, and keeps only the first header and the last trailer.
type gifStream struct {
	to      io.Writer
	config  image.Config
	loops   bool
	isBegun bool
	single  bytes.Buffer
}

func (g *gifStream) add(frame *image.Paletted, delay int) error {
	g.single.Reset()
	err := gif.EncodeAll(&g.single, &gif.GIF{Config: g.config, Image: []*image.Paletted{frame}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone}})
	if err != nil {
		return err
	}
	// The header ends with the palette, whose size is in the low bits of its flags.
	const flagsAt, paletteAt = 10, 13
	data := g.single.Bytes()[:g.single.Len()-len(gifTrailer)]
	headerSize := paletteAt + 3*(2<<(data[flagsAt]&7))
	switch {
	case g.isBegun:
		data = data[headerSize:]
	case g.loops:
		data = slices.Insert(data, headerSize, []byte(gifLoopForever)...)
	}
	g.isBegun = true
	_, err = g.to.Write(data)
	return err
}

func (g *gifStream) end() error {
	_, err := io.WriteString(g.to, gifTrailer)
	return err
}
