package export

import (
	"cmp"
	"math"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// A PoolVector is the calls made on a new pool with their answers, and the cast that it ends with.
type PoolVector struct {
	Options   genome.PoolOptions         `json:"options"`
	FromCasts bool                       `json:"from_casts"` // or else from random genomes
	Calls     []call                     `json:"calls"`
	Cast      map[string][]genome.Genome `json:"cast"`
}

type call map[string]any

// poolVectors has a pool that starts from random genomes, and one from the casts if there are any.
func (b *Bundle) poolVectors(encounters, size int) (all []PoolVector, err error) {
	for _, fromCasts := range []bool{false, true} {
		if fromCasts && len(b.Casts) == 0 {
			break
		}
		r, err := b.newRecording(fromCasts, size)
		if err != nil {
			return nil, err
		}
		if r.play(encounters); r.err != nil {
			return nil, r.err
		}
		all = append(all, r.finish())
	}
	return all, nil
}

// A recording plays a made-up game on a pool, and notes each call.
type recording struct {
	PoolVector
	classes []Class
	pool    *genome.Pool
	luck    random.Stream
	out     []genome.NPC // not yet reported
	err     error
}

func (b *Bundle) newRecording(fromCasts bool, size int) (_ *recording, err error) {
	r := &recording{classes: b.Classes, luck: random.New(1)}
	// A quick pace reaches both ends of the ladder in few encounters.
	r.Options, r.FromCasts = genome.PoolOptions{WinRate: b.Pool.WinRate, Size: size, Pace: 0.15, Turnover: 0.3, Seed: r.luck.Uint64()}, fromCasts
	ladder := b.ladder()
	if !fromCasts {
		ladder.Rungs = nil
	}
	r.pool, err = genome.NewPool(ladder, r.Options)
	return r, err
}

// play has the player win, then lose, and then come close, against a new target.
func (r *recording) play(encounters int) {
	const wave = 4
	for number := range encounters {
		for range wave {
			r.spawn(r.luck.Intn(len(r.classes)))
		}
		for len(r.out) > 2 { // the others are reported late
			r.reportOne()
		}
		if number == 2*encounters/3 {
			r.setWinRate(0.7)
		}
		r.endEncounter([]float64{1, 0, float64(r.luck.Intn(11)) / 10}[3*number/encounters])
	}
}

func (r *recording) finish() PoolVector {
	r.Cast = r.pool.Cast()
	return r.PoolVector
}

func (r *recording) note(err error, made call) {
	r.err, r.Calls = cmp.Or(r.err, err), append(r.Calls, made)
}

func (r *recording) spawn(class int) {
	npc, err := r.pool.Spawn(r.classes[class].Name)
	r.out = append(r.out, npc)
	r.note(err, call{"call": "spawn", "class": class, "id": npc.ID, "genome": npc.Genome})
}

func (r *recording) reportOne() {
	i := r.luck.Intn(len(r.out))
	npc := r.out[i]
	score := r.luck.Float()
	for gene, value := range npc.Genome {
		score += float64(value * float64(2-gene%4))
	}
	if r.luck.Chance(0.03) {
		score *= 1000
	}
	r.report(npc.ID, math.Round(100*score)/100)
	if r.luck.Chance(0.9) { // or else it is reported twice
		r.out = append(r.out[:i], r.out[i+1:]...)
	}
}

func (r *recording) report(id uint64, score float64) {
	r.note(nil, call{"call": "report", "id": id, "score": score, "accepted": r.pool.Report(id, score)})
}

func (r *recording) setWinRate(winRate float64) {
	r.note(r.pool.SetWinRate(winRate), call{"call": "set_win_rate", "win_rate": winRate})
}

func (r *recording) endEncounter(result float64) {
	err := r.pool.EndEncounter(result)
	status := r.pool.Status()
	r.note(err, call{"call": "end_encounter", "result": result, "difficulty": status.Difficulty, "at_limit": status.AtLimit})
}
