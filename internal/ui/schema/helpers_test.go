package schema

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A validator is a schema in the hands of a real implementation, which also checks it against draft 7.
type validator struct{ compiled *jsonschema.Schema }

func compile(s *Schema) validator {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", testenv.Must(jsonschema.UnmarshalJSON(bytes.NewReader(testenv.Must(json.Marshal(s)))))); err != nil {
		panic(err)
	}
	return validator{testenv.Must(compiler.Compile("schema.json"))}
}

func (v validator) check(text string) error {
	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		return err
	}
	return v.compiled.Validate(testenv.Must(jsonschema.UnmarshalJSON(bytes.NewReader(testenv.Must(json.Marshal(value))))))
}

// A gameSchemas is a game with its two schemas, compiled when first needed.
type gameSchemas struct {
	Game
	experiment, tree func() validator
}

func newGameSchemas(g Game) gameSchemas {
	return gameSchemas{g, sync.OnceValue(func() validator { return compile(g.Experiment()) }), sync.OnceValue(func() validator { return compile(g.Tree()) })}
}

var general = newGameSchemas(Game{})

var presets = sync.OnceValue(func() map[string]gameSchemas {
	schemas := map[string]gameSchemas{}
	for _, arena := range experiments.Arenas() {
		schemas[arena.Spec.Name] = newGameSchemas(GameOf(testenv.Must(labtest.TryLoad(arena.Spec.Name, config.Loader{}))))
	}
	return schemas
})

// load gives the reader an experiment's text. Any other file that it names is a
// table of one row, the saved spec of an outside game, or a file of the FPS preset.
func load(text string) (*config.Experiment, error) {
	return labtest.TryLoad("./test.yaml", config.Loader{NoCommands: true, ReadFile: func(path string) ([]byte, error) {
		switch name := filepath.Base(path); {
		case name == "test.yaml":
			return []byte(text), nil
		case strings.HasSuffix(name, ".csv"):
			return []byte(map[string]string{"rules.csv": "rule,value\nwave_size,3\n", "events.csv": "event,points\nhit,1\n"}[name]), nil
		case name == "game.json":
			return []byte(`{"name": "duel", "classes": ["orc"], "emotions": ["afraid"], "events": ["hit"]}`), nil
		case name == "skirmish.json":
			return os.ReadFile("../../../examples/skirmish/spec.json")
		default:
			return os.ReadFile("../../../arenas/fps/preset/" + name)
		}
	}})
}
