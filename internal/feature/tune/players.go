package tune

import (
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A seat is a player as the arena knows it.
type seat struct {
	Player
	scripted arenas.Player
}

// seatPlayers lists the experiment's player first, then its evaluate.players
// and those given. A ladder with no others gets a weaker and a stronger one.
func (t *tuner) seatPlayers() error {
	styles, own := arenas.Names(t.spec.Styles), t.experiment.Player
	unnamed := append([]arenas.Player{own}, t.experiment.Opponents...)
	if t.Alone {
		unnamed = unnamed[:1]
	} else if len(t.Targets) > 1 && len(unnamed)+len(t.Players) == 1 {
		unnamed = append(unnamed, arenas.Player{Skill: own.Skill / 2, Style: own.Style}, arenas.Player{Skill: (1 + own.Skill) / 2, Style: own.Style})
	}
	for _, p := range unnamed {
		name := "skill " + strconv.FormatFloat(p.Skill, 'g', 6, 64)
		if p.Style != own.Style {
			name += " " + styles[p.Style]
		}
		if t.seatOf(name) < 0 {
			t.seats = append(t.seats, seat{Player{name, p.Skill, styles[p.Style]}, p})
		}
	}
	for _, p := range t.Players {
		style := own.Style
		if p.Style != "" {
			if style = input.Index(styles, p.Style); style < 0 {
				return input.Errorf("for the player %s: %s", p.Name, input.Unknown("style", p.Style, styles))
			}
		}
		if t.seatOf(p.Name) >= 0 {
			return input.Errorf("two players are named %s", input.Quote(p.Name))
		}
		t.seats = append(t.seats, seat{Player{p.Name, p.Skill, styles[style]}, arenas.Player{Skill: p.Skill, Style: style}})
	}
	if len(t.seats) > maxPlayers {
		return input.Errorf("more players than the limit of %d", maxPlayers)
	}
	for _, target := range t.Targets {
		if t.seatOf(target.Player) < 0 {
			return input.Errorf("%s (--player and --players name them)", input.Unknown("player", target.Player, t.playerNames()))
		}
	}
	return nil
}

func (t *tuner) playerNames() []string {
	names := make([]string, len(t.seats))
	for i, s := range t.seats {
		names[i] = s.Name
	}
	return names
}

func (t *tuner) seatOf(name string) int {
	if name == "" {
		return 0
	}
	return input.Index(t.playerNames(), name)
}
