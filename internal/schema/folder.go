package schema

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/document"
	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/output"
)

// The names of the schemas beside an experiment.
const (
	ExperimentFile = "experiment.schema.json"
	TreeFile       = "tree.schema.json"
)

// Attach writes the game's schemas beside an experiment that was just saved,
// and points it and its trees at them.
func (g Game) Attach(experiment string) error {
	dir := filepath.Dir(experiment)
	data, err := os.ReadFile(experiment)
	if err != nil {
		return err
	}
	file, err := document.Parse(experiment, data)
	if err != nil {
		return err
	}
	for name, schema := range map[string]*Schema{ExperimentFile: g.Experiment(), TreeFile: g.Tree()} {
		if err := output.WriteJSON(filepath.Join(dir, name), schema); err != nil {
			return err
		}
	}
	trees := slices.Concat(treesUnder(file.Get("classes")), treesUnder(file.Get("sweep")))
	slices.Sort(trees)
	for _, tree := range slices.Compact(trees) {
		path := filepath.Join(dir, tree)
		if isOtherMind(path) {
			continue
		}
		if err := point(path, TreeFile); err != nil {
			return err
		}
	}
	return point(experiment, ExperimentFile)
}

// treesUnder lists the values of the keys tree and mind, which in a sweep end a dotted key.
func treesUnder(node *document.Node) (paths []string) {
	if node == nil {
		return nil
	}
	key := "." + input.Fold(node.Key)
	namesFile := strings.HasSuffix(key, ".tree") || strings.HasSuffix(key, ".mind") && strings.Contains(node.Text, ".")
	if node.Kind == document.Scalar && namesFile {
		paths = append(paths, node.Text)
	}
	for _, child := range node.Children {
		paths = append(paths, treesUnder(child)...)
	}
	return paths
}

// isOtherMind reports whether a file says that it is some mind other than a tree.
func isOtherMind(path string) bool {
	data, _ := os.ReadFile(path) // pointing it at a schema reports this
	file, err := document.Parse(path, data)
	return err == nil && file.Get("mind") != nil
}

func point(path, schema string) error {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return nil // JSON has no comments
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, err := input.Text(path, data)
	if err != nil {
		return err
	}
	return output.WriteBytes(path, []byte(document.WithModeline(text, schema)))
}
