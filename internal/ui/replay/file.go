package replay

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
)

const maxTraceBytes = 64 * input.MiB

// checksum hashes the decoded trace and not the file's bytes, so a trace may be indented or saved again.
// It leaves out Because, Outside and Log: the first release drops those keys, and would then take the trace for damaged.
func (t *Trace) checksum() (string, error) {
	bare := *t
	bare.Checksum, bare.Outside, bare.Log = "", false, nil
	hash := sha256.New()
	err := encoding{noBecause: true}.write(hash, &bare)
	return hex.EncodeToString(hash.Sum(nil)[:8]), err
}

// Save writes the trace, replacing any file at that path.
func (t *Trace) Save(path string) error {
	data, err := t.encodeWithin(maxTraceBytes)
	if err != nil {
		return err
	}
	const name = "the trace of this episode"
	if err := cmp.Or(input.CheckSize(name, data, maxTraceBytes), document.StoredLimits.Check(name, data)); err != nil {
		return err
	}
	return output.WriteBytes(path, data)
}

// encodeWithin gives the file's content. Because is about half of it, and is left out if it passes the limit.
func (t *Trace) encodeWithin(limit int) (data []byte, err error) {
	copied := *t
	if copied.Checksum, err = t.checksum(); err != nil {
		return nil, err
	}
	var size byteCount
	if err := (encoding{}).write(&size, &copied); err != nil {
		return nil, err
	}
	text := bytes.NewBuffer(make([]byte, 0, min(int(size), limit)))
	err = encoding{noBecause: int(size) > limit}.write(text, &copied)
	data = text.Bytes()
	// Escape no-break spaces, since the reader takes a literal one for a typing mistake.
	if bytes.Contains(data, []byte("\u00a0")) {
		data = bytes.ReplaceAll(data, []byte("\u00a0"), []byte(`\u00a0`))
	}
	return data, err
}

// A byteCount is a writer that only measures.
type byteCount int

func (c *byteCount) Write(data []byte) (int, error) {
	*c += byteCount(len(data))
	return len(data), nil
}

// startsAnObject looks past spaces, a byte-order mark and the zeros of UTF-16.
func startsAnObject(data []byte) bool {
	const ignored = " \t\r\n\x00\xef\xbb\xbf\xfe\xff\xc2\xa0"
	first := slices.IndexFunc(data, func(b byte) bool { return strings.IndexByte(ignored, b) < 0 })
	return first >= 0 && data[first] == '{'
}

// Read reads a trace, and checks all that showing it relies on.
func Read(path string) (*Trace, error) {
	data, err := input.ReadFile(path, maxTraceBytes)
	if err != nil {
		return nil, err
	}
	return parse(path, data)
}

func parse(path string, data []byte) (*Trace, error) {
	at := input.Place{File: path}
	if len(data) == 0 {
		return nil, at.Errorf("the file is empty; record a trace with genie play --trace")
	}
	notATrace := at.Errorf("this is not a trace; record one with genie play --trace, or name the folder of a run")
	if !startsAnObject(data) {
		return nil, notATrace
	}
	if err := document.StoredLimits.Check(path, data); err != nil { // here, so that it is not called damaged
		return nil, err
	}
	file, err := document.ParseOutline(path, data, traceFormat, 1)
	switch {
	case file.Node == nil:
		return nil, input.Errorf("%v; the trace is damaged or cut short, so record it again", err)
	case file.Get("npcs").Len() > maxNPCs: // before decoding, since an NPC is 200 times the size of its shortest JSON
		return nil, at.Errorf("more NPCs than the limit of %d", maxNPCs)
	case file.Get("kind") == nil || file.Get("kind").Text != traceKind:
		return nil, notATrace
	case err != nil:
		return nil, err
	}
	t := &Trace{}
	if err := file.Decode(t); err != nil {
		return nil, err
	}
	if problem := t.firstProblem(); problem != "" {
		return nil, at.Errorf("the trace is damaged: %s; record it again", problem)
	}
	if sum, err := t.checksum(); err != nil || t.Checksum != "" && t.Checksum != sum {
		return nil, at.Errorf("the trace is damaged: it does not match its checksum; record it again or, if the change is meant, remove the key checksum")
	}
	return t, nil
}
