package outside

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// maxAmount keeps sums and squares finite.
const maxAmount = 1e100

// readSituation reads a "decide" message, or an item of a "decide_all", into g.situation.
// It returns the position of the NPC that must decide.
func (g *Game) readSituation(decide object, time float64) (place int, err error) {
	npc, err := field[float64](decide, "npc", "a position in the episode's npcs")
	place = int(npc)
	switch {
	case err != nil:
		return 0, err
	case npc < 0 || npc >= float64(len(g.Slots)) || npc != math.Trunc(npc):
		return 0, faultf("asked to decide for NPC %v, but the episode has the NPCs 0 to %d", npc, len(g.Slots)-1)
	case !g.Slots[place].HasMind:
		return 0, faultf("asked the lab to decide for the class %s, which has no tree; give it one as classes.%[1]s.tree", g.Slots[place].Variant)
	}
	return place, g.readSenses(decide, time, g.Spec.Senses, arenas.NPC(place), &g.situation)
}

// readSenses reads the declared senses of an NPC or of the player, and the time, which has a default.
func (g *Game) readSenses(decide object, time float64, declared []arenas.Entry, who arenas.Actor, into *arenas.Situation) (err error) {
	senses, sensesErr := optional[map[string]any](decide, "senses", "an object", nil)
	into.Time, err = optional(decide, "time", "a number", time)
	if err := cmp.Or(sensesErr, err); err != nil {
		return err
	}
	for i, sense := range declared {
		given, isGiven := senses[sense.Name]
		value, isNumber := toNumber(given)
		into.Senses[i] = value
		switch {
		case !isGiven:
			return faultf("left the sense %q out of a decide; send all that the spec declares, with 0 for one that does not apply", sense.Name)
		case !isNumber:
			return faultf("sent %s for the sense %q of %s, which must be a finite number", excerptJSON(given), sense.Name, nameOf(who))
		case sense.Range != nil && (value < sense.Range.Min || value > sense.Range.Max):
			g.Warn(fmt.Sprintf("the game sends a sense outside the range that it declares: %s is %v", sense.Name, value))
		}
	}
	if len(senses) > len(declared) {
		g.Warn("the game sends senses that its spec does not declare, so no tree can read them: " + input.Quote(undeclared(senses, declared)))
	}
	return nil
}

func nameOf(who arenas.Actor) string {
	if place, isNPC := who.Place(); isNPC {
		return fmt.Sprint("NPC ", place)
	}
	return "the player"
}

func (g *Game) readResult(result object, trial Trial) error {
	lives, livesErr := field[[]any](result, "npcs", "a list")
	seed, seedErr := optional(result, "seed", "a number", float64(trial.Seed))
	outcome, outcomeErr := g.outcome(result)
	switch err := cmp.Or(livesErr, seedErr, outcomeErr); {
	case err != nil:
		return err
	case seed != float64(trial.Seed):
		return faultf("sent the result of the seed %.0f instead", seed)
	case len(lives) != len(g.Slots):
		return faultf("reported %d NPCs in its result, but the episode has %d", len(lives), len(g.Slots))
	}
	longest := 0.0
	for place, life := range lives {
		if err := g.readLife(life, place, trial); err != nil {
			return err
		}
		longest = max(longest, trial.Result.Lives[place].Lifespan)
	}
	seconds, err := optional(result, "seconds", "a number", longest)
	trial.Result.Outcome, trial.Result.Seconds = outcome, seconds
	if margin, isNumber := result["margin"].(float64); isNumber && margin >= 0 && margin <= 1 {
		trial.Result.Margin = max(margin, 1e-9) // in a result, 0 stands for none
	} else if result["margin"] != nil { // no error, since a game may have had a field of its own by this name
		g.Warn("the game's margin is left out, since it is no number from 0 to 1: " + excerptJSON(result["margin"]))
	}
	if seconds < 0 || seconds > maxAmount {
		return faultf("reported an episode of %v seconds", seconds)
	}
	return err
}

func (g *Game) outcome(result object) (arenas.Outcome, error) {
	timedOut, err := optional(result, "timed_out", "true or false", false)
	switch {
	case timedOut:
		return arenas.TimedOut, nil
	case err != nil || !g.Spec.Player:
		return arenas.Finished, err
	}
	won, err := field[bool](result, "player_won", `true or false (a game with no player says "player":false in its spec)`)
	if won {
		return arenas.PlayerWon, nil
	}
	return arenas.PlayerLost, err
}

func (g *Game) readLife(given any, place int, trial Trial) (err error) {
	fields, isObject := given.(map[string]any)
	if !isObject {
		return faultf("sent %s for NPC %d in its result, which must be an object", excerptJSON(given), place)
	}
	if npc, given := fields["npc"]; given && npc != float64(place) {
		return faultf("sent the life of NPC %s in place %d of its result; list them in the episode's order", excerptJSON(npc), place)
	}
	for key := range fields {
		if known := strings.ToLower(key); known != key && fields[known] == nil && slices.Contains([]string{"events", "actions", "reached"}, known) {
			return faultf("wrote a field of a life with capitals; the protocol's names are in lower case, as in \"events\"")
		}
	}
	life := &trial.Result.Lives[place]
	if life.Reached, err = optional(fields, "reached", "true or false", true); err != nil || !life.Reached {
		return err
	}
	if life.Lifespan, err = field[float64](fields, "lifespan", "a finite number of seconds"); err != nil {
		return err
	}
	if life.Lifespan < 0 || life.Lifespan > maxAmount {
		return faultf("reported a lifespan of %v for NPC %d", life.Lifespan, place)
	}
	if err := readAmounts(fields, "event", g.Spec.Events, place, life.Events); err != nil || g.Slots[place].HasMind {
		return err
	}
	counts := make([]float64, len(g.Spec.Actions))
	if err := readAmounts(fields, "action", g.Spec.Actions, place, counts); err != nil {
		return err
	}
	for action, count := range counts {
		if count < 0 || count > math.MaxInt32 || count != math.Trunc(count) {
			return faultf("reported %v of the action %q for NPC %d, which must be a count", count, g.Spec.Actions[action].Name, place)
		}
		trial.Actions[place][action] = int(count)
	}
	return nil
}

// readAmounts reads a life's events or actions. Those that it leaves out are 0.
func readAmounts(life object, kind string, declared []arenas.Entry, place int, into []float64) error {
	if list, isList := life[kind+"s"].([]any); isList && len(list) == 0 {
		return nil // how Lua and PHP write an empty object
	}
	amounts, err := optional[map[string]any](life, kind+"s", "an object", nil)
	known := 0
	for i, entry := range declared {
		if given, isGiven := amounts[entry.Name]; isGiven {
			value, isNumber := toNumber(given)
			if !isNumber || math.Abs(value) > maxAmount {
				return faultf("sent %s for the %s %q of NPC %d, which must be a finite number within ±1e100", excerptJSON(given), kind, entry.Name, place)
			}
			into[i], known = value, known+1
		}
	}
	if known < len(amounts) {
		return faultf("reported for NPC %d what its spec does not declare: %s", place, input.Unknown(kind, undeclared(amounts, declared), arenas.Names(declared)))
	}
	return err
}

// undeclared returns the first key, in sorted order, that is not declared. There must be one.
func undeclared(given map[string]any, declared []arenas.Entry) string {
	names := arenas.Names(declared)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(given)), func(name string) bool { return slices.Contains(names, name) })[0]
}
