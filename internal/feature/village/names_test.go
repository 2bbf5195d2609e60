package village

import (
	"slices"
	"testing"
)

func TestOneTableHoldsSeveralLists(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "all.csv", "Sex,First name,Last name\nF,Ada,Fenn\nBoy,Tom,Marsh\n,Robin,Reed\nfemale,Eve,\n")
	rates, err := LoadRates(writeFile(t, dir, "rates.yaml", "names: {female: all.csv, male: {file: all.csv, column: first name}, surnames: all.csv}"))
	if err != nil {
		t.Fatal(err)
	}
	got, want := [][]string{rates.female, rates.male, rates.surnames}, [][]string{{"Ada", "Robin", "Eve"}, {"Tom", "Robin"}, {"Fenn", "Marsh", "Reed"}}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWhatIsNoListOfNamesIsRefused(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"surname,town\nFenn,Wyke\n": `list:2: .*several columns`,
		"name,sex\nAda,F\nEve,2\n":  `list:3: the sex of "Eve" is "2"`,
		"count\n1200\n":             `list:2: "1200" is not a name`,
		"- Ada\n- Eve\n":            `list:1: .*bullet`,
		"1. Ada\n2. Eve\n":          `list:1: .*number`,
		`["Ada", "Eve"]`:            `list:1: .*bracket`,
	} {
		_, err := parseNames("list", []byte(text), "", Female)
		wantBadInput(t, err, want)
	}
}
