package schema

import (
	"fmt"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/level/tiled"
)

func TestTheSchemaSuggestsTheMarkersThatTheReaderTakes(t *testing.T) {
	source := testenv.Must(tiled.Read("m", []byte(`<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><objectgroup name="walls"/></map>`), nil))
	for name, game := range presets() {
		convert := func(means string) error {
			_, err := source.Convert(tiled.Options{Known: arenas.Names(game.Spec.Markers), Markers: []tiled.Mapping{{Name: tiled.Name{Text: "a"}, Means: tiled.Name{Text: means}}}})
			return err
		}
		suggested := game.Experiment().Properties["map"].Properties["markers"].AdditionalProperties.(*Schema).AnyOf[0].Enum
		for _, marker := range suggested {
			if err := convert(marker); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		if !slices.Contains(suggested, "cover") {
			t.Errorf("%s: cover is not among %v", name, suggested)
		}
		(&driftCheck{T: t}).compareNames(name, suggested, fmt.Sprint(convert(nonsense)))
	}
}

func TestSolidIsAWordOrIdsOrAList(t *testing.T) {
	for value, valid := range map[string]bool{"collides": true, "0": true, `"0,4"`: true, "[shapes, 4]": true, "{a: 1}": false, "0.4": false} {
		if err := presets()["fps"].experiment().check("arena: fps\nmap: {file: a.tmx, solid: " + value + "}"); (err == nil) != valid {
			t.Errorf("%s: got %v", value, err)
		}
	}
}
