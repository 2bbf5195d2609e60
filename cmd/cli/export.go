package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/cpp"
	"github.com/npc-emotion-lab/genie/internal/export/csharp"
	"github.com/npc-emotion-lab/genie/internal/export/gdscript"
	"github.com/npc-emotion-lab/genie/internal/export/jsonout"
	"github.com/npc-emotion-lab/genie/internal/export/typescript"
	"github.com/npc-emotion-lab/genie/internal/feature/godot"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// exportBackEnds are the languages that export writes. A new one is a package under internal/export, and a row here.
var exportBackEnds = []struct {
	language, help string
	namespace      string // the default, or empty if the language has none
	generate       func(bundle *export.Bundle, namespace string) (*export.Export, error)
}{
	{jsonout.Language, "json", "", jsonout.Generate},
	{csharp.Language, "csharp for Unity", csharp.DefaultNamespace, csharp.Generate},
	{gdscript.Language, "gdscript for Godot 4", "", gdscript.Generate},
	{typescript.Language, "typescript", "", typescript.Generate},
	{cpp.Language, "cpp for Unreal", cpp.DefaultNamespace, cpp.Generate},
}

var exportLanguages, exportHelp = listExportBackEnds()

func listExportBackEnds() (languages, help []string) {
	for _, backEnd := range exportBackEnds {
		languages, help = append(languages, backEnd.language), append(help, backEnd.help)
	}
	return languages, help
}

func exportCommand() *cli.Command {
	return &cli.Command{
		Name: "export", Usage: "write the trees, casts and live pool of a folder for a game engine", ArgsUsage: "DIR",
		Description: examples("It takes the folder of a run, tune or adapt, and plays nothing. Every export carries test vectors.",
			"genie export tuned --to csharp --out Assets/Npcs", "genie export tuned --to gdscript --out npcs", "genie export runs/fps-001 --replicate 0 --to json --out npcs"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "to", Usage: "write in `LANGUAGE`: " + strings.Join(exportHelp, ", ")},
			&cli.StringFlag{Name: "out", Usage: "write to `DIR`, which may hold other files"},
			&cli.BoolFlag{Name: "replace", Usage: "write over an earlier export, but never your adapter", DisableDefaultText: true},
			&cli.StringFlag{Name: "namespace", Usage: "put the C# or C++ in the namespace `NAME`", DefaultText: "the earlier export's, or " + csharp.DefaultNamespace + " or " + cpp.DefaultNamespace},
			replicateFlag(),
		},
		Action: exportFolder,
	}
}

func exportFolder(c *cli.Context) error {
	to, out := c.String("to"), c.String("out")
	row := slices.Index(exportLanguages, to)
	switch {
	case to == "" || out == "":
		return usageError(c.Command, "export needs --to %s, and --out DIR", strings.Join(exportLanguages, "|"))
	case row < 0:
		return usageError(c.Command, "--to: %s", input.Unknown("language", to, exportLanguages))
	case exportBackEnds[row].namespace == "" && c.IsSet("namespace"):
		return usageError(c.Command, "--namespace is for --to csharp and --to cpp")
	}
	bundle, err := export.Read(loaderOf(c), c.Args().First(), c.IntSlice("replicate"))
	if err != nil {
		return err
	}
	namespace := cmp.Or(c.String("namespace"), export.EarlierNamespace(out, to), exportBackEnds[row].namespace)
	files, err := exportBackEnds[row].generate(bundle, namespace)
	if err != nil {
		return err
	}
	if files.LacksPool {
		bundle.Warnings = slices.DeleteFunc(bundle.Warnings, func(warning string) bool { return warning == export.NoScoringWarning })
	}
	return writeTo(c, store.Export, out, func(dir string) error {
		written, err := files.Write(dir, c.Bool("replace"), exportLanguages)
		if err != nil {
			return err
		}
		for _, warning := range bundle.Warnings {
			warn(c, warning)
		}
		if len(written.NewCalls) > 0 {
			warn(c, "the trees now use "+strings.Join(written.NewCalls, ", ")+", which the earlier export never called; see that your adapter fills them in")
		}
		return answerExport(c, bundle, files, written)
	})
}

func answerExport(c *cli.Context, bundle *export.Bundle, files *export.Export, written export.Written) error {
	result := struct {
		Out       string   `json:"out"`
		To        string   `json:"to"`
		Namespace string   `json:"namespace,omitempty"`
		Classes   []string `json:"classes"`
		Casts     []string `json:"casts"`
		Warnings  []string `json:"warnings,omitempty"`
		export.Written
	}{Out: c.String("out"), To: files.Language, Namespace: files.Namespace, Casts: []string{}, Warnings: bundle.Warnings, Written: written}
	for _, class := range bundle.Classes {
		result.Classes = append(result.Classes, class.Name)
	}
	for _, cast := range bundle.Casts {
		result.Casts = append(result.Casts, cast.Name)
	}
	noCasts := "none; the live pool starts from random genomes"
	if files.LacksPool {
		noCasts = "none"
	}
	lines := []string{
		fmt.Sprintf("Exported %s to %s.", c.Args().First(), result.Out),
		"  Classes: " + strings.Join(result.Classes, ", "),
		"  Casts: " + cmp.Or(strings.Join(result.Casts, ", "), noCasts),
	}
	if len(bundle.Trees) == 0 {
		lines = append(lines, "  Trees: none; the game decides for itself")
	}
	if bundle.Moods != nil {
		lines = append(lines, "  Moods: on, so a mind needs the game's time with each decision")
	}
	if written.AdapterKept {
		lines = append(lines, "Your adapter was left as it is. The compiler will name any sense or action that it lacks.")
	} else if written.Adapter != "" {
		lines = append(lines, "Fill in "+written.Adapter+"; it is yours, and no export overwrites it.")
	}
	if files.Language == gdscript.Language && godot.Loads(result.Out) {
		lines = append(lines, "The add-on loads it from there, so the game now plays with these NPCs, and needs no genie.")
	} else {
		lines = append(lines, files.Hint)
	}
	return answer(c, result, append(lines, afterExport(c, c.Args().First()).next())...)
}

// afterExport starts on a baseline for what was shipped.
func afterExport(c *cli.Context, dir string) commandLine {
	switch store.KindOf(dir) {
	case store.Run:
		return baselineLine(c, dir)
	case store.Tune:
		return onPaths(c, "play", dir).with("--population", firstCast(dir), "--out", unusedPath("played", ""))
	}
	return onPaths(c, "play", dir).with("--out", unusedPath("played", ""))
}
