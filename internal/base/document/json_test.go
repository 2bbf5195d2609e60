package document

import "testing"

func TestJSONKeepsWhatWasMeant(t *testing.T) {
	for yaml, want := range map[string]string{
		`[1, -2.50, 1e3, .5, +3, 12345678901234567890]`: `[1, -2.50, 1e3, 0.5, 3, 12345678901234567890]`,
		`["1", '2', 010, 0x1F, no, nan, 1_000]`:         `["1", "2", "010", "0x1F", "no", "nan", "1_000"]`,
		`[True, false, "true", null, "null"]`:           `[true, false, "true", null, "null"]`,
		`{Big Orc: {say: 'a "b"', list: []}}`:           `{"Big Orc": {"say": "a \"b\"", "list": []}}`,
	} {
		for _, text := range []string{yaml, want} { // what is written reads back the same
			node, err := Parse("rules.yaml", []byte(text))
			if err != nil {
				t.Fatal(err)
			}
			if got := node.JSON(); got != want {
				t.Errorf("%s gives %s", text, got)
			}
		}
	}
}
