package document

import (
	"fmt"
	"reflect"
	"testing"
)

// placesIn describes every value under a node, reading on demand where it must.
func placesIn(n *Node) []string {
	all := []string{fmt.Sprint(n.Kind, n.Key, n.KeyPlace, n.Place, n.Text, n.Quoted, n.Len(), n.stored)}
	for _, child := range n.children() {
		all = append(all, placesIn(child)...)
	}
	return all
}

func TestAnOutlineReadsAsTheWholeTreeDoes(t *testing.T) {
	data := []byte("{\"é\": [1, {\"a\": \"x\\\"]\", \"b\": [[], {}]},\r\n {\"a\": -2.5e3}], \"c\": {\"a\": [true, null]}}")
	whole, err := ParseStored("f.json", data, 1)
	if err != nil {
		t.Fatal(err)
	}
	for levels := range 5 {
		outline, err := ParseOutline("f.json", data, 1, levels)
		if err != nil || !reflect.DeepEqual(placesIn(outline.Node), placesIn(whole.Node)) {
			t.Errorf("%d levels read differently (error: %v)", levels, err)
		}
	}
}

func TestAnOutlineNamesFaultsBelowItsLastLevel(t *testing.T) {
	for item, want := range map[string]string{
		`{"win_rate": 1, "Win Rate": 2}`: `f.json:2:17: repeated key "Win Rate"; it is first given on line 2`,
		`{"win_rate": null}`:             `f.json:2:14: win_rate must be a value, not nothing`,
		`{"win-rate": 1}`:                `f.json:2:2: in this file the key "win-rate" must be spelt "win_rate"`,
		`{"win_rate": "1"}`:              `f.json:2: found a JSON string where genie writes a value of the type float64`,
		`{"win_rate": tru}`:              `f.json:2:14: this is not valid JSON: invalid character '}' in literal true (expecting 'e')`,
		`{"win_rate": "`:                 `f.json:2:14: this is not valid JSON: the file ends too soon`,
	} {
		var into struct {
			Rungs []struct {
				WinRate float64 `json:"win_rate"`
			}
		}
		file, err := ParseOutline("f.json", []byte("{\"rungs\": [{\"win_rate\": 0},\n"+item+"]}"), 1, 1)
		if err == nil {
			err = file.Decode(&into)
		}
		if fmt.Sprint(err) != want {
			t.Errorf("%s gives %v", item, err)
		}
	}
}
