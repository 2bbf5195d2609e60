package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

var errUnknownCompression = errors.New("unknown compression")

// A decompressor keeps its buffers, since an infinite map has thousands of small streams.
type decompressor struct {
	plain bytes.Buffer
	zlib  io.Reader
	gzip  gzip.Reader
	zstd  *zstd.Decoder
}

func (d *decompressor) open(compression string, packed []byte) (_ io.Reader, err error) {
	const largestWindow = 16 * input.MiB // four times the largest layer
	source := bytes.NewReader(packed)
	switch compression {
	case "":
		return source, nil
	case "gzip":
		return &d.gzip, d.gzip.Reset(source)
	case "zlib":
		if used, ok := d.zlib.(zlib.Resetter); ok {
			return d.zlib, used.Reset(source, nil)
		}
		d.zlib, err = zlib.NewReader(source)
		return d.zlib, err
	case "zstd":
		if d.zstd != nil {
			return d.zstd, d.zstd.Reset(source)
		}
		d.zstd, err = zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(largestWindow))
		return d.zstd, err
	}
	return nil, errUnknownCompression
}

func (d *decompressor) close() {
	if d.zstd != nil {
		d.zstd.Close()
	}
}
