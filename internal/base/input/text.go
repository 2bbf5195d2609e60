package input

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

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
	for _, pair := range [][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}} {
		text = strings.ReplaceAll(text, pair[0], pair[1]) // which, unlike a Replacer, does not copy a clean text
	}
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

// Units yields the code units of UTF-8 or UTF-16 without decoding them. In both, a unit
// below 128 is that ASCII character.
func Units(data []byte) iter.Seq[uint16] {
	return func(yield func(uint16) bool) {
		order, width := utf16Order(data), 1
		if order != nil {
			width = 2
		}
		for i := 0; i+width <= len(data); i += width {
			unit := uint16(data[i])
			if order != nil {
				unit = order.Uint16(data[i:])
			}
			if !yield(unit) {
				return
			}
		}
	}
}

// utf16Order returns the byte order of UTF-16, or nil for other data. It goes by the
// byte-order mark or, without one, by the zero byte of a first ASCII letter.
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

var typedNumber = regexp.MustCompile(`^[+-]?(\d+[.,]?\d*|[.,]\d+)$`)

// Decimal reads a number as people type one, with a decimal point or comma.
func Decimal(text string) (value float64, ok bool) { return parseScaled(text, "") }

func parseScaled(text, exponent string) (value float64, ok bool) {
	text = strings.TrimSpace(text)
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1)+exponent, 64)
	return value, err == nil && typedNumber.MatchString(text)
}

// Rate reads a share such as 0.6 or 60%. It never guesses that a bare 60 is a percentage.
func Rate(text string) (float64, error) {
	text = strings.TrimSpace(text)
	number, isPercent := strings.CutSuffix(text, "%")
	value, ok := Decimal(number)
	switch {
	case ok && isPercent && value >= 0 && value <= 100:
		value, _ = parseScaled(number, "e-2") // exactly what the share would read as
		return value, nil
	case ok && !isPercent && value >= 0 && value <= 1:
		return value, nil
	case ok && !isPercent && value >= 2 && value <= 100:
		return 0, fmt.Errorf("%[1]s is more than 1; did you mean %[1]s%%?", text) //nolint:staticcheck // it asks
	}
	return 0, fmt.Errorf("a rate is from 0 to 1, or from 0%% to 100%%, not %s", Quote(text))
}
