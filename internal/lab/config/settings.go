package config

import (
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Settings flattens the experiment to dotted keys, which a resumed run must match.
// A file stands as a hash of its content, so moving it changes nothing and editing it does.
func (e *Experiment) Settings() (map[string]string, error) {
	var files copies
	root, err := document.Parse(store.ExperimentFile, []byte(e.text(&files)))
	if err != nil {
		return nil, err
	}
	flat := map[string]string{"classes": strings.Join(e.ClassNames(), ", ")} // their order matters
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
		namesFile := slices.Contains([]string{"tree", "mind", "file"}, node.Key) || slices.Contains([]string{"arena.spec", "feelings", "village"}, key)
		if i := slices.IndexFunc(files.files, func(f sourceFile) bool { return f.name == node.Text }); i >= 0 && namesFile {
			flat[key] = store.ContentPrefix + Hash(normalised(files.files[i].data))
		}
	}
	add("", root)
	for _, key := range e.keyTable() {
		if key.hashAt == addedLater && key.isDefault() {
			delete(flat, key.path()) // a run from before the key existed still resumes
		}
	}
	e.moods.adjustSettings(flat)
	if e.Outside != nil {
		e.Outside.adjustSettings(flat)
	}
	return flat, nil
}
