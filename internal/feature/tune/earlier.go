package tune

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Earlier is what a finished tune learned: its archives with their threats, and how its casts fared.
type Earlier struct {
	Dir      string
	identity uint64 // a hash of its content
	report   Report
	members  [][]earlierMember // by class
}

type earlierMember struct {
	genes  genome.Genome
	threat float64
	traits []eval.TraitSum
	copies []int // in each cast
}

// A Change is how the first cast of the earlier tune fares now.
type Change struct {
	Before   float64    `json:"before"`
	After    float64    `json:"after"`
	Interval [2]float64 `json:"interval"` // of After, if Before were exact
	Found    bool       `json:"found"`    // the interval excludes Before
}

// ReadEarlier reads a tune's folder, which must be of the experiment's classes and emotions.
func ReadEarlier(e *config.Experiment, dir string) (*Earlier, error) {
	if store.KindOf(dir) != store.Tune {
		return nil, input.Errorf("%s is not the folder of a finished tune: it has no %s", dir, store.TuneFile)
	}
	from := &Earlier{Dir: dir, members: make([][]earlierMember, len(e.Classes))}
	if err := document.DecodeFile(filepath.Join(dir, store.TuneFile), Format, &from.report); err != nil {
		return nil, err
	}
	if from.report.Arena != e.Arena.Spec.Name {
		return nil, input.Errorf("%s was tuned in the arena %s, not %s", dir, from.report.Arena, e.Arena.Spec.Name)
	}
	path := filepath.Join(dir, archiveTable)
	if err := input.ScanCSV(path, func(row *input.Row) { from.readMember(e, row) }); err != nil {
		return nil, err
	}
	for class, members := range from.members {
		if len(members) == 0 {
			return nil, input.Place{File: path}.Errorf("there is no class %s here; tune without --from", e.Classes[class].Name)
		}
	}
	from.identity, _ = strconv.ParseUint(config.Hash(from.Content()), 16, 64) // it has 16 hexadecimal digits
	return from, nil
}

// Content is all that a tune takes from the folder.
func (from *Earlier) Content() any {
	content := []any{from.members, from.report.Inputs, from.report.Players}
	for _, cast := range from.report.Casts {
		content = append(content, cast.Against)
	}
	return content
}

// readMember skips a class that the experiment no longer has.
func (from *Earlier) readMember(e *config.Experiment, row *input.Row) {
	class := slices.Index(e.ClassNames(), output.CellText(row.Text("class")))
	if class < 0 {
		return
	}
	number := func(column string, low, high float64) float64 {
		value, exists := row.Number(column)
		if !exists || value < low || value > high {
			row.Fail("%s must be a number from %v to %v", column, low, high)
		}
		return value
	}
	m := earlierMember{threat: number("threat", -100, 100) / threatInRate}
	for _, emotion := range e.Emotions.Names() {
		m.genes = append(m.genes, number("emotion."+emotion, 0, 1))
	}
	for _, cast := range from.report.Casts {
		m.copies = append(m.copies, int(number("copies."+cast.Name(), 0, maxCast)))
	}
	m.traits = make([]eval.TraitSum, len(e.Traits()))
	for i, trait := range e.Traits() {
		if column := "trait." + trait.Name; row.Has(column) && row.Text(column) != "" {
			m.traits[i] = eval.TraitSum{Sum: number(column, -1e100, 1e100), Decisions: 1} // soon outweighed, if the member plays
		}
	}
	from.members[class] = append(from.members[class], m)
}

// addEarlier starts the archives with the earlier members. A gene outside the present bounds moves to the nearer one.
func (t *tuner) addEarlier() {
	t.earlierCasts, t.wasAltered = make([][][]int, len(t.From.report.Casts)), make([]bool, len(t.From.report.Casts))
	for class, a := range t.archives {
		set, members := t.experiment.Classes[class].Genes, t.From.members[class]
		copies := make([][]int, len(t.earlierCasts))
		for _, m := range members {
			genes := slices.Clone(m.genes)
			for i, name := range set.Names() {
				low, high := set.Bounds(name)
				genes[i] = min(max(genes[i], low), high)
			}
			position := a.add(genes)
			a.members[position].effect[threat], a.members[position].traitSums = m.threat, slices.Clone(m.traits)
			for cast, n := range m.copies {
				copies[cast] = append(copies[cast], make([]int, len(a.members)-len(copies[cast]))...)
				copies[cast][position] += n
				t.wasAltered[cast] = t.wasAltered[cast] || n > 0 && !slices.Equal(genes, m.genes)
			}
		}
		a.random = min(len(a.members), max(leastFounders, t.castSize))
		for cast := range copies {
			t.earlierCasts[cast] = append(t.earlierCasts[cast], resized(copies[cast], t.castSize))
		}
	}
}

// resized scales the copies of a cast's members to another size, by systematic resampling. With none, it takes all members.
func resized(copies []int, size int) []int {
	if slices.Max(copies) == 0 {
		copies = slices.Repeat([]int{1}, len(copies))
	}
	total := 0
	for _, n := range copies {
		total += n
	}
	scaled, before := make([]int, len(copies)), 0
	for i, n := range copies {
		scaled[i] = (before+n)*size/total - before*size/total
		before += n
	}
	return scaled
}

// startingCast returns the earlier cast whose level and win rate were nearest to a target's or, with none, the random founders.
func (t *tuner) startingCast(target Target) (copies [][]int) {
	if len(t.earlierCasts) > 0 {
		casts := t.From.report.Casts
		return t.earlierCasts[argmax(len(casts), func(i int) float64 {
			return -math.Abs(casts[i].WinRate-target.WinRate) - math.Abs(float64(casts[i].Target.Level-target.Level))
		})]
	}
	for _, a := range t.archives {
		copies = append(copies, resized(slices.Repeat([]int{1}, a.random), t.castSize))
	}
	return copies
}

// startingSurrogate takes its prior from the earlier threats, if there are any.
func (t *tuner) startingSurrogate() *surrogate {
	const exact, doubtLeft = 100, 0.25
	perClass := len(t.archives[0].origin)
	fresh := newSurrogate(len(t.archives), perClass, 1)
	if t.From == nil {
		return fresh
	}
	for class, a := range t.archives {
		samples := make([]sample, len(a.members))
		for i, m := range a.members {
			samples[i] = sample{make([]float64, perClass*len(t.archives)), effect{threat: float64(exact*m.effect[threat]) / slope}}
			copy(samples[i].features[class*perClass:], m.features)
		}
		fresh.learn(samples, exact, 1)
	}
	informed := newSurrogate(len(t.archives), perClass, doubtLeft)
	informed.startFrom(fresh.weights[threat])
	return informed
}

// addEarlierBatches makes the earlier figures batches for the model.
func (t *tuner) addEarlierBatches() {
	if t.From == nil {
		return
	}
	for i, cast := range t.From.report.Casts {
		for player, f := range cast.Against[:min(len(cast.Against), len(t.From.report.Players))] {
			was := t.From.report.Players[player]
			opponent := slices.IndexFunc(t.opponents, func(p Player) bool { return p.Skill == was.Skill && p.Style == was.Style })
			deviation := (stats.LogOdds(f.Interval[1]) - stats.LogOdds(f.Interval[0])) / (2 * stats.RoughZ95)
			if opponent >= 0 && deviation > 0 && !t.wasAltered[i] {
				t.batches = append(t.batches, batch{
					cast: t.mixtureOf(t.earlierCasts[i]), against: condition{opponent, cast.Target.Level}, isEarlier: true, earlier: normal{-stats.LogOdds(f.WinRate), stats.Squared(deviation)},
				})
			}
		}
	}
}

// anyShift is the prior variance of a change in the game, in log odds, when nothing is assumed.
const anyShift = 1.5

// fitAllowingChange lets the earlier figures count as far as the new episodes agree with them, by empirical Bayes. It
// estimates the change freely, and adds what of that is beyond two standard errors to the change that is expected anyway.
func (t *tuner) fitAllowingChange(m *model) {
	if t.From != nil {
		m.shiftVariance = anyShift
		m.fitWins()
		seen := m.shift()
		m.shiftVariance = stats.Squared(t.expectedShift()) + max(stats.Squared(seen.mean)-float64(4*seen.variance), 0)
	}
	m.fitWins()
}

// expectedShift is 0 only if the game is known to be the same. An outside game can be patched with no sign of it in the experiment.
func (t *tuner) expectedShift() float64 {
	if t.evaluator.IsOutside() || !maps.Equal(t.From.report.Inputs, t.inputs) {
		return 0.7
	}
	return 0
}

// change compares the earlier figures with the new episodes, against the first target's player. It is nil if there are none to compare.
func (t *tuner) change() *Change {
	against := t.conditionOf(t.Targets[0])
	first := slices.IndexFunc(t.batches, func(b batch) bool { return b.isEarlier && b.against == against })
	if first < 0 {
		return nil
	}
	m := newModel(t.surrogates[0], threat, t.archives, t.batchesAgainst(against), t.batches[first].cast)
	m.shiftVariance = anyShift
	m.fitWins()
	before, shift := t.batches[first].earlier.mean, m.shift()
	now := normal{before - shift.mean, shift.variance}
	c := &Change{Before: winRateAt(before), After: winRateAt(now.mean), Interval: winInterval(now, stats.RoughZ95)}
	c.Found = beyond(c.Interval, c.Before) > 0
	return c
}
