// Package calibrate fits the scripted player's skill to the win rates of real
// people. It plays each pairing of level and cast over the whole range of skill,
// and keeps the skills whose win rates agree with a group's.
package calibrate

import (
	"context"
	"errors"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

const (
	// DefaultEpisodes makes the simulation about as exact as 800 real games.
	DefaultEpisodes = 10_000
	minEpisodes     = 1_000
	maxEpisodes     = 1_000_000
)

// Options say how to calibrate.
type Options struct {
	experiments.Options
	Episodes int // for each pairing of level and cast
}

// Check refuses options that cannot give an answer.
func (o Options) Check() error {
	if o.Episodes < minEpisodes || o.Episodes > maxEpisodes {
		return input.Errorf("calibration needs %d to %d episodes for each level and cast, not %d", minEpisodes, maxEpisodes, o.Episodes)
	}
	return nil
}

func (o Options) share() int { return (o.Episodes + allShares - 1) / allShares }

// Pairings counts the distinct pairings of level and cast.
func (p *Playtests) Pairings() int { return len(p.pairings) }

// Episodes says how many episodes Fit plays.
func (p *Playtests) Episodes(options Options) int {
	return len(p.pairings) * allShares * options.share()
}

// Fit finds the skill of each group.
func (p *Playtests) Fit(ctx context.Context, options Options) (*Report, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	spec := p.experiment.Spec()
	report := &Report{Format: format, Arena: spec.Name, Episodes: p.Episodes(options)}
	progress, style := experiments.Progress{Total: report.Episodes}, ""
	for _, pair := range p.pairings {
		referee, err := backstage.Of(pair.level.experiment).NewReferee(options.Workers)
		if err != nil {
			return nil, err
		}
		wins, err := pair.play(ctx, referee, options.share(), func(episodes int) {
			if progress.Done += episodes; options.Progress != nil {
				options.Progress(progress)
			}
		})
		if err := errors.Join(err, referee.Close()); err != nil {
			return nil, err
		}
		style = spec.Styles[referee.Player.Style].Name
		report.curves = append(report.curves, smooth(wins, options.share()))
	}
	for _, g := range p.groups {
		player := fit(g.rows, report.curves)
		player.Name, player.Style, player.Arena = g.name, style, spec.Name
		report.Players = append(report.Players, player)
	}
	return report, nil
}

// play counts the player's wins at each skill. Every skill has its own episodes
// and its own deal, so that their errors are independent and average out.
func (pair pairing) play(ctx context.Context, referee *backstage.Referee, share int, played func(episodes int)) (wins [playedSkills]int, err error) {
	room := make([]backstage.Match, share*endShares)
	for skill := range wins {
		matches := room[:share*sharesOf(skill)]
		deal, err := referee.Deal(pair.cast.genomes, random.Derive(referee.Seed, pair.level.id, pair.cast.id, uint64(skill)))
		if err != nil {
			return wins, err
		}
		for i := range matches {
			deal(&matches[i])
			matches[i].Player.Skill = playedSkill(skill)
			if only := pair.level.only; only != nil {
				matches[i].Level = only[(skill+i)%len(only)]
			}
		}
		if err := referee.Play(ctx, matches); err != nil {
			return wins, err
		}
		for _, match := range matches {
			if match.Outcome == arenas.PlayerWon {
				wins[skill]++
			}
		}
		played(len(matches))
	}
	return wins, nil
}
