package experiments

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

const (
	scheduledLives = 240 // are enough for steady shares
	mostDiaries    = 24
	slotsPerDay    = behaviour.Hours * behaviour.SlotsPerHour
)

// A diarist notes what NPCs do at each hour, in an arena that keeps a clock.
type diarist struct {
	*crew
	*behaviour.Schedule
	clock int     // a sense
	kinds []meter // of each activity
	spent [][]int // slots, by hour and then activity, with the others last
	lives []stint
}

// A stint is an NPC's latest decision, and its diary up to then.
type stint struct {
	since, action int // since is a slot, or -1 before the first decision
	letter        byte
	slots         []byte // nil unless its diary is kept
}

type namedPopulations struct {
	name    string
	genomes populations
}

// writeSchedule plays the first episodes of a series again with each of some populations.
func (c *crew) writeSchedule(ctx context.Context, dir string, seed uint64, episodes int, all ...namedPopulations) error {
	spec := &c.arena.Spec
	if spec.Clock == "" {
		return nil
	}
	d := &diarist{crew: c, Schedule: behaviour.NewSchedule(), clock: slices.Index(arenas.Names(spec.Senses), spec.Clock)}
	if d.clock < 0 {
		return fmt.Errorf("the clock of the arena %s is none of its senses", spec.Name)
	}
	meters, err := c.newMeters()
	if err != nil {
		return err
	}
	for i, trait := range c.traits() {
		if len(trait.Actions) > 0 && len(d.kinds) < len(behaviour.Letters) {
			d.Activities, d.kinds = append(d.Activities, trait.Name), append(d.kinds, meters[i])
		}
	}
	d.Arena, d.Emotions, d.Signed = spec.Name, c.emotions.Names(), c.Plan().Signed
	d.Episodes = min(episodes, 1+(scheduledLives-1)/len(c.stage.Roster))
	for _, p := range all {
		if err := d.addRoutine(ctx, p, series{seed: seed, player: c.player}); err != nil {
			return err
		}
	}
	return output.WriteJSON(filepath.Join(dir, behaviour.ScheduleFile), d.Schedule)
}

func (d *diarist) addRoutine(ctx context.Context, p namedPopulations, s series) error {
	w, err := d.worker(0)
	if err != nil {
		return err
	}
	defer w.unwatch()
	d.stopMetering()
	routine, dealer, m := behaviour.Routine{Name: p.name}, d.newDealer(s, p.genomes), &d.batch[0]
	d.spent, d.lives = newRows[int](behaviour.Hours, len(d.kinds)+1), make([]stint, len(w.minds))
	for episode := range d.Episodes {
		if err := ctx.Err(); err != nil {
			return err
		}
		dealer.deal(m)
		d.follow(w, episode == 0)
		if err := d.playMatch(ctx, 0, p.genomes, m); err != nil {
			return d.nameGenomes(err, p.genomes, byPosition)
		}
		end := slotOf(m.result.Seconds)
		for place, class := range d.stage.Roster {
			life := &d.lives[place]
			if d.fill(life, min(end, slotOf(m.result.Lives[place].Lifespan))); life.slots == nil {
				continue
			}
			d.Day = max(1, end/slotsPerDay) // the last whole one, by which habits have settled
			slots := slices.Concat(life.slots, bytes.Repeat([]byte{behaviour.Other}, max(0, d.Day*slotsPerDay-len(life.slots))))
			routine.Diaries = append(routine.Diaries, behaviour.Diary{
				Class: d.classes[class].Name, Genome: d.fixed.asPlayed(p.genomes[class][m.genomes[place]], place), Slots: string(slots[(d.Day-1)*slotsPerDay:][:slotsPerDay]),
			})
		}
	}
	routine.Shares = d.shares()
	d.Routines = append(d.Routines, routine)
	return nil
}

func slotOf(hours float64) int { return int(math.Round(hours * behaviour.SlotsPerHour)) }

func (d *diarist) follow(w *worker, keepDiaries bool) {
	origin := -1 // the first decision's slot, which may be stamped with the end of its tick
	for place, mind := range w.minds {
		life := &d.lives[place]
		if *life = (stint{since: -1}); keepDiaries && place < mostDiaries {
			life.slots = []byte{}
		}
		mind.observe = func(s *arenas.Situation, action int) {
			if origin < 0 {
				origin = slotOf(s.Time)
				d.Start = float64(((slotOf(s.Senses[d.clock])-origin)%slotsPerDay+slotsPerDay)%slotsPerDay) / behaviour.SlotsPerHour
			}
			// Only now do the senses say whether the last action had reached its place.
			now := slotOf(s.Time) - origin
			life.letter = d.letterOf(life.action, s.Senses)
			d.fill(life, now)
			life.since, life.action, life.letter = now, action, d.letterOf(action, s.Senses)
		}
	}
}

func (d *diarist) letterOf(action int, senses []float64) byte {
	for i, kind := range d.kinds {
		if kind.counts[action] > 0 && (kind.while < 0 || senses[kind.while] > 0) {
			return behaviour.Letters[i]
		}
	}
	return behaviour.Other
}

// fill credits the slots up to one to the latest decision.
func (d *diarist) fill(life *stint, until int) {
	kind := int(life.letter - behaviour.Letters[0])
	if life.since < 0 || life.letter == behaviour.Other {
		life.letter, kind = behaviour.Other, len(d.kinds)
	}
	for slot := max(0, life.since); slot < until; slot++ {
		if d.spent[slot%slotsPerDay/behaviour.SlotsPerHour][kind]++; life.slots != nil {
			life.slots = append(life.slots, life.letter)
		}
	}
}

func (d *diarist) shares() [][]float64 {
	shares := newRows[float64](behaviour.Hours, len(d.kinds))
	for hour, spent := range d.spent {
		total := 0
		for _, slots := range spent {
			total += slots
		}
		for kind := range d.kinds {
			shares[hour][kind] = math.Round(1e4*float64(spent[kind])/float64(max(1, total))) / 1e4
		}
	}
	return shares
}

// writeSchedule sets the first replicate's last generation beside its first, on its fresh episodes.
func (r *run) writeSchedule(ctx context.Context, last *generation) error {
	all := []namedPopulations{{fmt.Sprint("generation ", last.number), last.genomes}}
	if last.number > 0 {
		all = slices.Insert(all, 0, namedPopulations{"generation 0", r.firstGeneration(0).genomes})
	}
	for i := 0; r.replicates > 1 && i < len(all); i++ {
		all[i].name += " of replicate 0"
	}
	return r.crew.writeSchedule(ctx, r.folder.dir, r.freshSeed(0), r.freshEpisodes, all...)
}
