package input

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// MiB is the unit of the size limits.
const MiB = 1 << 20

// ReadFile returns a file's bytes, reading no further than limit.
func ReadFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	return data, CheckSize(path, data, limit)
}

// CheckSize refuses data that is longer than limit.
func CheckSize(name string, data []byte, limit int) error {
	if len(data) > limit {
		return Errorf("%s is larger than the limit of %d MiB", name, limit/MiB)
	}
	return nil
}

func unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return Errorf("cannot read %s: %v", path, err)
}

// Text decodes UTF-8 or UTF-16, drops a byte-order mark, and ends every line
// with "\n", so that a file reads the same whichever editor saved it.
func Text(name string, data []byte) (string, error) {
	if order := utf16Order(data); order != nil {
		if len(data)%2 != 0 {
			return "", Place{File: name}.Errorf("this UTF-16 file is cut short; save it again, as UTF-8")
		}
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
	}
	text := strings.TrimLeft(string(data), "\ufeff")
	text = strings.TrimSuffix(text, "\x1a")
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text)
	line := 1
	for offset, r := range text {
		switch {
		case r == '\n':
			line++
		case r == utf8.RuneError && !strings.HasPrefix(text[offset:], "\ufffd"):
			return "", Place{File: name, Line: line}.Errorf("byte 0x%02X is not UTF-8; save the file as UTF-8", text[offset])
		case r < ' ' && r != '\t':
			return "", Place{File: name, Line: line}.Errorf("control character %U; this is not a text file", r)
		}
	}
	return text, nil
}

// utf16Order knows UTF-16 by its mark or, without one, by the zero half of a
// first ASCII letter.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
		return nil
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), data[0] != 0 && data[1] == 0:
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), data[0] == 0 && data[1] != 0:
		return binary.BigEndian
	}
	return nil
}

// Quote quotes a user's text for a message, cutting it short if it is long.
func Quote(text string) string {
	const longest = 60
	if utf8.RuneCountInString(text) > longest {
		text = string([]rune(text)[:longest]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
