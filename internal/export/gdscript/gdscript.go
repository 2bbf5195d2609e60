// Package gdscript is the export back end for Godot 4: trees, moods, casts and the live pool, in typed GDScript.
//
// The scripts that never vary are under runtime/, and the rest are generated from templates/.
// They find each other by relative preloads and declare no class_name, so they work in any
// folder of a project that was never imported. Their names for each other start with an underscore,
// because in a type annotation a game's own class_name, such as Ladder, would win over a constant.
package gdscript

import (
	"embed"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/codegen"
)

// Language is the name of this back end, in --to and in the manifest.
const Language = "gdscript"

//go:embed runtime templates
var sources embed.FS

type view struct {
	*codegen.View
	Vectors  []string // JSON, in chunks
	Breeding genome.Breeding
}

// Generate returns the scripts for a bundle. GDScript has no namespace.
func Generate(b *export.Bundle, _ string) (*export.Export, error) {
	vectors, err := b.Vectors()
	if err != nil {
		return nil, err
	}
	chunks, err := codegen.JSONChunks(struct {
		export.FlatVectors
		Scores []export.ScoreVector `json:"scores"`
		Pools  []export.PoolVector  `json:"pools"`
	}{b.Flatten(vectors), vectors.Scores, vectors.Pools})
	if err != nil {
		return nil, err
	}
	v := view{codegen.NewView(b, syntax), chunks, genome.DefaultBreeding()}
	files, err := v.Render(sources, v, nil)
	for name, source := range files {
		files[name] = append([]byte("# "+codegen.Notice+"\n"), source...)
	}
	const hint = "Preload npcs.gd. Its self_test() checks that your build decides and breeds as the lab does."
	return &export.Export{Language: Language, Files: files, Hint: hint}, err
}
