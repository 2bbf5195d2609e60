package measure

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
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const (
	scheduledLives = 240 // are enough for steady shares
	mostDiaries    = 24
	stepsPerDay    = behaviour.HoursPerDay * behaviour.SlotsPerHour
)

// A Routine is a subject whose day is recorded, under a name.
type Routine struct {
	Name string
	Subject
}

// A scheduleRecorder notes what NPCs do at each hour, in an arena that keeps a clock.
// It counts time in steps, which are the slots of a [behaviour.Diary].
type scheduleRecorder struct {
	*behaviour.Schedule
	evaluator *eval.Evaluator
	clock     int     // a sense
	traits    []int   // those that are the schedule's activities
	spent     [][]int // steps, by hour and then by activity, with all others last
	origin    int     // the step of an episode's first decision, which may be stamped with the end of its tick
	npcs      []activity
}

// An activity is an NPC's latest decision, and its diary up to then.
type activity struct {
	since, action int // since is a step, or -1 before the first decision
	letter        byte
	diary         []byte // nil unless it is kept
}

// WriteSchedule plays the first episodes of each routine again, if the arena keeps a clock.
func WriteSchedule(ctx context.Context, evaluator *eval.Evaluator, dir string, routines ...Routine) error {
	e := evaluator.Experiment
	spec := &e.Arena.Spec
	if spec.Clock == "" {
		return nil
	}
	r := &scheduleRecorder{evaluator: evaluator, Schedule: behaviour.NewSchedule(), clock: slices.Index(arenas.Names(spec.Senses), spec.Clock)}
	if r.clock < 0 {
		return fmt.Errorf("the clock of the arena %s is none of its senses", spec.Name)
	}
	for i, trait := range e.Traits() {
		if len(trait.Actions) > 0 && len(r.traits) < len(behaviour.ActivityLetters) {
			r.Activities, r.traits = append(r.Activities, trait.Name), append(r.traits, i)
		}
	}
	r.Arena = spec.Name
	r.Emotions, r.Signed = e.Emotions.Names(), e.Plan().Signed
	r.Episodes = min(routines[0].Episodes, 1+(scheduledLives-1)/len(e.Stage.Roster))
	for _, routine := range routines {
		if err := r.addRoutine(ctx, routine); err != nil {
			return err
		}
	}
	return output.WriteJSON(filepath.Join(dir, store.ScheduleFile), r.Schedule)
}

func (r *scheduleRecorder) addRoutine(ctx context.Context, routine Routine) error {
	e := r.evaluator.Experiment
	recorded, sampler := behaviour.Routine{Name: routine.Name}, routine.sampler(e, eval.Traits)
	r.spent = newRows[int](behaviour.HoursPerDay, len(r.traits)+1)
	var trial eval.Trial
	for episode := range r.Episodes {
		sampler.Next(&trial)
		r.origin, r.npcs = -1, slices.Repeat([]activity{{since: -1}}, len(trial.Genomes))
		for slot := 0; episode == 0 && slot < min(len(r.npcs), mostDiaries); slot++ {
			r.npcs[slot].diary = []byte{}
		}
		played, err := r.evaluator.Observe(ctx, trial, eval.Observer{Action: r.note})
		if err != nil {
			return r.evaluator.NameGenomes(err, eval.ByPosition)
		}
		end := stepOf(played.Seconds)
		for slot, class := range e.Stage.Roster {
			npc := &r.npcs[slot]
			r.fill(npc, min(end, stepOf(played.Lives[slot].Lifespan)))
			if npc.diary == nil {
				continue
			}
			r.Day = max(1, end/stepsPerDay) // the last whole one, by which habits have settled
			diary := slices.Concat(npc.diary, bytes.Repeat([]byte{behaviour.OtherActivity}, max(0, r.Day*stepsPerDay-len(npc.diary))))
			recorded.Diaries = append(recorded.Diaries, behaviour.Diary{
				Class: e.Classes[class].Name, Genome: trial.Genomes[slot], Slots: string(diary[(r.Day-1)*stepsPerDay:][:stepsPerDay]),
			})
		}
	}
	recorded.Shares = r.shares()
	r.Routines = append(r.Routines, recorded)
	return nil
}

func stepOf(hours float64) int { return int(math.Round(hours * behaviour.SlotsPerHour)) }

// note ends an NPC's last activity, and starts the next.
func (r *scheduleRecorder) note(slot int, s *arenas.Situation, action int) {
	if r.origin < 0 {
		r.origin = stepOf(s.Time)
		r.Start = float64(((stepOf(s.Senses[r.clock])-r.origin)%stepsPerDay+stepsPerDay)%stepsPerDay) / behaviour.SlotsPerHour
	}
	npc, now := &r.npcs[slot], stepOf(s.Time)-r.origin
	// Only now do the senses say whether the last action had reached its place.
	npc.letter = r.letterOf(npc.action, s.Senses)
	r.fill(npc, now)
	*npc = activity{since: now, action: action, letter: r.letterOf(action, s.Senses), diary: npc.diary}
}

func (r *scheduleRecorder) letterOf(action int, senses []float64) byte {
	for i, trait := range r.traits {
		if r.evaluator.ShowsTrait(trait, senses, action) {
			return behaviour.ActivityLetters[i]
		}
	}
	return behaviour.OtherActivity
}

// fill credits the steps up to one to the latest decision.
func (r *scheduleRecorder) fill(npc *activity, until int) {
	kind := int(npc.letter - behaviour.ActivityLetters[0])
	if npc.since < 0 || npc.letter == behaviour.OtherActivity {
		npc.letter, kind = behaviour.OtherActivity, len(r.traits)
	}
	for step := max(0, npc.since); step < until; step++ {
		r.spent[step%stepsPerDay/behaviour.SlotsPerHour][kind]++
		if npc.diary != nil {
			npc.diary = append(npc.diary, npc.letter)
		}
	}
}

func (r *scheduleRecorder) shares() [][]float64 {
	shares := newRows[float64](behaviour.HoursPerDay, len(r.traits))
	for hour, spent := range r.spent {
		total := 0
		for _, steps := range spent {
			total += steps
		}
		for kind := range r.traits {
			shares[hour][kind] = math.Round(1e4*float64(spent[kind])/float64(max(1, total))) / 1e4
		}
	}
	return shares
}
