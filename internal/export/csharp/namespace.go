package csharp

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// DefaultNamespace is also the one that the files under runtime/ are written in.
const DefaultNamespace = "Genie"

var (
	namespaceForm = regexp.MustCompile(`^[A-Za-z]\w{0,59}(\.[A-Za-z]\w{0,59}){0,7}$`)

	// reserved is the keywords of C#, and the namespaces that one of ours would hide from the code in it.
	reserved = strings.Fields(`abstract as base bool break byte case catch char checked class const continue decimal default
		delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface
		internal is lock long namespace new null object operator out override params private protected public readonly ref return
		sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe
		ushort using virtual void volatile while System UnityEngine UnityEditor`)
)

func checkNamespace(namespace string) error {
	if !namespaceForm.MatchString(namespace) {
		return input.Errorf("the namespace %s must be words joined by dots, as in MyGame.Npcs", input.Quote(namespace))
	}
	for part := range strings.SplitSeq(namespace, ".") {
		if slices.Contains(reserved, part) {
			return input.Errorf("the namespace %s cannot hold the word %s, which means something else in C#", namespace, part)
		}
	}
	return nil
}

// inNamespace changes only the declaration: no text of a user's starts a line.
func inNamespace(source []byte, namespace string) []byte {
	const declaration = "\nnamespace "
	return bytes.Replace(append([]byte("\n"), source...), []byte(declaration+DefaultNamespace), []byte(declaration+namespace), 1)[1:]
}
