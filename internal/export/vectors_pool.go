package export

import (
	"cmp"
	"math"
	"slices"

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
		r.play(encounters)
		if r.err != nil {
			return nil, r.err
		}
		r.Cast = r.pool.Cast()
		all = append(all, r.PoolVector)
	}
	return all, nil
}

// A recording plays a made-up game on a pool, and records each call.
type recording struct {
	PoolVector
	classes    []Class
	pool       *genome.Pool
	rng        random.Stream
	unreported []genome.NPC
	err        error // the first
}

func (b *Bundle) newRecording(fromCasts bool, size int) (_ *recording, err error) {
	r := &recording{PoolVector: PoolVector{FromCasts: fromCasts}, classes: b.Classes, rng: random.New(1)}
	// A quick pace reaches both ends of the ladder in few encounters.
	r.Options = genome.PoolOptions{WinRate: b.Pool.WinRate, Size: size, Pace: 0.15, Turnover: 0.3, Seed: r.rng.Uint64()}
	ladder := b.ladder()
	if !fromCasts {
		ladder.Rungs = nil
	}
	r.pool, err = genome.NewPool(ladder, r.Options)
	return r, err
}

// play has the player win for a third of the encounters, lose for a third, and then get mixed results against a new target.
func (r *recording) play(encounters int) {
	const wave, newTarget = 4, 0.7
	for number := range encounters {
		for range wave {
			r.spawn(r.rng.Intn(len(r.classes)))
		}
		for len(r.unreported) > 2 { // the others are reported late
			r.reportOne()
		}
		if number == 2*encounters/3 {
			r.record(r.pool.SetWinRate(newTarget), call{"call": "set_win_rate", "win_rate": newTarget})
		}
		r.endEncounter([]float64{1, 0, float64(r.rng.Intn(11)) / 10}[3*number/encounters])
	}
}

func (r *recording) record(err error, made call) {
	r.err, r.Calls = cmp.Or(r.err, err), append(r.Calls, made)
}

func (r *recording) spawn(class int) {
	npc, err := r.pool.Spawn(r.classes[class].Name)
	r.unreported = append(r.unreported, npc)
	r.record(err, call{"call": "spawn", "class": class, "id": npc.ID, "genome": npc.Genome})
}

// reportOne scores a random NPC. The score depends on its genes,
// so that the pool has something to learn, and is sometimes an outlier.
func (r *recording) reportOne() {
	i := r.rng.Intn(len(r.unreported))
	npc := r.unreported[i]
	score := r.rng.Float()
	for gene, value := range npc.Genome {
		score += float64(value * float64(2-gene%4))
	}
	if r.rng.Chance(0.03) {
		score *= 1000
	}
	r.report(npc.ID, math.Round(100*score)/100)
	if r.rng.Chance(0.9) { // or else it is reported twice
		r.unreported = slices.Delete(r.unreported, i, i+1)
	}
}

func (r *recording) report(id uint64, score float64) {
	r.record(nil, call{"call": "report", "id": id, "score": score, "accepted": r.pool.Report(id, score)})
}

func (r *recording) endEncounter(result float64) {
	err := r.pool.EndEncounter(result)
	status := r.pool.Status()
	r.record(err, call{"call": "end_encounter", "result": result, "difficulty": status.Difficulty, "at_limit": status.AtLimit})
}
