package eval

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"time"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const (
	// slowEpisode is long enough for a write to the system to cost nothing beside it.
	slowEpisode = 5 * time.Millisecond
	// verySlowEpisode is the same for waiting until the disk has it.
	verySlowEpisode = 100 * time.Millisecond
)

// A Journal remembers the result of every episode, under a hash of its trial. Searches are
// deterministic, so they save no state: to resume, a search runs again from its start, and
// the journal answers for as long as it can. It also times the episodes.
//
// Each attempt appends one gob stream to a [store.Log], starting with an empty record.
type Journal struct {
	mutex sync.Mutex
	log   *store.Log // nil if it only times

	encoder *gob.Encoder
	encoded bytes.Buffer

	decoder   *gob.Decoder
	undecoded bytes.Buffer
	readAhead map[trialKey][]*Result // workers end their episodes in any order

	pace Pace
}

// A Pace says how a job has gone so far.
type Pace struct {
	Recalled, Played int // episodes
	Workers          int
	// Timed episodes took Busy in all. They leave out each worker's first, which also starts its game.
	Timed int
	Busy  time.Duration
}

// A trialKey is a truncated SHA-256 of a trial and its experiment.
type trialKey [16]byte

type journalEntry struct {
	Key    trialKey
	Result *Result
}

// NewJournal reads and extends a log, which may be nil. The caller closes that.
func NewJournal(log *store.Log) *Journal {
	return &Journal{log: log, readAhead: map[trialKey][]*Result{}}
}

type contextKey struct{}

// WithJournal makes every evaluator use a journal under that context. So a search needs no code for it, however many it has.
func WithJournal(ctx context.Context, j *Journal) context.Context {
	return context.WithValue(ctx, contextKey{}, j)
}

// Pace may be called while episodes are played.
func (j *Journal) Pace() Pace {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return j.pace
}

// recall fills in the results that the context's journal has, and lists the other trials as waiting.
func (e *Evaluator) recall(ctx context.Context, trials []Trial, results []Result) error {
	e.journal, _ = ctx.Value(contextKey{}).(*Journal)
	e.keys, e.waiting = e.keys[:0], e.waiting[:0]
	if e.journal != nil && e.identity == "" {
		settings, err := e.Experiment.Settings()
		if err != nil {
			return err
		}
		e.identity = config.Hash(settings)
	}
	for i := range trials {
		if e.journal != nil {
			e.keys = append(e.keys, keyOf(e.identity, &trials[i]))
			recalled, err := e.journal.take(e.keys[i])
			if err != nil {
				return err
			}
			if recalled != nil {
				results[i] = *recalled
				continue
			}
		}
		e.waiting = append(e.waiting, i)
	}
	return nil
}

func keyOf(identity string, t *Trial) trialKey {
	data := fmt.Appendln(make([]byte, 0, 1024), identity, t.Seed, t.Level, t.Fresh, t.Player, t.Collect, t.Situations)
	if t.Variant != nil {
		data = append(data, t.Variant.VariantKey...)
	}
	for _, genes := range t.Genomes {
		for _, gene := range genes {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(gene))
		}
	}
	sum := sha256.Sum256(data)
	return trialKey(sum[:])
}

// take returns a trial's result, once for each time that it was played, or nil.
func (j *Journal) take(key trialKey) (*Result, error) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	for j.log != nil && len(j.readAhead[key]) == 0 {
		entry, err := j.readEntry()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		j.readAhead[entry.Key] = append(j.readAhead[entry.Key], entry.Result)
	}
	found := j.readAhead[key]
	if len(found) == 0 {
		return nil, nil
	}
	j.readAhead[key] = found[1:]
	if len(found) == 1 {
		delete(j.readAhead, key)
	}
	j.pace.Recalled++
	return found[0], nil
}

func (j *Journal) readEntry() (entry journalEntry, _ error) {
	record, err := j.log.Next()
	for ; err == nil && len(record) == 0; record, err = j.log.Next() {
		j.decoder = nil
	}
	if err != nil {
		return entry, err
	}
	if j.decoder == nil {
		j.decoder = gob.NewDecoder(&j.undecoded)
	}
	j.undecoded.Write(record)
	if err := j.decoder.Decode(&entry); err != nil || entry.Result == nil {
		return entry, input.Errorf("%s is damaged; start again without --resume", j.log.Path())
	}
	return entry, nil
}

// add appends a result. Those of a fast game are buffered, since playing a few again costs less than writing each.
func (j *Journal) add(key trialKey, r *Result, took time.Duration, isFirst bool, workers int) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.pace.Played++
	j.pace.Workers = workers
	if !isFirst {
		j.pace.Timed++
		j.pace.Busy += took
	}
	if j.log == nil {
		return nil
	}
	if j.encoder == nil {
		j.encoder = gob.NewEncoder(&j.encoded)
		_ = j.log.Append(nil) // the next reports any failure
	}
	j.encoded.Reset()
	if err := j.encoder.Encode(journalEntry{key, r}); err != nil {
		return err
	}
	switch err := j.log.Append(j.encoded.Bytes()); {
	case err != nil || took < slowEpisode:
		return err
	case took < verySlowEpisode:
		return j.log.Flush()
	}
	return j.log.Sync()
}
