package playtest

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Abandoned is the outcome of an episode that its player left. It counts as no game.
const Abandoned = "abandoned"

// Limits on a playthrough. The ticks are those of nearly three hours.
const (
	MaxTicks = 100_000
	MaxAim   = 1000
)

// A Playthrough is one episode, with all that it takes to play it again.
type Playthrough struct {
	Format      int    `json:"format"`
	Participant int    `json:"participant"`
	Number      int    `json:"number"` // among the participant's, from 1
	Group       string `json:"group"`
	Scripted    bool   `json:"scripted"`
	Cast        int    `json:"cast"` // a position among the setup's
	// Emotion is the condition of a study: the one that drove the marked NPCs.
	Emotion string `json:"emotion,omitempty"`
	// SawMarked is set if a marked NPC was in view for long enough to be judged.
	SawMarked bool `json:"saw_marked,omitempty"`

	Outcome string  `json:"outcome"`
	Seconds float64 `json:"seconds"`
	// Scores are those of the NPCs that were reached, by slot. Only the live pool needs them.
	Scores map[int]float64 `json:"scores,omitempty"`

	Seed    int32           `json:"seed"`
	Level   int             `json:"level"`
	Genomes []genome.Genome `json:"genomes"`
	// Inputs are run-length encoded, each as "ticks move_x move_y aim_x aim_y buttons".
	Inputs []string `json:"inputs,omitempty"`

	digest string // tells a copy from another participant's episode with the same seed
}

// File returns its path in a playtest's folder.
func (t *Playthrough) File() string {
	return filepath.Join(playthroughsFolder, fmt.Sprintf("%d-%d.json", t.Participant, t.Number))
}

func (t *Playthrough) isFinished() bool { return t.Outcome != Abandoned }
func (t *Playthrough) isWon() bool      { return t.Outcome == arenas.PlayerWon.String() }

func (t *Playthrough) trial(e *config.Experiment) eval.Trial {
	return eval.Trial{Seed: t.Seed, Level: t.Level, Fresh: true, Player: e.Player, Genomes: t.Genomes}
}

// Episode returns the playthrough as an episode to replay, in the experiment of its folder.
func (t *Playthrough) Episode(e *config.Experiment) (*eval.EpisodeSpec, error) {
	if err := t.checkGenomes(e); err != nil {
		return nil, err
	}
	spec := &eval.EpisodeSpec{Trial: t.trial(e), About: fmt.Sprintf("episode %d of participant %d", t.Number, t.Participant)}
	if t.Scripted {
		spec.About += ", played by the script"
		return spec, nil
	}
	inputs, err := decodeInputs(t.Inputs)
	spec.Person = eval.Replaying(inputs)
	return spec, err
}

func (t *Playthrough) checkGenomes(e *config.Experiment) error {
	npcs, emotions := len(e.Stage.Roster), len(e.Emotions.Names())
	isOfOtherLength := func(genes genome.Genome) bool { return len(genes) != emotions }
	if len(t.Genomes) != npcs || slices.ContainsFunc(t.Genomes, isOfOtherLength) {
		return input.Errorf("the experiment needs %d genomes, of %d genes each", npcs, emotions)
	}
	return nil
}

// CheckInput refuses an input that no controls give.
func CheckInput(in arenas.Input) error {
	isWithin := func(value, limit int) bool { return -limit <= value && value <= limit }
	if !isWithin(in.MoveX, 1) || !isWithin(in.MoveY, 1) || !isWithin(in.AimX, MaxAim) || !isWithin(in.AimY, MaxAim) || in.Buttons < 0 || in.Buttons > math.MaxUint16 {
		return input.Errorf("a move is from -1 to 1, an aim from -%d to %[1]d, and the buttons from 0 to %d", MaxAim, math.MaxUint16)
	}
	return nil
}

func encodeInputs(inputs []arenas.Input) (runs []string) {
	for len(inputs) > 0 {
		in, ticks := inputs[0], 1
		for ticks < len(inputs) && inputs[ticks] == in {
			ticks++
		}
		runs = append(runs, fmt.Sprint(ticks, in.MoveX, in.MoveY, in.AimX, in.AimY, in.Buttons))
		inputs = inputs[ticks:]
	}
	return runs
}

func decodeInputs(runs []string) (inputs []arenas.Input, err error) {
	for _, run := range runs {
		in, ticks, err := decodeRun(run, MaxTicks-len(inputs))
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, slices.Repeat([]arenas.Input{in}, ticks)...)
	}
	return inputs, nil
}

func decodeRun(run string, mostTicks int) (in arenas.Input, ticks int, err error) {
	if _, err := fmt.Sscanln(run, &ticks, &in.MoveX, &in.MoveY, &in.AimX, &in.AimY, &in.Buttons); err != nil || ticks < 1 {
		return in, 0, input.Errorf("the input %s is not a number of ticks and five more whole numbers", input.Quote(run))
	}
	if ticks > mostTicks {
		return in, 0, input.Errorf("more ticks than the limit of %d", MaxTicks)
	}
	return in, ticks, CheckInput(in)
}

// IsPlaythrough reports whether a path is that of a playthrough in a playtest's folder, which it also returns.
func IsPlaythrough(path string) (dir string, is bool) {
	dir = filepath.Join(filepath.Dir(path), "..")
	parent, _ := filepath.Abs(filepath.Dir(path)) // a failure leaves it empty
	return dir, filepath.Base(parent) == playthroughsFolder && store.KindOf(dir) == store.Playtest
}

// ReadPlaythrough reads a playthrough's file.
func ReadPlaythrough(path string) (*Playthrough, error) {
	t := &Playthrough{}
	file, err := readStored(path, t)
	if err != nil {
		return nil, err
	}
	outcomes := []string{arenas.PlayerWon.String(), arenas.PlayerLost.String(), arenas.TimedOut.String(), Abandoned}
	if !slices.Contains(outcomes, t.Outcome) {
		return nil, placeOf(file, "outcome").Errorf("%s", input.Unknown("outcome", t.Outcome, outcomes))
	}
	if t.Participant < 1 || t.Participant > MaxCode || t.Number < 1 {
		return nil, placeOf(file, "participant").Errorf("a participant is from 1 to %d, and a number from 1", MaxCode)
	}
	left := MaxTicks
	for i, run := range t.Inputs {
		_, ticks, err := decodeRun(run, left)
		if err != nil {
			return nil, file.Get("inputs").Children[i].Place.Locate(err)
		}
		left -= ticks
	}
	return t, nil
}
