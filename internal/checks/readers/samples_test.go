package readers

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

// A sample is a good file of one format.
type sample struct {
	name, text string
	read       reader
	// respelt gives pairs of a word in the text and another way to type it.
	respelt []string
}

func indented(value any) string { return string(must(json.MarshalIndent(value, "", " "))) }

func storedSamples(t testing.TB) []sample {
	const ladder = `{"format": 1, "classes": {"orc": [{"name": "self_assured", "min": 0.1}, {"name": "bold"}]},
"rungs": [{"name": "easy", "win_rate": 0.8, "cast": {"orc": [[0.2, 0.1], [0.3, 0]]}}, {"name": "hard", "win_rate": 0.2, "cast": {"orc": [[1, 0.9]]}}]}`
	options := genome.DefaultPoolOptions()
	options.Size, options.WinRate = 4, 0.5
	pool := must(genome.NewPool(must(genome.ReadLadder("", strings.NewReader(ladder))), options))
	must(pool.Spawn("orc"))
	return []sample{
		{"population.json", `{"format": 1, "arena": "fps", "replicates": [{"classes": {
"soldier": [{"afraid": 0.1, "angry": 0.2, "bold": 0.3, "tactical": 0.4, "yielding": 1}]}}]}`, readPopulation, []string{"soldier", "Soldier", "bold", "BOLD", "classes", "Classes"}},
		{"summary.json", string(testenv.Read(t, "../../../.ci/baselines/fps.json")), readSummary, []string{`"metrics"`, `"Metrics"`}},
		{"ladder.json", ladder, readLadder, []string{"self_assured", "Self-Assured", "win_rate", "Win_Rate"}},
		{"pool.json", savedPool(t, pool), readPool, []string{"self_assured", "Self-Assured", `"lean"`, `"Lean"`}},
		{"players.json", `{"arena": "fps",
"players": [{"name": "novices", "skill": 0.2, "fits": true, "style": "balanced"}]}`, readPlayers, []string{"skill", "Skill"}},
		{"village.json", indented(must(generated(t, ""))), readVillage, []string{`"mbti"`, `"MBTI"`, "partner_id", "Partner_ID"}},
		{"rates.yaml", "name: Åby\nfounder_age: 30\nwork: {age: 12, farmers: 0.5}\njobs: {smith: {weight: 3}}\nnames: {female: [Zoë, Ann]}\n", readRates, []string{"founder_age", "Founder-Age", "smith", "Smith"}},
	}
}

func samples(t testing.TB) []sample {
	town := func(name string) string { return string(testenv.Read(t, "../../../arenas/town/preset", name)) }
	trace := must(replay.Record(t.Context(), must(load("fps", "rules.time_limit=5")), replay.Options{}))
	mind := readAs("town", "classes.villager.mind")
	return append(storedSamples(t), []sample{
		{"experiment.yaml", "# Café\narena: fps\nrules:\n  time_limit: 20\nscoring: {per_second: 1}\n", readExperiment, []string{"fps", "FPS", "time_limit", "Time-Limit", "per_second", "per second"}},
		{"tree.yaml", "if: sees_player and health < bold\nthen: take_cover\nelse: attack\n", readAs("fps", "classes.soldier.tree"), []string{"sees_player and", "Sees-Player AND", "take_cover", "Take-Cover", "else", "Else"}},
		{"utility.yaml", town("utility.yaml"), mind, []string{"eat_at_home", "Eat-At-Home", "hunger", "Hunger"}},
		{"planning.yaml", town("planning.yaml"), mind, []string{"eat_at_home", "Eat-At-Home", "goals:", "GOALS:"}},
		{"social.yaml", town("social.yaml"), mind, []string{"socialise_nice", "Socialise-Nice", "mind: social", "Mind: Social"}},
		{"feelings.yaml", town("feelings.yaml"), readAs("town", "feelings"), []string{"half_life", "Half-Life", "joy", "Joy"}},
		{"room.level", "genie level 1\né = treasure_key\nmap\n#.o\n~=é\n", readLevel, []string{"genie level", "Genie Level", "treasure_key", "Treasure-Key"}},
		{"room.map", "type octile\nheight 2\nwidth 3\nmap\n.T.\n..@\n", readLevel, []string{"type octile", "Type Octile", "width", "WIDTH"}},
		{"room.tmx", `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" name="é" tilewidth="8" tileheight="8"/>
<layer name="walls" width="2" height="2"><data encoding="csv">1,0,
0,0</data></layer></map>`, readTiled, []string{"walls", "WALLS"}},
		{"room.tmj", `{"type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1}],
"layers": [{"type": "tilelayer", "name": "walls", "width": 2, "height": 2, "data": [1, 0, 0, 0]}]}`, readTiled, []string{"walls", "Walls"}},
		{"scoring.csv", "event,points\nkill_player,2\nper_second,0.5\n", readAs("fps", "scoring"), []string{"event", "Event", "per_second", "Per-Second", "kill_player", "Kill Player"}},
		{"rules.csv", "rule,value\ntime_limit,20\nwave_size,2\n", func(t testing.TB, path string) (any, error) { return played(t, "fps", "rules="+path) }, []string{"value", "VALUE", "wave_size", "Wave-Size"}},
		{"playtests.csv", "group,level,cast,wins,games\ndébutants,harbour,random,3,10\n", readPlaytests, []string{"wins", "Wins", "random", "Random"}},
		{"names.csv", "name,sex\nZoë,F\nAnn,F\nTom,M\n", readNames, []string{"name,sex", "Name,Sex", ",F", ",f"}},
		{"trace.json", indented(trace), readTrace, []string{"last_tick", "Last_Tick", `"npcs"`, `"NPCs"`}},
	}...)
}
