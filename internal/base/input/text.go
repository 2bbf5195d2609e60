package input

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns UTF-8 or UTF-16 into UTF-8 with no byte-order mark. UTF-16 that has
// no mark is known by the zero byte of its first letter.
func Decode(from io.Reader) io.Reader {
	source := bufio.NewReader(from)
	start, _ := source.Peek(2) // reading reports any error again
	var unmarked transform.Transformer = transform.Nop
	if zero := bytes.IndexByte(start, 0); zero >= 0 {
		unmarked = unicode.UTF16(unicode.Endianness(zero == 1), unicode.IgnoreBOM).NewDecoder() // true is little-endian
	}
	return transform.NewReader(source, unicode.BOMOverride(unmarked))
}

// Text decodes a file and ends every line with "\n", so that it reads the same
// whichever editor saved it.
func Text(name string, data []byte) (string, error) {
	text, err := TextBytes(name, data)
	return string(text), err
}

// TextBytes is [Text] for a file that may be large. It returns part of data itself if nothing needs to change.
func TextBytes(name string, data []byte) ([]byte, error) {
	text := data
	if mayBeUTF16 := slices.ContainsFunc(data[:min(2, len(data))], func(b byte) bool { return b == 0 || b >= 0xfe }); mayBeUTF16 {
		decoded := bytes.NewBuffer(make([]byte, 0, len(data)/2+bytes.MinRead))
		_, _ = decoded.ReadFrom(Decode(bytes.NewReader(data))) // neither end can fail
		text = decoded.Bytes()
	}
	text = bytes.TrimSuffix(bytes.TrimLeft(text, "\ufeff"), []byte("\x1a"))
	for _, pair := range [][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}} {
		if bytes.Contains(text, []byte(pair[0])) { // ReplaceAll would copy even a clean text
			text = bytes.ReplaceAll(text, []byte(pair[0]), []byte(pair[1]))
		}
	}
	at := Place{File: name, Line: 1}
	for offset := 0; offset < len(text); {
		r, size := utf8.DecodeRune(text[offset:])
		switch {
		case r == '\n':
			at.Line++
		case r == utf8.RuneError && size == 1:
			return nil, at.Errorf("byte 0x%02X is not UTF-8; save the file as UTF-8", text[offset])
		case r == utf8.RuneError && offset+size == len(text) && !bytes.HasSuffix(data, []byte("\ufffd")): // what the decoder makes of half a character
			return nil, at.Errorf("this file is cut short; save it again, as UTF-8")
		case r < ' ' && r != '\t':
			return nil, at.Errorf("control character %U; this is not a text file", r)
		}
		offset += size
	}
	return text, nil
}
