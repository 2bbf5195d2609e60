package labtest

import (
	"testing"
	"testing/fstest"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// DuelTree is the tree of the preset of a [Duel]. Its hole is that the NPC rests when the player is far away.
const DuelTree = `# The duellist.
first:
    - if: distance < 3   # in reach
      then: near
    - if: distance > 8
      then: rest
    - else: shoot
subtrees:
    near: {if: keen > 0.5, then: strike, else: kick}
`

// Duel is an arena of six turns whose best trees are known. In each turn the player picks a distance. Under 3 the NPC hits
// with strike or kick, and otherwise with shoot. Each hit costs the player 12 points of its chance to win.
// With the rule "inert" its choices only shift the random numbers. If it waits in most turns, the episode times out.
func Duel() []arenas.Arena {
	entries := func(names ...string) (list []arenas.Entry) {
		for _, name := range names {
			list = append(list, arenas.Entry{Name: name})
		}
		return list
	}
	return []arenas.Arena{{
		Spec: arenas.Spec{
			Name: "duel", Classes: entries("npc"), Emotions: entries("keen"), Senses: entries("distance"), Events: entries("hit"), Styles: entries("any"),
			Actions: entries("rest", "strike", "kick", "shoot"), Rules: []arenas.Rule{{Entry: arenas.Entry{Name: "inert"}}},
			PlayerSenses: entries("turn", "noise"), PlayerActions: entries("script", "close_in", "keep_away", "wait"),
		},
		Preset: fstest.MapFS{
			store.ExperimentFile: {Data: []byte("{population: 20, generations: 2, episodes: 2, classes: {npc: {tree: npc.yaml}}, scoring: {events: {hit: 1}}, evaluate: {episodes: 200}}")},
			"npc.yaml":           {Data: []byte(DuelTree)},
		},
		Prepare: func(setup arenas.Setup) (arenas.Stage, error) {
			play := PlayFunc(func(episode *arenas.Episode, result *arenas.Result) error {
				playDuel(episode, result, setup.Rules["inert"] != 0)
				return nil
			})
			return arenas.Stage{Roster: []int{0}, NewGame: func() (arenas.Game, error) { return play, nil }}, nil
		},
	}}
}

func playDuel(episode *arenas.Episode, result *arenas.Result, isInert bool) {
	const turns, script, closeIn, keepAway, wait, strike, kick, shoot = 6, 0, 1, 2, 3, 1, 2, 3
	rng, life, waits := random.New(uint64(episode.Seed)), &result.Lives[0], 0
	life.Reached, life.Lifespan, result.Seconds = true, turns, turns
	for turn := range turns {
		choice := script
		if episode.PlayerMind != nil {
			choice = episode.PlayerMind.Decide(&arenas.Situation{Senses: []float64{float64(turn), random.At(uint64(episode.Seed), uint64(100+turn))}}).Action
		}
		if isInert {
			rng, choice = random.New(rng.Uint64(), uint64(choice)), script
		}
		distance := float64(10 * rng.Float())
		switch choice {
		case closeIn:
			distance /= 5
		case keepAway:
			distance = 8 + distance/5
		case wait:
			waits++
		}
		action := episode.Minds[0].Decide(&arenas.Situation{Senses: []float64{distance}}).Action
		if distance < 3 && (action == strike || action == kick) || distance >= 3 && action == shoot {
			life.Events[0]++
		}
	}
	switch {
	case waits > turns/2:
		result.Outcome = arenas.TimedOut
	case rng.Chance(0.95 - float64(0.12*life.Events[0])):
		result.Outcome = arenas.PlayerWon
	default:
		result.Outcome = arenas.PlayerLost
	}
}

// LoadDuel loads the preset of a [Duel].
func LoadDuel(t testing.TB, set ...string) *config.Experiment {
	t.Helper()
	return LoadWith(t, "duel", config.Loader{Own: Duel(), Set: set})
}

// WithTrees returns a variant in which a function has rewritten every class's tree.
func WithTrees(t testing.TB, e *config.Experiment, rewrite func(class, text string) string) *config.Experiment {
	t.Helper()
	change := config.Change{Trees: map[string]string{}}
	for _, file := range e.TreeFiles() {
		class := e.Classes[file.Classes[0]].Name
		change.Trees[class] = rewrite(class, string(file.Data))
	}
	variant, err := e.With(change)
	if err != nil {
		t.Fatal(err)
	}
	return variant
}
