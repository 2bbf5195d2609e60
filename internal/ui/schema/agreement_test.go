package schema

import (
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// agree gives each line to checkers, such as the reader and a schema. All must take
// a line that starts with +, and refuse one that starts with -.
func agree(t *testing.T, cases string, checkers ...func(text string) error) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		verdict, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		for i, checker := range checkers {
			if err := checker(text); (err == nil) != (verdict == "+") {
				t.Errorf("%s %s\njudge %d says: %v", verdict, text, i, err)
			}
		}
	}
}

// readWhole also reads a sweep's first combination, as genie check would.
func readWhole(text string) error {
	e, err := load(text)
	if err == nil && len(e.Sweep()) > 0 {
		_, err = e.At(make([]int, len(e.Sweep()))...)
	}
	return err
}

const anyArenaCases = `
	+ format: 1, seed: 18446744073709551615, record: {lives: yes}, player: null, evolution: null
	- format: 2
	- seed: -1
	- generatoins: 3
	- population: 1
	- population: 2.5
	- record: {lives: maybe}
	- player: 0.5
	- player: {skill: 1.1}
	- evolution: {selection: turncation}
	+ evaluate: {players: {skill: 1}}, map: harbour.level, scoring: events.csv, rules: rules.csv
	+ evaluate: {players: [{skill: 1}]}, map: [harbour.level, {file: [harbour.level], seed: 3}], scoring: {events: events.csv}
	- evaluate: {players: [{skil: 1}]}
	+ map: {seed: 3}
	- map: [{seed: 3}]
	- map: [{file: []}]
	+ map: [{file: harbour.level, walls: Walls, markers: {Hero: player}}, {file: harbour.level, walls: [A, Group/B]}]
	- map: {walls: {A: B}}
	- map: {markers: [player]}
	- start: {}
	- scoring: 3
	+ emotions: [afraid, Grün-er], pin: {Grün-er: 0}, scoring: {bar: "hit, death", bands: {points: 1}}
	+ emotions: "afraid, greedy", bounds: {greedy: 0.1, afraid: [0, 1]}, classes: {soldier: {bounds: {afraid: {max: 0.5}}}}
	- emotions: []
	- emotions: [afraid, afraid]
	- emotions: [2fast]
	- pin: {afraid: 2}
	- bounds: {afraid: 2}
	- bounds: {afraid: [0]}
	- bounds: {afraid: [0, 2]}
	- scoring: {bands: [{under: 1}]}
	- scoring: {bands: [{under: 1, up_to: 2, points: 1}]}
	+ sweep: {player.skill: [0, 1], seed: "1, 2", evolution: [{search: random}], rules.weapons.rifle.damage: [1], pin.afraid: [0]}
	+ sweep: {player: {skill: [0, 1]}, classes.b.count: [1], scoring.events.hit: [1]}, classes: {b: {like: soldier}}
	- sweep: {player.skil: [0, 1]}
	- sweep: {player.skill: [2]}
	- sweep: {player.skill: []}
	- sweep: {player.skill: [1, 1]}
	- sweep: {evolution: [{serch: random}]}
	- sweep: {arena: [fps]}
	+ moods: true, sweep: {moods.fade: [1, 2], moods.reactivity: [1, evolve], moods.pushes.afraid.hit: [1]}
	+ moods: {enabled: yes, reactivity: evolve, pushes: {bold: {hit: -1, health_falls: 1}, angry: null}}, pin: {reactivity: 1}
	+ sweep: {moods: [true, false]}, classes: {soldier: {mind: soldier.yaml}}
	- moods: maybe
	- moods: [true]
	- moods: {reactivity: evolves}
	- moods: {reactivity: 11}
	- moods: {fade: 0}
	- moods: {pushes: {afraid: 1}}`

const fpsCases = `
	+ rules: {weapons.rifle: {damage: 1}, weapons: {shotgun.damage: 1}}
	- rules: {wave_sise: 3}
	- rules: {wave_size: 2.5}
	- rules: {weapons.rifle.damage: -1}
	- rules: {weapons: {rifle.damge: 1}}
	- player: {style: snipper}
	- scoring: {events: {damge: 1}}
	- scoring: {bar: [kill_plaer]}
	- scoring: {bar: "hit, deaht"}
	- pin: {afriad: 0}
	- moods: {pushes: {afriad: {hit: 1}}}
	- moods: {pushes: {afraid: {health: 1}}}
	- emotions: [afraid, bold], classes: {soldier: {bounds: {blod: 0}}}
	+ classes: {a: {like: soldier, rules: {health: 5}}, b: {like: a, rules: {health: 6}}}
	- classes: {soldeir: {count: 1}}
	- classes: {soldier: {like: soldier}}
	- classes: {a: {like: soldier, rules: {helth: 5}}}
	- classes: {a: {like: soldier, rules: {wave_size: 5}}}
	- sweep: {rules.weapons.rifle.damge: [1]}
	- sweep: {rules.wave_size: [0.5]}`

func TestTheSchemasAndTheReaderAgreeOnExperiments(t *testing.T) {
	t.Parallel()
	inFile := func(use func(string) error) func(string) error {
		return func(keys string) error { return use("{arena: fps, " + keys + "}") }
	}
	agree(t, anyArenaCases+fpsCases, inFile(readWhole), inFile(presets()["fps"].experiment().check))
	agree(t, anyArenaCases, inFile(general.experiment().check))
	agree(t, "- {seed: 1}\n- {arena: fsp}\n- [fps]", readWhole, presets()["fps"].experiment().check)
}

func TestTheSchemaAndTheReaderAgreeOnOutsideGames(t *testing.T) {
	t.Parallel()
	for spec, cases := range map[string]string{
		"game.json": `
			+ command: [python3, game.py, 3], timeout: 1m30s, retries: 0, deterministic: false, dir: ..}
			+ command: python3 game.py, timeout: 0.001}, map: Dock Scene, rules: {a: [1, {b: text}]}, player: {style: default}
			+ command: game, timeout: 86400}, map: {file: [a, b]}, classes: {orc: null, chief: {like: orc, rules: {hat: true}}}
			+ command: game}, sweep: {rules.a.b: [1, 2]}
			- command: []}
			- command: [[game]]}
			- dir: game}
			- command: game, timeout: soon}
			- command: game, timeout: 0}
			- command: game, timeout: 86401}
			- command: game}, map: {file: a, seed: 1}
			- command: game}, map: {}
			- command: game}, classes: {ork: {count: 2}}`,
		"skirmish.json": `
			+ command: game}, rules: {charge: {dealt: 2}}, classes: {archer: {rules: {reach: 9}}}
			- command: game}, rules: {charge: {delt: 2}}
			- command: game}, classes: {archer: {rules: {reach: 100}}}`,
	} {
		// Each case goes on from within the key arena.
		file := func(rest string) string {
			return "{scoring: {per_second: 1}, arena: {spec: " + spec + ", " + rest + "}"
		}
		own := compile(GameOf(testenv.Must(load(file("command: game}")))).Experiment())
		agree(t, cases, func(rest string) error { return readWhole(file(rest)) }, func(rest string) error { return own.check(file(rest)) })
		agree(t, "- {arena: {command: game, spec: "+spec+"}}", readWhole, own.check)
	}
}

func TestTheSchemaAndTheReaderAgreeOnTrees(t *testing.T) {
	t.Parallel()
	fps := presets()["fps"]
	words := dtree.Vocabulary{Actions: arenas.Names(fps.Spec.Actions), Emotions: []string{"afraid", "greedy"}}
	read := func(text string) error {
		_, err := dtree.Parse("tree.yaml", []byte(text), words)
		return err
	}
	agree(t, `
		+ idle
		+ {format: 1, if: greedy > 0.5, then: flee, else: {first: [{if: afraid, then: [idle]}, {else: attack}]}}
		+ [{if: afraid, then: flee}, idle]
		+ [{if: afraid, then: flee, else: idle}]
		+ {first: [mine], subtrees: {mine: {if: afraid, then: flee, else: idle}}}
		+ {first: [at_ease], subtrees: {at_ease: idle}}
		- {first: [at_ease], subtrees: {at_ease: idel}}
		- {first: [idle], subtrees: {flee: idle}}
		- atack
		- [{if: afraid, then: fle}, {else: idle}]
		- {}
		- []
		- {format: 1}
		- {format: 2, first: [idle]}
		- {if: afraid, then: flee}
		- {if: afraid, else: flee}
		- {then: flee, else: flee}
		- {if: afraid, then: flee, otherwise: idle}
		- {if: 1, then: flee, else: idle}
		- {if: [afraid], then: flee, else: idle}
		- {if: afraid, then: null, else: idle}
		- {if: afraid, then: {}, else: idle}
		- {if: afraid, then: {else: idle}, else: idle}
		- {if: afraid, then: flee, else: idle, first: [idle]}
		- {first: idle}
		- [{if: afraid, then: flee}]
		- [{if: afraid}, idle]
		- [{first: [idle]}]`, read, fps.tree().check)
}

func TestAnArenaWithNoPlayerHasNoKeysForOne(t *testing.T) {
	town := compile(Game{Spec: arenas.Spec{Name: "town", Classes: []arenas.Entry{{Name: "old/new ~folk"}}}}.Experiment())
	if err := town.check("{arena: town, classes: {old/new ~folk: {rules: {}}}}"); err != nil {
		t.Error(err)
	}
	for _, text := range []string{"{arena: town, player: {}}", "{arena: town, evaluate: {players: []}}"} {
		if town.check(text) == nil {
			t.Errorf("the schema takes %s", text)
		}
	}
}
