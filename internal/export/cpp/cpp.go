// Package cpp is the export back end for Unreal, or any other C++17: trees, moods and casts in one header.
//
// The header uses no exceptions or RTTI, and no name that an engine's macros would replace.
package cpp

import (
	"embed"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/codegen"
)

// Language is the name of this back end, in --to and in the manifest.
const Language = "cpp"

//go:embed templates
var sources embed.FS

type view struct {
	*codegen.View
	Namespace                 string
	Vectors                   export.FlatVectors
	LifeNumbers, SpawnNumbers int
	// Starts has, by difficulty and class, where a cast starts among all genomes. Its last item is where they end.
	Starts []int

	// The members of all the groups are in one array.
	GroupStarts                   []int
	Memberships, ArchetypeNumbers int
}

// Generate returns the header for a bundle, in a namespace.
func Generate(b *export.Bundle, namespace string) (*export.Export, error) {
	if err := namespaces.Check(namespace); err != nil {
		return nil, err
	}
	vectors, err := b.Vectors()
	if err != nil {
		return nil, err
	}
	v := view{View: codegen.NewView(b, syntax), Namespace: namespace, Vectors: b.Flatten(vectors), Starts: startsOf(b)}
	v.LifeNumbers, v.SpawnNumbers = len(slices.Concat(v.Vectors.Lives...)), len(slices.Concat(v.Vectors.Spawns...))
	v.ArchetypeNumbers = len(slices.Concat(v.Vectors.Archetypes...))
	for _, group := range v.Groups {
		v.GroupStarts = append(v.GroupStarts, v.Memberships)
		v.Memberships += len(group.Members)
	}
	files, err := v.Render(sources, v, nil)
	hint := "Include npcs.h. " + namespace + "::SelfTest() checks that your build decides as the lab does."
	return &export.Export{Language: Language, Namespace: namespace, Files: files, LacksPool: true, Hint: hint}, err
}

func startsOf(b *export.Bundle) []int {
	starts := []int{0}
	for _, cast := range b.Casts {
		for _, class := range b.Classes {
			starts = append(starts, starts[len(starts)-1]+len(cast.Genomes[class.Name]))
		}
	}
	return starts
}
