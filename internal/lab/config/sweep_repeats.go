package config

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// checkRepeats refuses a value that is listed twice. Two spellings of one value get
// only a warning, since a stored sweep that has both must still resume.
func (r *reader) checkRepeats(list *document.Node, path []string, values []*document.Node) {
	advice := ""
	if split := list.SplitNumber(); split != "" {
		r.warn(list.Place, "%s", split)
		advice = " (" + split + ")"
	}
	texts, firstSpellings := map[string]bool{}, map[string]string{}
	for _, value := range values {
		text, meaning := oneLineText(value), r.canonical(value, path)
		switch first, isRepeated := firstSpellings[meaning]; {
		case texts[text]:
			r.OK(value.Place.Errorf("the value %s is listed twice%s", text, advice))
		case isRepeated:
			r.warn(value.Place, "%s is the same value as %s, so the sweep plays and counts it twice; remove one", text, first)
		default:
			firstSpellings[meaning] = text
		}
		texts[text] = true
	}
}

// canonical writes the value of a key in a form that all its spellings share.
func (r *reader) canonical(value *document.Node, path []string) string {
	var parts []string
	switch value.Kind {
	case document.Map:
		for _, entry := range value.Children {
			parts = append(parts, input.Fold(entry.Key)+": "+r.canonical(entry, append(slices.Clip(path), entry.Key)))
		}
		if len(path) > 1 || input.Index([]string{"classes", "people", "endings"}, path[0]) < 0 { // in these the order matters
			slices.Sort(parts)
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case document.List:
		for _, item := range value.Children {
			parts = append(parts, r.canonical(item, path))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return r.canonicalScalar(value, path)
}

func (r *reader) canonicalScalar(value *document.Node, path []string) string {
	if file, isFile := r.sweptFiles[value]; isFile {
		return filepath.Clean(file.name)
	}
	seed, notSeed := value.Seed() // which may be too long for a float
	amount, notNumber := value.Number(-MaxPoints, MaxPoints)
	flag, notFlag := value.Flag()
	isGamesOwn := !r.mayNameFiles(path) && r.Outside != nil // and is passed on as typed
	switch {
	case isGamesOwn && (value.Quoted || notNumber != nil):
		return strconv.Quote(value.Text)
	case notSeed == nil:
		return strconv.FormatUint(seed, 10)
	case notNumber == nil:
		return number(amount)
	case notFlag == nil:
		return strconv.FormatBool(flag)
	}
	return input.Fold(value.Text)
}
