package evolve

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Resuming writes the folder afresh, so it first checks that this would lose nothing.
// A kill can only cut a file short. Any other difference is somebody's edit.

// checkEdits refuses a folder whose data has been changed, and names the file. It changes nothing.
func (f *folder) checkEdits(e *config.Experiment) error {
	err := cmp.Or(f.checkRows(store.GenerationsFile, generationsHeader(e), len(e.Classes)), f.checkRows(store.IndividualsFile, individualsHeader(e), size(e)))
	if err == nil && e.RecordLives {
		err = f.checkRows(store.LivesFile, livesHeader(e), anyCount)
	}
	var recorded int
	if err == nil {
		recorded, err = f.countRecorded(e)
	}
	if err == nil && f.earlier.State == store.Finished {
		err = f.checkFinished(e, recorded)
	}
	if err != nil {
		return fmt.Errorf("cannot resume %s, and nothing was changed: %w", f.dir, err)
	}
	return nil
}

func edited(cause error) error {
	return fmt.Errorf("%w; restore the file, as from version control, or move it away to have its episodes played again", cause)
}

const anyCount = -1

// checkRows checks that a table has its rows in order, and that many for each generation but the last.
func (f *folder) checkRows(name string, header []string, perGeneration int) (err error) {
	file, err := readEarlier(f.path(name), header, f.isUnchanged(name))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.close()) }()
	at, count := []int{0, 0}, 0
	for ; file.next != nil; file.advance() {
		next := file.position()
		follows := count == perGeneration && (slices.Equal(next, []int{at[0], at[1] + 1}) || slices.Equal(next, []int{at[0] + 1, 0}))
		switch {
		case slices.Equal(next, at) && count != perGeneration:
			count++
		case follows, perGeneration == anyCount && slices.Compare(next, at) > 0:
			at, count = next, 1
		default:
			return edited(file.rows.Place.Errorf("rows have been added, removed or sorted here"))
		}
	}
	if file.fault != nil {
		return edited(file.fault)
	}
	return nil
}

// countRecorded breeds through the generations that the tables hold, and checks each against them.
func (f *folder) countRecorded(e *config.Experiment) (count int, err error) {
	var read tables
	err = read.open(e, func(name string, header []string) (*table, error) {
		file, err := readEarlier(f.path(name), header, f.isUnchanged(name))
		if err != nil {
			return nil, err
		}
		return &table{earlier: []*earlierFile{file}}, nil
	})
	for replicate := 0; replicate < e.Replicates && err == nil; replicate++ {
		var more int
		more, err = f.countReplicate(read, firstGeneration(e, replicate))
		count += more
	}
	for _, t := range read.all() {
		err = errors.Join(err, t.closeEarlier())
	}
	return count, err
}

func (f *folder) countReplicate(read tables, g *generation) (count int, err error) {
	e := g.experiment
	for ; err == nil; g, err = g.breed() {
		r, misfit := read.take(g)
		switch {
		case misfit != "" && e.Search == config.RandomSearch && g.number > 0: // its last generation changes with its length
			return count + 1, nil
		case misfit != "":
			return count, edited(input.Place{File: f.path(misfit)}.Errorf(
				"replicate %d, generation %d does not agree with the other tables: one was edited, or a spreadsheet rounded it", g.replicate, g.number))
		case r == nil:
			return count, nil
		case g.number == e.Generations:
			return count + 1, nil
		}
		g.scores = r.scores
		count++
	}
	return count, err
}

// checkFinished lets a file that was lost or cut short be made again, if the game will repeat what it held.
func (f *folder) checkFinished(e *config.Experiment, recorded int) error {
	generations, _ := strconv.Atoi(f.earlier.Settings["generations"])
	replicates, _ := strconv.Atoi(f.earlier.Settings["replicates"])
	lacksRows := recorded < replicates*(generations+1)
	replacesSummary := maps.Equal(f.earlier.Settings, f.status.Settings) && store.Holds(f.dir, store.SummaryFile)
	for _, name := range slices.Sorted(maps.Keys(f.earlier.Sizes)) {
		if f.isUnchanged(name) {
			continue
		}
		at, isTable := input.Place{File: f.path(name)}, slices.Contains(store.RunTables, name)
		now, _ := store.DigestOf(at.File) // one that is lost has the size 0
		isCut := now.Size < f.earlier.Sizes[name] && (isTable && lacksRows || !isTable && !isJSON(at.File))
		switch {
		case !isCut:
			return edited(at.Errorf("its data has changed since the run finished"))
		case e.Plan().Nondeterministic && isTable:
			return at.Errorf("rows are missing, and this game does not repeat, so playing them again would replace the results; restore the file")
		case e.Plan().Nondeterministic && replacesSummary:
			return at.Errorf("it is lost or cut short, and this game does not repeat, so making it again would replace %s; restore the file, or move both away", store.SummaryFile)
		}
	}
	return nil
}

// isUnchanged reports whether a file is as a finished run left it.
func (f *folder) isUnchanged(name string) bool {
	if _, known := f.unchanged[name]; !known {
		f.unchanged[name] = f.earlier != nil && f.earlier.State == store.Finished && f.earlier.IsUnchanged(f.dir, name)
	}
	return f.unchanged[name]
}

func isJSON(path string) bool {
	data, _ := os.ReadFile(path)
	text, _ := input.Text(path, data)
	return json.Valid([]byte(text))
}
