package tune

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

const (
	maxTargets = 12
	maxPlayers = 24
	maxName    = 40
	maxSeconds = 1e6
)

// A Target is what one cast should be like.
type Target struct {
	Name    string  `json:"name"` // empty for the only one
	WinRate float64 `json:"win_rate"`
	Player  string  `json:"player"`            // whose win rate; empty for the experiment's
	Seconds float64 `json:"seconds,omitempty"` // the mean length of an episode, if it matters
	Level   int     `json:"level,omitempty"`   // counted from 1; 0 for all in turn
}

// A Player is a scripted player with a name.
type Player struct {
	Name  string  `json:"name"`
	Skill float64 `json:"skill"`
	Style string  `json:"style"` // empty for that of the experiment's player
}

// ParseTargets reads values of the form [NAME=]RATE[@PLAYER], and lists of them. Those for one cast need no names.
func ParseTargets(values []string, forOneCast bool) ([]Target, error) {
	var targets []Target
	for _, item := range splitNamed(values) {
		name, value := cutName(item)
		rate, player, _ := strings.Cut(value, "@")
		winRate, err := input.Rate(rate)
		if err != nil {
			return nil, err
		}
		if name != "" && (!input.IsWord(input.Fold(name)) || len(name) > maxName) {
			return nil, fmt.Errorf("the name %s will be a folder's, so it must start with a letter and hold at most %d letters, digits and _", input.Quote(name), maxName)
		}
		target := Target{Name: input.SnakeCase(name), WinRate: winRate, Player: strings.TrimSpace(player)}
		switch {
		case forOneCast:
			target.Name = ""
		case len(targets) > 0 && (name == "" || targets[0].Name == ""):
			return nil, fmt.Errorf("several targets need a name each, as in easy=80%%,hard=40%%; or give --one-cast, for one cast that meets them all")
		case slices.ContainsFunc(targets, func(t Target) bool { return input.Fold(t.Name) == input.Fold(name) }):
			return nil, fmt.Errorf("two targets are named %s", target.Name)
		}
		targets = append(targets, target)
		if len(targets) > maxTargets {
			return nil, fmt.Errorf("more targets than the limit of %d", maxTargets)
		}
	}
	return targets, nil
}

// ParseCurve reads a RATE[@PLAYER] for each level. Unless they are for one cast, each is named for its level.
func ParseCurve(values []string, forOneCast bool) ([]Target, error) {
	if slices.ContainsFunc(values, func(value string) bool { return strings.Contains(value, "=") }) {
		return nil, fmt.Errorf("its targets take no names, since each is named for its level; write them as 80%%,70%%,60%%")
	}
	if list := strings.Join(values, ","); wholeNumbers.MatchString(list) {
		return nil, fmt.Errorf("a win rate is a share or a percentage; did you mean %s%%?", strings.ReplaceAll(list, ",", "%,"))
	}
	targets, err := ParseTargets(values, true)
	for i := range targets {
		targets[i].Level = i + 1
		if !forOneCast {
			targets[i].Name = fmt.Sprint("level-", i+1)
		}
	}
	return targets, err
}

// ParseLimits reads values of the form EVENT=N, and lists of them. A percentage counts as a share of lives.
func ParseLimits(values []string, bound Bound) ([]Limit, error) {
	var limits []Limit
	for _, item := range splitNamed(values) {
		event, value := cutName(item)
		number, isPercent := strings.CutSuffix(value, "%")
		amount, ok := input.Decimal(strings.TrimSpace(number))
		if event == "" || !ok || math.Abs(amount) > maxSeconds*1e3 || mayBeThousands(number) {
			return nil, fmt.Errorf("a limit is an event and its mean in a life, as in surrender=0.1, not %s%s", input.Quote(item), input.Slip(number))
		}
		if isPercent {
			amount /= 100
		}
		limits = append(limits, Limit{Event: event, Bound: bound, Amount: amount})
	}
	return limits, nil
}

// Around returns the options for a quick ladder with a win rate at its middle, for a pool to start from.
func Around(winRate float64) Options {
	const apart = 1.1 // in log odds
	options := Options{Episodes: 1000, MinVariety: 0.8, Alone: true, varietyOptional: true}
	for i, name := range []string{"easiest", "easy", "normal", "hard", "hardest"} {
		options.Targets = append(options.Targets, Target{Name: name, WinRate: stats.FromLogOdds(stats.LogOdds(winRate) + float64(apart*float64(2-i)))})
	}
	return options
}

// ParseSeconds gives targets their lengths, from values of the form
// [NAME=]SECONDS. One without a name is for every target that has no other.
func ParseSeconds(values []string, targets []Target) error {
	var given []string
	for _, item := range splitNamed(values) {
		name, value := cutName(item)
		number := strings.TrimSuffix(value, "s")
		seconds, ok := input.Decimal(number)
		if !ok || mayBeThousands(number) || seconds <= 0 || seconds > maxSeconds {
			return fmt.Errorf("a length is a number of seconds above 0, not %s%s", input.Quote(value), input.Slip(number))
		}
		if name != "" && !slices.ContainsFunc(targets, func(t Target) bool { return input.Fold(t.Name) == input.Fold(name) }) {
			return fmt.Errorf("no target is named %s", input.Quote(name))
		}
		if slices.Contains(given, input.Fold(name)) {
			return fmt.Errorf("%s is a second length for the same target", input.Quote(item))
		}
		given = append(given, input.Fold(name))
		for i := range targets {
			if input.Fold(targets[i].Name) == input.Fold(name) || name == "" && targets[i].Seconds == 0 {
				targets[i].Seconds = seconds
			}
		}
	}
	return nil
}

// ParseTolerance reads a share or a percentage.
func ParseTolerance(text string) (float64, error) {
	const least, most = 0.002, 0.5 // the least can be settled within maxEpisodes
	tolerance, err := input.Rate(text)
	if err == nil && (tolerance < least || tolerance > most) {
		return 0, fmt.Errorf("a tolerance is from %v%% to %v%%, as 0.02 or 2%%, not %s", 100*least, 100*most, input.Quote(text))
	}
	return tolerance, err
}

// ParsePlayers reads values of the form NAME=SKILL[:STYLE], and lists of them.
func ParsePlayers(values []string) ([]Player, error) {
	var players []Player
	for _, item := range splitNamed(values) {
		name, value := cutName(item)
		text, style, _ := strings.Cut(value, ":")
		skill, ok := input.Decimal(text)
		if name == "" || !ok || skill < 0 || skill > 1 {
			return nil, fmt.Errorf("a player is a name and a skill from 0 to 1, as in novice=0.2 or expert=0.8:STYLE, not %s", input.Quote(item))
		}
		players = append(players, Player{Name: name, Skill: skill, Style: strings.TrimSpace(style)})
	}
	return players, nil
}

// wholeNumbers matches percentages that lack their signs.
var wholeNumbers = regexp.MustCompile(`^[1-9]\d(, ?[1-9]\d?)+$`)

// wholeNumber ends a text where a decimal comma may follow.
var wholeNumber = regexp.MustCompile(`(^|[= ])\d+$`)

// splitNamed cuts at each comma but a decimal one, as in "easy=0,8", or one in a player's name.
func splitNamed(values []string) []string {
	var items []string
	for _, value := range values {
		for i, piece := range strings.Split(value, ",") {
			if i > 0 && continuesItem(items[len(items)-1], piece) {
				items[len(items)-1] += "," + piece
			} else {
				items = append(items, piece)
			}
		}
	}
	return items
}

// continuesItem reports whether the piece after a comma belongs to the item before it.
func continuesItem(item, piece string) bool {
	isDecimal := piece != "" && unicode.IsDigit(rune(piece[0])) && wholeNumber.MatchString(item)
	return isDecimal || strings.Contains(item, "@") && !strings.ContainsAny(piece, "=@%")
}

func cutName(item string) (name, value string) {
	name, value, isNamed := strings.Cut(item, "=")
	if !isNamed {
		name, value = "", item
	}
	return strings.TrimSpace(name), strings.TrimSpace(value)
}

// mayBeThousands reports whether a number such as 1,500 could as well have a thousands separator as a decimal one.
func mayBeThousands(number string) bool {
	return input.IsAmbiguous(number) && strings.HasSuffix(number, "0")
}
