package config_test

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// loadAmong reads no disk and starts no game, whatever the experiment says.
func loadAmong(files map[string]string) (*config.Experiment, error) {
	return labtest.TryLoad("./"+store.ExperimentFile, config.Loader{NoCommands: true, Own: labtest.Gauge(labtest.AsItIs), ReadFile: func(path string) ([]byte, error) {
		if text, found := files[filepath.Clean(path)]; found {
			return []byte(text), nil
		}
		return nil, input.Errorf("there is no file %s", path)
	}})
}

func FuzzLoad(f *testing.F) {
	beside := map[string]string{
		"t.yaml":     "{if: level < keen, then: yes, else: no}",
		"idle.yaml":  "idle",
		"points.csv": "event,points\nreading,2\nper_second,1\n",
		"rules.csv":  "rule,value\nwave_size,2\n",
		"room.level": "genie level 1\nP = player\nmap\nP.......\n...o....\n........\n........\n",
		"cast.json":  `{"replicates": [{"classes": {"npc": [{"keen": 0.5}]}}]}`,
		"game.json":  `{"name": "duel", "classes": ["orc"], "emotions": ["keen"], "senses": ["level"], "actions": ["yes", "no"], "events": ["reading"]}`,
	}
	for _, text := range []string{
		"arena: gauge\nseed: 3\nreplicates: 2\nscoring: points.csv\nstart: {file: cast.json}\nrecord: {lives: yes}\nbounds: {keen: [0.1, 0.9]}",
		"arena: gauge\nemotions: [keen, shy]\npin: {shy: 0}\nclasses:\n  boss: {like: npc, count: 0, tree: t.yaml}\nevaluate: {players: [{skill: 0.2, style: any}]}",
		"arena: gauge\nevolution: {selection: tournament, tournament_size: 3, mutation: gaussian, islands: 2, elites: 1}\nsweep:\n  player.skill: &s [0.2, 0.8]\n  evolution: {sharing: *s}",
		"arena: gauge\nmoods: {reactivity: evolved, keen: {reading: 0.1}}\nscoring: {events: {reading: 1}, per_second: 0.5}",
		"arena: {command: [game], spec: game.json, timeout: 2s}\nscoring: points.csv\nmap: dock\nrules: {a: {b: 1}}\nclasses: {orc: {tree: t.yaml, count: 2}}",
		"arena: fps\nmap: [{file: room.level, seed: 2}]\nrules: rules.csv\nclasses: {soldier: {tree: idle.yaml, rules: {health: 50}}}",
		string(testenv.Read(f, "../../../examples/fps-brawlers.yaml")),
		"arena: town\npeople: {ann: {job: farmer, ties: {bo: {roles: {friend: 0.5}}}}, bo: {}}\nclasses: {villager: {mind: social}}",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		files := maps.Clone(beside)
		files[store.ExperimentFile] = text
		blamed := append(slices.Collect(maps.Keys(files)), "preset")
		e, err := loadAmong(files)
		if testenv.Refused(t, err, blamed...) {
			return
		}
		if len(e.Sweep()) > 0 {
			_, err := e.At(make([]int, len(e.Sweep()))...)
			testenv.Refused(t, err, blamed...)
		}
		first := e.Files()
		again, err := loadAmong(first)
		if err != nil {
			t.Fatalf("%v in\n%s", err, first[store.ExperimentFile])
		}
		if second := again.Files(); !maps.Equal(first, second) {
			t.Errorf("saved as\n%s\nand then as\n%s", first[store.ExperimentFile], second[store.ExperimentFile])
		}
	})
}
