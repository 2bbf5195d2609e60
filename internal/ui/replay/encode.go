package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"reflect"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

// An encoding is a way to write a trace as JSON.
type encoding struct {
	forHTML   bool // escape what could end a script element
	noBecause bool // steps have their numbers, but not the words for them
}

// write streams one line of JSON: an object with the fields of the structs that parts point to.
// The bytes are those of encoding/json, which would hold all of them in memory several times over.
func (how encoding) write(to io.Writer, parts ...any) error {
	s := &jsonStream{encoding: how, out: bufio.NewWriter(to)}
	s.encoder = json.NewEncoder(&s.piece)
	s.encoder.SetEscapeHTML(how.forHTML)
	s.object(parts...)
	s.text("\n")
	return cmp.Or(s.err, s.out.Flush())
}

// A jsonStream takes apart the values that may be large, and leaves their pieces to encoding/json.
type jsonStream struct {
	encoding
	out     *bufio.Writer // it keeps its first error for Flush
	encoder *json.Encoder
	piece   bytes.Buffer
	step    step // a copy to leave Because out of
	err     error
}

func (s *jsonStream) text(text string) { _, _ = s.out.WriteString(text) }

func (s *jsonStream) value(v reflect.Value) {
	pointer := v.Addr().Interface()
	switch p := pointer.(type) {
	case *npc:
		s.object(p)
		return
	case **people.Chronicle:
		s.object(*p)
		return
	case *step:
		if s.noBecause {
			s.step = step{Condition: p.Condition, Holds: p.Holds, Numbers: p.Numbers}
			pointer = &s.step
		}
	}
	if v.Kind() == reflect.Slice && v.Len() > 0 && !v.Index(0).CanInt() {
		s.list(v)
		return
	}
	s.piece.Reset()
	s.err = cmp.Or(s.err, s.encoder.Encode(pointer))
	_, _ = s.out.Write(bytes.TrimSuffix(s.piece.Bytes(), []byte("\n")))
}

func (s *jsonStream) list(v reflect.Value) {
	separator := "["
	for i := range v.Len() {
		s.text(separator)
		s.value(v.Index(i))
		separator = ","
	}
	s.text("]")
}

// object needs a name in the tag of every field, and knows no option but omitempty.
func (s *jsonStream) object(parts ...any) {
	s.text("{")
	separator := ""
	for _, part := range parts {
		for field, v := range reflect.ValueOf(part).Elem().Fields() {
			name, omitsEmpty := strings.CutSuffix(field.Tag.Get("json"), ",omitempty")
			if omitsEmpty && (v.IsZero() || v.Kind() == reflect.Slice && v.Len() == 0) {
				continue
			}
			s.text(separator + `"` + name + `":`)
			s.value(v)
			separator = ","
		}
	}
	s.text("}")
}
