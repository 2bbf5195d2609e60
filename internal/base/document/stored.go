package document

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// MaxJSONBytes limits a stored file.
const MaxJSONBytes = 256 * input.MiB

// A Stored is a JSON file that genie wrote, of a format that it can read.
type Stored struct {
	*Node
	text      []byte
	firstNull *Node
}

// FileIn returns the path, or the file of that name in it if it is a folder.
func FileIn(path, name string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, name)
	}
	return path
}

// ReadStored reads a stored file.
func ReadStored(path string, newestFormat int) (Stored, error) {
	return ReadOutline(path, newestFormat, MaxDepth)
}

// ParseStored reads a stored file's bytes.
func ParseStored(name string, data []byte, newestFormat int) (Stored, error) {
	return ParseOutline(name, data, newestFormat, MaxDepth)
}

// ReadOutline is [ParseOutline] for a path.
func ReadOutline(path string, newestFormat, levels int) (Stored, error) {
	data, err := input.ReadFile(path, MaxJSONBytes)
	if err != nil {
		return Stored{}, err
	}
	return ParseOutline(path, data, newestFormat, levels)
}

// ParseOutline reads a stored file that may be large. A node takes up to 80 times the room of
// its text, so it checks the whole file, but builds only so many levels of nodes below the root.
// Those of the last level have no Children: Get, Entries and Items read their values on demand.
func ParseOutline(name string, data []byte, newestFormat, levels int) (Stored, error) {
	text, err := validJSON(name, data, StoredLimits)
	if err != nil {
		return Stored{}, err
	}
	r := newJSONReader(text, startOf(name), levels)
	root, err := r.read("", input.Place{}, 0)
	if err != nil {
		return Stored{}, err
	}
	root.MarkStored()
	return Stored{root, text, r.firstNull}, root.CheckFormat(newestFormat)
}

// DecodeFile reads a stored file into a value.
func DecodeFile(path string, newestFormat int, into any) error {
	file, err := ReadOutline(path, newestFormat, 1)
	if err != nil {
		return err
	}
	return file.Decode(into)
}

// Decode fills a value as encoding/json does, but names the line at fault.
func (s Stored) Decode(into any) error {
	if s.firstNull != nil { // or a figure that is missing would be read as 0
		return s.firstNull.Expected("a value")
	}
	tokens := &jsonTokens{text: s.text, here: startOf(s.Place.File)}
	if err := (fieldsByType{}).checkKeySpelling(tokens, reflect.TypeOf(into)); err != nil {
		return err
	}
	err := json.Unmarshal(s.text, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset := int(mismatch.Offset)
		if offset < 0 { // from DecodeIntegers
			offset += cap(s.text)
		}
		at := input.Place{File: s.Place.File, Line: 1 + bytes.Count(s.text[:min(offset, len(s.text))], []byte("\n"))}
		return at.Errorf("found a JSON %s where genie writes a value of the type %s", mismatch.Value, mismatch.Type.Kind())
	}
	return s.Place.Locate(err)
}

// DecodeIntegers is the UnmarshalJSON of a long list of integers. It allocates once, where
// encoding/json would grow the list many times.
func DecodeIntegers(data []byte, into *[]int64) error {
	*into = make([]int64, 0, bytes.Count(data, []byte(","))+1)
	tokens := jsonTokens{text: data}
	isSound := tokens.next()[0] == '['
	for isSound && tokens.more() {
		value, err := strconv.ParseInt(string(tokens.next()), 10, 64)
		*into, isSound = append(*into, value), err == nil
	}
	if isSound {
		return nil
	}
	err := json.Unmarshal(data, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// data is a slice of the file's text, so its capacity tells how far it starts from the end.
		mismatch.Offset -= int64(cap(data))
	}
	return err
}

// fieldsByType holds each struct's fields, by their folded names in JSON.
type fieldsByType map[reflect.Type]map[string]reflect.Type

// checkKeySpelling passes the next value, and refuses a key such as "win-rate" for the field "win_rate".
// encoding/json forgives only letter case, so it would skip the key and leave the field 0.
// The type is nil for a value that fills nothing.
func (known fieldsByType) checkKeySpelling(tokens *jsonTokens, into reflect.Type) error {
	token := tokens.next()
	if !opensGroup(token) {
		return nil
	}
	for into != nil && into.Kind() == reflect.Pointer {
		into = into.Elem()
	}
	var inner reflect.Type
	var fields map[string]reflect.Type
	if into != nil {
		switch into.Kind() {
		case reflect.Slice, reflect.Array, reflect.Map:
			inner = into.Elem()
		case reflect.Struct:
			fields = known.of(into)
		}
	}
	for tokens.more() {
		if token[0] == '{' {
			key := tokens.nextKey()
			if fields != nil {
				inner = fields[key.folded]
			}
			if fields != nil && inner != nil && !strings.EqualFold(key.folded, key.typed) {
				return tokens.place().Errorf("in this file the key %s must be spelt %q", input.Quote(key.typed), key.folded)
			}
		}
		if err := known.checkKeySpelling(tokens, inner); err != nil {
			return err
		}
	}
	return nil
}

func (known fieldsByType) of(structure reflect.Type) map[string]reflect.Type {
	if known[structure] == nil {
		known[structure] = map[string]reflect.Type{}
		for _, field := range reflect.VisibleFields(structure) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			known[structure][strings.ToLower(cmp.Or(name, field.Name))] = field.Type
		}
	}
	return known[structure]
}
