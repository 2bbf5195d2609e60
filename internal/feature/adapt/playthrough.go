package adapt

import (
	"context"
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// A playthrough is one player's run of encounters, against a pool and again
// against the cast that the pool began with.
type playthrough struct {
	pool         *genome.Pool
	dealFixed    func(*backstage.Match)
	npcs         []uint64 // of this encounter, by place
	firstVariety float64
	won          [2][]bool // by side, and then by encounter
}

const (
	poolSide = iota
	fixedSide
)

func (l *lab) newPool(number int) (*genome.Pool, error) {
	options := l.pool(l.plan)
	options.Seed = random.Derive(l.referee.Seed, forPool, uint64(number))
	return genome.NewPool(l.ladder, options)
}

func (l *lab) play(ctx context.Context, s scenario) (_ Course, err error) {
	all := make([]*playthrough, l.Playthroughs)
	for number := range all {
		p := &playthrough{npcs: make([]uint64, len(l.referee.Roster))}
		if p.pool, err = l.newPool(number); err != nil {
			return Course{}, err
		}
		if p.dealFixed, err = l.referee.Deal(p.pool.Cast(), random.Derive(l.referee.Seed, forEncounters, uint64(number))); err != nil {
			return Course{}, err
		}
		all[number] = p
	}
	course := Course{Scenario: s.name, Skill: [2]float64{l.skill(s, 1), l.skill(s, l.Encounters)}}
	for number := 1; number <= l.Encounters; number++ {
		row := encounter{number: number, skill: l.skill(s, number)}
		if err := l.observe(ctx, all, &row, &course.Variety); err != nil {
			return Course{}, err
		}
		if err := l.playEncounter(ctx, all, &row); err != nil {
			return Course{}, err
		}
		course.encounters = append(course.encounters, row)
	}
	course.summarise(all, l.windows(s))
	if course.behaviour, err = l.describe(ctx, all, course.Skill[1]); err != nil {
		return Course{}, err
	}
	if l.Freeze > 0 {
		course.Frozen, err = l.freeze(ctx, all, course.Skill[1])
	}
	return course, err
}

// watchedEpisodes keeps the description of a scenario's last casts to a small part of its time.
func (l *lab) watchedEpisodes() int { return min(max(2*l.Playthroughs*l.Encounters/16, 20), 500) }

// describe plays the last casts of all the playthroughs as one.
func (l *lab) describe(ctx context.Context, all []*playthrough, skill float64) ([]byte, error) {
	pooled := experiments.Cast{}
	for _, p := range all {
		for class, genomes := range p.pool.Cast() {
			pooled[class] = append(pooled[class], genomes...)
		}
	}
	defer l.advance(l.watchedEpisodes())
	return l.referee.Behaviour(ctx, pooled, skill, l.watchedEpisodes())
}

// playEncounter plays the next of every playthrough. Both sides meet the same episode.
func (l *lab) playEncounter(ctx context.Context, all []*playthrough, row *encounter) error {
	matches := make([]backstage.Match, 2*len(all))
	for i, p := range all {
		live, fixed := &matches[2*i+poolSide], &matches[2*i+fixedSide]
		p.dealFixed(fixed)
		fixed.Seed &^= 1 // those of a frozen cast are odd
		fixed.Player.Skill = row.skill
		*live = *fixed
		live.Turns = make([]backstage.Turn, len(fixed.Turns))
		for place, class := range l.referee.Roster {
			npc, err := p.pool.Spawn(l.plan.Classes[class])
			if err != nil {
				return err
			}
			p.npcs[place], live.Turns[place].Genome = npc.ID, npc.Genome
		}
	}
	if err := l.referee.Play(ctx, matches); err != nil {
		return err
	}
	for i, p := range all {
		var results [2]float64
		for side := range p.won {
			won := matches[2*i+side].Outcome == arenas.PlayerWon
			if p.won[side] = append(p.won[side], won); won {
				results[side] = 1
				row.wins[side]++
			}
		}
		for place, turn := range matches[2*i+poolSide].Turns {
			if turn.Reached {
				p.pool.Report(p.npcs[place], turn.Score)
			}
		}
		if err := p.pool.EndEncounter(results[poolSide]); err != nil {
			return err
		}
	}
	l.advance(len(matches))
	return nil
}

// observe notes the casts that are about to play. Variety is dear, so it is measured every few encounters.
func (l *lab) observe(ctx context.Context, all []*playthrough, row *encounter, variety *Variety) error {
	const varietyEvery = 10
	row.hasVariety = row.number%varietyEvery == 1 || row.number == l.Encounters
	row.emotions = make([]float64, len(l.plan.Classes)*len(l.plan.Emotions))
	count := float64(len(all))
	for _, p := range all {
		cast, status := p.pool.Cast(), p.pool.Status()
		if row.difficulty += status.Difficulty / count; status.AtLimit {
			row.atLimit += 1 / count
		}
		for class, name := range l.plan.Classes {
			for _, genes := range cast[name] {
				for gene, value := range genes {
					row.emotions[class*len(genes)+gene] += value / count / float64(len(cast[name]))
				}
			}
		}
		if !row.hasVariety {
			continue
		}
		now, byClass, err := l.referee.Variety(ctx, cast)
		if err != nil {
			return err
		}
		if row.hasVariety = len(byClass) > 0; !row.hasVariety {
			continue
		}
		if row.variety += now / count; row.number == 1 {
			p.firstVariety, variety.LeastRatio = now, 1
		} else if p.firstVariety > 0 {
			variety.LeastRatio = min(variety.LeastRatio, now/p.firstVariety)
		}
	}
	return nil
}

// freeze shows whether the pools have settled or only swing about the target,
// which a mean over playthroughs would hide.
func (l *lab) freeze(ctx context.Context, all []*playthrough, skill float64) (*Frozen, error) {
	const batch = 512
	var rates, squares stats.Moments
	for number, p := range all {
		deal, err := l.referee.Deal(p.pool.Cast(), random.Derive(l.referee.Seed, forFrozen, uint64(number)))
		if err != nil {
			return nil, err
		}
		wins := 0
		for left := l.Freeze; left > 0; left -= batch {
			matches := make([]backstage.Match, min(left, batch))
			for i := range matches {
				deal(&matches[i])
				matches[i].Player.Skill = skill
			}
			if err := l.referee.Play(ctx, matches); err != nil {
				return nil, err
			}
			for i := range matches {
				if matches[i].Outcome == arenas.PlayerWon {
					wins++
				}
			}
			l.advance(len(matches))
		}
		rate := float64(wins) / float64(l.Freeze)
		rates.Add(rate)
		squares.Add(float64((rate - l.WinRate) * (rate - l.WinRate)))
	}
	return &Frozen{WinRate: rates.Mean, RMSMiss: math.Sqrt(squares.Mean)}, nil
}
