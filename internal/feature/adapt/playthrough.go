package adapt

import (
	"context"
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A playthrough is one player's run of encounters, against a pool and again
// against the cast that the pool began with.
type playthrough struct {
	pool         *genome.Pool
	fixed        *eval.Sampler // of the first cast
	npcs         []uint64      // of this encounter, by slot
	firstVariety float64
	won          [2][]bool // by side, and then by encounter
}

const (
	poolSide = iota
	fixedSide
)

func (l *lab) newPool(number int) (*genome.Pool, error) {
	options := store.PoolOptions{WinRate: l.WinRate, Pace: l.Pace, Turnover: l.Turnover}.For(l.plan)
	options.Seed = random.Derive(l.experiment.Seed, forPool, uint64(number))
	return genome.NewPool(l.ladder, options)
}

func (l *lab) play(ctx context.Context, s scenario) (_ Course, err error) {
	all := make([]*playthrough, l.Playthroughs)
	for number := range all {
		p := &playthrough{npcs: make([]uint64, len(l.experiment.Stage.Roster))}
		if p.pool, err = l.newPool(number); err != nil {
			return Course{}, err
		}
		seeds := eval.SeedSequence{Seed: random.Derive(l.experiment.Seed, forEncounters, uint64(number)), Use: eval.Aiming}
		if p.fixed, err = eval.SampleCast(l.experiment, p.pool.Cast(), seeds); err != nil {
			return Course{}, err
		}
		all[number] = p
	}
	course := Course{Scenario: s.name, Skill: [2]float64{l.skill(s, 1), l.skill(s, l.Encounters)}}
	for number := 1; number <= l.Encounters; number++ {
		row := encounter{number: number, skill: l.skill(s, number)}
		if err := l.observe(all, &row, &course.Variety); err != nil {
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
func (l *lab) watchedEpisodes() int {
	return measure.BehaviourEpisodes(2 * l.Playthroughs * l.Encounters)
}

// describe plays the last casts of all the playthroughs as one.
func (l *lab) describe(ctx context.Context, all []*playthrough, skill float64) (*behaviour.Record, error) {
	pooled := config.Cast{}
	for _, p := range all {
		for class, genomes := range p.pool.Cast() {
			pooled[class] = append(pooled[class], genomes...)
		}
	}
	genomes, err := l.experiment.PopulationsOf(pooled, nil, 0)
	if err != nil {
		return nil, err
	}
	return measure.Behaviour(ctx, l.evaluator, genomes, arenas.Player{Skill: skill, Style: l.experiment.Player.Style}, l.watchedEpisodes())
}

// playEncounter plays the next of every playthrough. Both sides meet the same episode.
func (l *lab) playEncounter(ctx context.Context, all []*playthrough, row *encounter) error {
	trials, played := make([]eval.Trial, 2*len(all)), make([]eval.Result, 2*len(all))
	for i, p := range all {
		live, fixed := &trials[2*i+poolSide], &trials[2*i+fixedSide]
		p.fixed.Player.Skill = row.skill
		p.fixed.Next(fixed)
		*live = fixed.Clone()
		live.Collect = eval.Scores
		for slot, class := range l.experiment.Stage.Roster {
			npc, err := p.pool.Spawn(l.plan.Classes[class])
			if err != nil {
				return err
			}
			p.npcs[slot], live.Genomes[slot] = npc.ID, npc.Genome
		}
	}
	if err := l.evaluator.Evaluate(ctx, trials, played); err != nil {
		return err
	}
	for i, p := range all {
		var results [2]float64
		for side := range p.won {
			won := played[2*i+side].Outcome == arenas.PlayerWon
			if p.won[side] = append(p.won[side], won); won {
				results[side] = 1
				row.wins[side]++
			}
		}
		live := &played[2*i+poolSide]
		for slot, life := range live.Lives {
			if life.Reached {
				p.pool.Report(p.npcs[slot], live.NPCs[slot].Score.Points)
			}
		}
		if err := p.pool.EndEncounter(results[poolSide]); err != nil {
			return err
		}
	}
	return nil
}

// observe notes the casts that are about to play. Variety is dear, so it is measured every few encounters.
func (l *lab) observe(all []*playthrough, row *encounter, variety *Variety) error {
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
		now, byClass, err := l.variety.OfCast(cast)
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
	var rates, squares stats.Moments
	for number, p := range all {
		sampler, err := eval.SampleCast(l.experiment, p.pool.Cast(), eval.SeedSequence{Seed: random.Derive(l.experiment.Seed, forFrozen, uint64(number))})
		if err != nil {
			return nil, err
		}
		sampler.Player.Skill = skill
		outcomes, err := measure.CountOutcomes(ctx, l.evaluator, sampler.Take(l.Freeze))
		if err != nil {
			return nil, err
		}
		rate := outcomes.Rate(arenas.PlayerWon)
		rates.Add(rate)
		squares.Add(float64((rate - l.WinRate) * (rate - l.WinRate)))
	}
	return &Frozen{WinRate: rates.Mean, RMSMiss: math.Sqrt(squares.Mean)}, nil
}
