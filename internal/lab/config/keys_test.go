package config

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
)

func TestEveryRowOfTheKeyTableIsSound(t *testing.T) {
	var positions []int
	for _, key := range new(Experiment).keyTable() {
		if reflect.TypeOf(key.value).Elem() != reflect.TypeOf(key.Default) || key.About == "" {
			t.Fatalf("%s needs a description, and a default of its field's type", key.path())
		}
		value := reflect.ValueOf(key.Default)
		switch {
		case value.Kind() == reflect.String && !slices.Contains(arenas.Names(key.Choices), value.String()):
			t.Errorf("the default of %s is none of its choices", key.path())
		case value.CanInt() && (float64(value.Int()) < key.Min || float64(value.Int()) > key.Max),
			value.CanFloat() && !(value.Float() >= key.Min && value.Float() <= key.Max):
			t.Errorf("the default of %s is out of its range", key.path())
		}
		if key.hashAt > 0 {
			positions = append(positions, key.hashAt)
		}
	}
	// Another position would change the hash in every stored baseline.
	slices.Sort(positions)
	if len(positions) != 18 || len(slices.Compact(positions)) != 18 || positions[17] != 18 {
		t.Errorf("the positions in the hash of evolution are %v; a new key leaves hashAt unset", positions)
	}
}

func TestAKeyAddedLaterIsHashedOnlyOffItsDefault(t *testing.T) {
	e, patience, goal := &Experiment{}, 3, 0.5
	table := append(e.keyTable(), Key{section: "evolution", Name: "patience", value: &patience, Default: 3}, Key{Name: "goal", value: &goal, Default: 0.5})
	hashed := func(table []Key, evolves bool) map[string]string {
		inputs := map[string]string{}
		e.hashKeys(inputs, table, evolves)
		return inputs
	}
	if before := hashed(e.keyTable(), true); !maps.Equal(before, hashed(table, true)) {
		t.Error("a key at its default changes a hash")
	}
	patience, goal = 4, 0.6
	if run, play := hashed(table, true), hashed(table, false); run["evolution.patience"] == "" || run["goal"] == "" || len(play) != 1 || play["goal"] == "" {
		t.Errorf("a run has the hashes %v, and a play %v", run, play)
	}
}
