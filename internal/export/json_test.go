package export_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/csharp"
	"github.com/npc-emotion-lab/genie/internal/export/jsonout"
)

var schema = testenv.Must(os.ReadFile("jsonout/" + export.SchemaFile))

func validate(part string, data []byte) error {
	compiler := jsonschema.NewCompiler()
	check(compiler.AddResource(export.SchemaFile, testenv.Must(jsonschema.UnmarshalJSON(bytes.NewReader(schema)))))
	return testenv.Must(compiler.Compile(export.SchemaFile + part)).Validate(testenv.Must(jsonschema.UnmarshalJSON(bytes.NewReader(data))))
}

func TestTheDocsPublishTheSchema(t *testing.T) {
	if !bytes.Equal(schema, testenv.Read(t, "../../docs/schemas", export.SchemaFile)) {
		t.Errorf("copy internal/export/jsonout/%s to docs/schemas", export.SchemaFile)
	}
}

func TestAnEngineCanDecideFromTheJSONAlone(t *testing.T) {
	for _, name := range append([]string{"odd"}, presets...) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var b *export.Bundle
			if name == "odd" {
				b = oddLadder(t)
			} else {
				b = presetLadder(t, name)
			}
			files := testenv.Must(jsonout.Generate(b, "")).Files
			for part, name := range map[string]string{"": "export.json", "#/$defs/vectors": "vectors.json"} {
				if err := validate(part, files[name]); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
			var v export.Vectors
			check(json.Unmarshal(files["vectors.json"], &v))
			in := newInterpreter(files["export.json"])
			for _, npc := range v.Decisions {
				for i, want := range npc.Actions {
					if got := in.decide(npc, i+1); got != want {
						t.Fatalf("decision %d of %+v is %d", i+1, npc, got)
					}
				}
			}
			onThreshold, caught, all := in.mutationScore(v.Decisions)
			t.Logf("%d vectors, %d on a threshold; they catch a wrong operator in %d of %d comparisons", len(v.Decisions), onThreshold, caught, all)
			if caught < all-constantComparisons(b) {
				t.Error("a port could take < for <= unnoticed")
			}
		})
	}
}

func TestTheSchemaRefusesADamagedExport(t *testing.T) {
	text := string(testenv.Must(jsonout.Generate(presetLadder(t, "stealth"), "")).Files["export.json"])
	for old, damaged := range map[string]string{
		`"format": 1`: `"format": 2`, `"op":"*"`: `"op":"and"`, `"op":"sense","index"`: `"op":"sense","name"`, `"then":`: `"than":`, `"size":60`: `"size":1`,
	} {
		if !strings.Contains(text, old) || validate("", []byte(strings.Replace(text, old, damaged, 1))) == nil {
			t.Errorf("%s in place of %s passes", damaged, old)
		}
	}
}

func TestAnExportRepeatsByteForByte(t *testing.T) {
	first, second := testenv.Must(csharp.Generate(presetLadder(t, "rpg"), "A")), testenv.Must(csharp.Generate(presetLadder(t, "rpg"), "A"))
	if !maps.EqualFunc(first.Files, second.Files, bytes.Equal) {
		t.Error("two exports of one ladder differ")
	}
}

func TestAGameThatDecidesForItselfGetsCastsAndNoAdapter(t *testing.T) {
	b := ladderOf(t, "testdata/bare", 2, "only")
	files := testenv.Must(jsonout.Generate(b, "")).Files
	if err := errors.Join(validate("", files["export.json"]), validate("#/$defs/vectors", files["vectors.json"])); err != nil {
		t.Error(err)
	}
	if len(b.Trees) != 0 || len(b.Casts[0].Genomes["Cave Troll"]) != 2 || len(b.Warnings) != 1 || testenv.Must(csharp.Generate(b, "A")).Adapter != nil {
		t.Errorf("got %+v", b)
	}
}
