//go:build integration

package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// saveInTiled has the real Tiled save a map in the format that its new name asks for.
func saveInTiled(t *testing.T, dir, from, to string, flags ...string) {
	t.Helper()
	home := t.TempDir()
	env := []string{"QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME=" + home, "XDG_DATA_HOME=" + home}
	command(t, dir, env, "tiled", append(flags, "--export-map", filepath.Ext(to)[1:], from, to)...)
}

func copyOf(t *testing.T, folder string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAMapThatTiledConvertedGivesTheSameRun(t *testing.T) {
	t.Parallel()
	dir := copyOf(t, "../../examples/tiled")
	saveInTiled(t, dir, "bank.tmx", "bank.json")
	if err := os.Mkdir(filepath.Join(dir, "back"), 0o777); err != nil {
		t.Fatal(err)
	}
	saveInTiled(t, dir, "bank.json", "back/bank.tmx", "--detach-templates")
	for out, file := range map[string]string{"original": "bank.tmx", "json": "bank.json", "again": "back/bank.tmx"} {
		command(t, dir, nil, "genie", strings.Fields("run . --set population=8 --set generations=2 --set episodes=2 --set evaluate.episodes=20 --set map.file="+file+" --out "+out)...)
	}
	for _, name := range []string{"experiment.yaml", "bank.level", "generations.csv", "individuals.csv", "population.json", "summary.json", "behaviour.json"} {
		for _, out := range []string{"json", "again"} {
			if !bytes.Equal(testenv.Read(t, dir, "original", name), testenv.Read(t, dir, out, name)) {
				t.Errorf("%s/%s differs", out, name)
			}
		}
	}
}

func TestMapsMadeByOthersReadTheSameOnceTiledConvertsThem(t *testing.T) {
	t.Parallel()
	dir := copyOf(t, testenv.Data(t, "outside/tiled"))
	for from, flags := range map[string][]string{
		"dottiled/world.tmx":                      {"--walls=Collisions", "--markers=PlayerSpawn=player,Ponds=water"},
		"rs-tiled/tiled_base64_zlib_infinite.tmx": {"--walls=Ground,Object group"},
		"tileson/ultimate_test_v1.5.tmj":          {"--walls=Main Layer,Object Layer", "--markers=Coin=loot"},
		"go-tiled/test_isometric.tmx":             {"--walls=Tile Layer 2"},
	} {
		to := from + map[string]string{".tmx": ".json", ".tmj": ".tmx"}[filepath.Ext(from)]
		saveInTiled(t, dir, from, to)
		show := func(file string) string {
			return strings.ReplaceAll(string(command(t, dir, nil, "genie", slices.Concat([]string{"map", file}, flags)...)), file, "")
		}
		if before, after := show(from), show(to); before != after {
			t.Errorf("%s gives\n%s\nbut converted\n%s", from, before, after)
		}
	}
}
