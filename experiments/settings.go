package experiments

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

const contentPrefix = "sha256:"

// settings flattens the experiment to dotted keys. A file stands as a hash of
// its content, so moving it changes nothing and editing it does.
func (e *Experiment) settings() (map[string]string, error) {
	var files copies
	root, err := document.Parse(experimentFile, []byte(e.text(&files)))
	if err != nil {
		return nil, err
	}
	flat := map[string]string{"classes": strings.Join(e.classNames(), ", ")} // their order matters
	var add func(key string, node *document.Node)
	add = func(key string, node *document.Node) {
		for i, child := range node.Children {
			part := child.Key
			if node.Kind == document.List {
				part = strconv.Itoa(i)
			}
			add(strings.TrimPrefix(key+"."+part, "."), child)
		}
		if node.Kind != document.Scalar {
			return
		}
		flat[key] = node.Text
		if i := slices.IndexFunc(files.files, func(f sourceFile) bool { return f.name == node.Text }); i >= 0 && (node.Key == "tree" || node.Key == "mind" || node.Key == "file" || key == "arena.spec" || key == "feelings" || key == "village") {
			flat[key] = contentPrefix + hash(sameOnEverySystem(files.files[i].data))
		}
	}
	add("", root)
	e.moods.adjustSettings(flat)
	if e.outside != nil {
		e.outside.adjustSettings(flat)
	}
	return flat, nil
}

// checkResumable refuses every change but more generations or replicates, and
// names it. An unfinished extension may be taken back, as far as where it began.
func (s *status) checkResumable(dir string, now map[string]string) error {
	const mostNamed = 5
	before := map[string]string{}
	if maps.Copy(before, s.Settings); s.Status != finished {
		maps.Copy(before, s.ExtendedFrom)
	}
	keys := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(now)))
	slices.Sort(keys)
	var changes []string
	for _, key := range slices.Compact(keys) {
		old, current := before[key], now[key]
		oldCount, _ := strconv.Atoi(old)
		count, _ := strconv.Atoi(current)
		switch {
		case old == current, (key == "generations" || key == "replicates") && count > oldCount:
		case strings.HasPrefix(old, contentPrefix) && current != "":
			changes = append(changes, "the file of "+key+" has changed")
		default:
			changes = append(changes, fmt.Sprintf("%s was %s and is now %s", key, cmp.Or(old, "not set"), cmp.Or(current, "not set")))
		}
	}
	if len(changes) == 0 {
		return nil
	}
	if len(changes) > mostNamed {
		changes = append(changes[:mostNamed], fmt.Sprintf("and %d more", len(changes)-mostNamed))
	}
	return input.Errorf("cannot resume %s with another experiment: %s (only generations and replicates may be raised)", dir, strings.Join(changes, "; "))
}
