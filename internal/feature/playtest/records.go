package playtest

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// The folders in a playtest's.
const (
	playthroughsFolder = "playthroughs"
	answersFolder      = "answers"
	castsFolder        = "casts"
)

// maxFileBytes holds a playthrough whose input changes in every tick.
const maxFileBytes = 8 * input.MiB

// Records are all that a playtest's folder holds of its participants.
type Records struct {
	Dir string
	Setup
	Playthroughs []*Playthrough
	Answers      map[int]*Answers // by participant
}

// Read reads a playtest's folder.
func Read(dir string) (*Records, error) {
	r := &Records{Dir: dir, Answers: map[int]*Answers{}}
	file, err := readStored(filepath.Join(dir, store.PlaytestFile), &r.Setup)
	if err != nil {
		return nil, err
	}
	if len(r.Casts) == 0 || r.Study != nil && len(r.Study.Emotions) < 2 {
		return nil, file.Place.Errorf("a playtest needs a cast, and a study two emotions")
	}
	if err := r.readEach(playthroughsFolder, r.addPlaythrough); err != nil {
		return nil, err
	}
	slices.SortFunc(r.Playthroughs, func(a, b *Playthrough) int { return cmp.Or(a.Participant-b.Participant, a.Number-b.Number) })
	return r, r.readEach(answersFolder, r.addAnswers)
}

func (r *Records) readEach(folder string, read func(path string) error) error {
	names, _ := fs.Glob(os.DirFS(r.Dir), folder+"/[^.]*.json") // the pattern is sound
	if len(names) > MaxPlaythroughs {
		return input.Errorf("%s holds more %s than the limit of %d", r.Dir, folder, MaxPlaythroughs)
	}
	for _, name := range names {
		if err := read(filepath.Join(r.Dir, filepath.FromSlash(name))); err != nil {
			return err
		}
	}
	return nil
}

func (r *Records) addPlaythrough(path string) error {
	t, err := ReadPlaythrough(path)
	if err != nil {
		return err
	}
	switch at := (input.Place{File: path}); {
	case filepath.Join(r.Dir, t.File()) != path:
		return at.Errorf("this is a copy of %s, and would count twice; move it out of the folder", t.File())
	case t.Scripted != r.Scripted || t.Cast < 0 || t.Cast >= len(r.Casts) || r.Study != nil && r.Study.position(t.Emotion) < 0:
		return at.Errorf("this playthrough is of another playtest; move it out of the folder")
	}
	t.digest = config.Hash(t.Number, t.Group, t.Seed, t.Cast, t.Inputs)
	t.Inputs = nil // only a replay needs them
	r.Playthroughs = append(r.Playthroughs, t)
	return nil
}

func (r *Records) addAnswers(path string) error {
	a := &Answers{}
	if _, err := readStored(path, a); err != nil {
		return err
	}
	at := input.Place{File: path}
	if r.Study == nil || filepath.Join(r.Dir, a.file()) != path {
		return at.Errorf("these answers are a copy, or of another playtest; move them out of the folder")
	}
	if r.Of(a.Participant) == nil {
		return at.Errorf("participant %d has answers but no playthrough; to drop the participant, move this file out of the folder too", a.Participant)
	}
	r.Answers[a.Participant] = a
	return at.Locate(r.Study.check(a))
}

func readStored(path string, into any) (document.Stored, error) {
	data, err := input.ReadFile(path, maxFileBytes)
	if err != nil {
		return document.Stored{}, err
	}
	file, err := document.ParseStored(path, data, format)
	if err != nil {
		return file, err
	}
	return file, file.Decode(into)
}

// placeOf returns where a key stands or, if it is missing, the file.
func placeOf(file document.Stored, key string) input.Place {
	return cmp.Or(file.Get(key), file.Node).Place
}

// Of returns a participant's playthroughs, in order.
func (r *Records) Of(participant int) (own []*Playthrough) {
	for _, t := range r.Playthroughs {
		if t.Participant == participant {
			own = append(own, t)
		}
	}
	return own
}

// participants lists the codes that have been used, in order.
func (r *Records) participants() []int {
	var codes []int
	for _, t := range r.Playthroughs {
		codes = append(codes, t.Participant)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// NextCode returns the code after the highest that has been used.
func (r *Records) NextCode() int { return min(slices.Max(append(r.participants(), 0))+1, MaxCode) }

func (r *Records) finishedCount() (count int) {
	for _, t := range r.Playthroughs {
		if t.isFinished() {
			count++
		}
	}
	return count
}
