package codegen

import (
	"regexp"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// NamespaceRules say which namespaces a language accepts.
type NamespaceRules struct {
	Language, Separator string
	Advice              string // ends "must be words joined by"
	Reserved            []string
}

var namespaceWord = regexp.MustCompile(`^[A-Za-z]\w{0,59}$`)

// Check refuses a namespace in which the export would not compile.
func (r NamespaceRules) Check(namespace string) error {
	const maxWords = 8
	words := strings.Split(namespace, r.Separator)
	if len(words) > maxWords || slices.ContainsFunc(words, func(word string) bool { return !namespaceWord.MatchString(word) }) {
		return input.Errorf("the namespace %s must be words joined by %s", input.Quote(namespace), r.Advice)
	}
	for _, word := range words {
		if slices.Contains(r.Reserved, word) {
			return input.Errorf("the namespace %s cannot hold the word %s, which means something else in %s", namespace, word, r.Language)
		}
	}
	return nil
}
