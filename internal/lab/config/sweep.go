package config

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

const maxCombinations, maxAxes = 10_000, 100

type axis struct {
	path   []string
	values []*document.Node
}

func (a axis) is(path []string) bool {
	return input.Fold(strings.Join(a.path, ".")) == input.Fold(strings.Join(path, "."))
}

func (a axis) replaces(path []string) bool {
	a.path = spellOutMoods(document.Override{Path: a.path, Value: a.values[0]}).Path
	return a.is(path) || startsWith(path, a.path)
}

// Sweep lists the swept keys. An experiment with any is not run itself: each of
// its combinations is, as [Experiment.At] gives them.
func (e *Experiment) Sweep() []result.Axis {
	var axes []result.Axis
	for _, a := range e.axes {
		listed := result.Axis{Key: strings.Join(a.path, ".")}
		for _, value := range a.values {
			text := value.Text
			if value.Kind != document.Scalar {
				text = oneLineText(value)
			}
			listed.Values = append(listed.Values, text)
		}
		axes = append(axes, listed)
	}
	return axes
}

// At returns one combination of a sweep, given a position among the values of
// each axis. It reads the experiment's files again.
func (e *Experiment) At(choice ...int) (*Experiment, error) {
	if len(choice) != len(e.axes) {
		return nil, input.Errorf("the sweep has %d keys, not %d", len(e.axes), len(choice))
	}
	overrides := []document.Override{}
	for i, a := range e.axes {
		if choice[i] < 0 || choice[i] >= len(a.values) {
			return nil, input.Errorf("%s has no value number %d", strings.Join(a.path, "."), choice[i])
		}
		value := a.values[choice[i]].Clone()
		value.Key = a.path[len(a.path)-1]
		overrides = append(overrides, document.Override{Path: a.path, Value: value})
	}
	// A whole table goes first, or it would wipe out a swept key inside it.
	slices.SortStableFunc(overrides, func(a, b document.Override) int { return len(a.Path) - len(b.Path) })
	return e.reload(overrides)
}

// readSweep takes dotted keys, or nested ones as --set makes them.
func (r *reader) readSweep(file *document.Node) {
	r.sweptFiles = map[*document.Node]sourceFile{}
	r.readAxes(file.Get("sweep"), nil)
	if r.sweptMap != nil {
		r.readSweptFiles(r.sweptMap, "map", true)
	}
	combinations := 1
	for _, a := range r.axes {
		combinations *= len(a.values)
		if combinations > maxCombinations {
			r.OK(file.Get("sweep").KeyPlace.Errorf("more combinations than the limit of %d", maxCombinations))
			return
		}
	}
}

func (r *reader) readAxes(group *document.Node, prefix []string) {
	for _, entry := range r.Entries(group) {
		if len(r.axes) > maxAxes {
			return
		}
		path := slices.Concat(prefix, strings.Split(entry.Key, "."))
		if entry.Kind == document.Map {
			r.readAxes(entry, path)
			continue
		}
		values := nameList(entry)
		if len(values) == 0 || slices.Contains([]string{"arena", "format", "sweep"}, input.Fold(path[0])) {
			r.OK(entry.KeyPlace.Errorf("a sweep needs a list of values for a key other than arena, format and sweep"))
		}
		for _, value := range values {
			if startsWith(path, []string{"start", "file"}) {
				file, err := r.storedFile(value, store.PopulationFile)
				r.sweptFiles[value], _ = file, r.OK(err)
			} else if r.mayNameFiles(path) {
				r.readSweptFiles(value, input.Fold(path[len(path)-1]), input.Fold(path[0]) == "map")
			}
		}
		r.checkRepeats(entry, path, values)
		// A key that --set gives again replaces the file's, in its place.
		if i := slices.IndexFunc(r.axes, func(a axis) bool { return a.is(path) }); i >= 0 {
			if earlier := r.axes[i].values; len(earlier) > 0 && r.layerOf(earlier[0]) == r.layerOf(entry) {
				r.warn(entry.KeyPlace, "%s is swept twice, so the values at %s are left out", strings.Join(path, "."), earlier[0].Place)
			}
			r.axes[i].values = values
		} else {
			r.axes = append(r.axes, axis{path, values})
		}
		if len(r.axes) > maxAxes {
			r.OK(entry.KeyPlace.Errorf("more swept keys than the limit of %d", maxAxes))
		}
	}
}

// mayNameFiles is false for names of the user's own, which may look like our keys.
func (r *reader) mayNameFiles(path []string) bool {
	if r.Outside != nil {
		return !startsWith(path, []string{"map"}) && (len(path) == 1 || !startsWith(path, []string{"rules"}))
	}
	return !startsWith(path, []string{"map", "markers"}) && !startsWith(path, []string{"people"}) && !startsWith(path, []string{"endings"})
}

// readSweptFiles keeps the files that a value names, so that a saved sweep has copies of them.
func (r *reader) readSweptFiles(value *document.Node, key string, isMap bool) {
	if r.Err != nil || isMap && key == "markers" { // whose keys are the user's own names, such as "tree"
		return
	}
	if key == "village" && value.Kind == document.Scalar {
		file, err := r.storedFile(value, people.VillageFile)
		r.sweptFiles[value], _ = file, r.OK(err)
	}
	isSheet := namesSheet(value) && slices.Contains([]string{"scoring", "events", "rules"}, key)
	isMind := key == "mind" && !namesPresetMind(value) || key == "feelings" && namesFeelingsFile(value)
	if isSheet || value.Kind == document.Scalar && (isMind || slices.Contains([]string{"tree", "file", "map"}, key)) {
		file, err := r.file(value, grid.MaxBytes)
		if r.OK(err) && isMap && r.converts(file) {
			file = r.standaloneCopy(file)
		}
		r.sweptFiles[value] = file
	}
	for _, child := range value.Children {
		if value.Kind == document.Map {
			key = input.Fold(child.Key)
		}
		r.readSweptFiles(child, key, isMap)
	}
}

func (e *Experiment) sweepText(files *copies) string {
	var y yamlText
	y.line("every combination, each with its replicates", "sweep:")
	for _, a := range e.axes {
		y.line("", "  %s: %s", yamlString(strings.Join(a.path, ".")), e.sweptText(&document.Node{Kind: document.List, Children: a.values}, files))
	}
	return y.String()
}

// sweptText writes a value with the names of its files' copies.
func (e *Experiment) sweptText(value *document.Node, files *copies) string {
	return flowText(value, func(n *document.Node) string {
		if file, isFile := e.sweptFiles[n]; isFile {
			return files.add(file.name, file.data)
		}
		return n.Text
	})
}
