package eval

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A Trial is an episode to play.
type Trial struct {
	// Variant, if set, is played in place of the evaluator's experiment, whose [config.Experiment.With] made it.
	// A worker starts a new Go game at each change of rules, so keep a variant's trials together.
	Variant *config.Experiment
	Seed    int32 // not negative
	Level   int
	Fresh   bool // as in [arenas.Episode]
	Player  arenas.Player
	Person  *Person         // if set, plays in place of the script or the tree; for [Evaluator.Observe] only
	Genomes []genome.Genome // one for each slot of the roster
	// Members, which a [Sampler] fills in, give each genome's position in its class's population.
	Members []int
	Collect Detail
	// Situations is the most that the result keeps of those in which NPCs decided.
	Situations int
}

// Clone returns a copy that outlives the reuse of the trial's memory.
func (t Trial) Clone() Trial {
	t.Genomes = slices.Clone(t.Genomes)
	t.Members = slices.Clone(t.Members)
	return t
}

// A Detail is something that a result holds only on request, since it costs time.
type Detail int

// The details. Combine them with |.
const (
	Scores Detail = 1 << iota
	Traits        // slows play by about a tenth
	Branches
	Movement
	// FeltSenses adds the senses of an NPC's feelings to the situations that are kept, which are then as its tree saw them.
	FeltSenses
	// PlayerSituations keeps the situations of the player's tree, in place of the NPCs'.
	PlayerSituations
)

// A Result is what happened in a trial. Playing into it again reuses its memory.
type Result struct {
	arenas.Result
	NPCs     []NPCResult // one for each slot, beside its life
	Ending   int         // a position among the experiment's endings, if it has any
	Branches BranchCounts
	// PlayerActions count the decisions of the player's tree for each of its actions. They are nil if the script played.
	PlayerActions []int
	// Situations are a uniform sample or, if there are few enough, all in order.
	Situations []SlotSituation
	err        error
}

// PlayerSlot stands for the player among the slots of the NPCs.
const PlayerSlot = -1

// A SlotSituation is one in which the NPC of a slot decided.
type SlotSituation struct {
	Slot int
	arenas.Situation
}

// An NPCResult is what the lab adds to the life that the arena reports.
type NPCResult struct {
	Actions []int         // the number of decisions for each
	Score   fitness.Score // zero unless the NPC was reached
	Traits  []TraitSum    // in the order of the experiment's traits
	// Movement describes how it was seen to move, in a fixed count of numbers. They are 0 if the game shows nothing.
	Movement []float64
}

// reset blanks the result of a trial, and makes room for the details that it collects.
func (r *Result) reset(e *config.Experiment, collect Detail, traits int) {
	spec, slots := &e.Arena.Spec, len(e.Stage.Roster)
	r.Reset(slots, len(spec.Events))
	if len(r.NPCs) != slots {
		// Cores count decisions in neighbouring results at once, so padding keeps those off one cache line.
		const padding = 16
		actions := len(spec.Actions)
		counts := make([]int, slots*actions+padding)
		r.NPCs = make([]NPCResult, slots)
		for slot := range r.NPCs {
			r.NPCs[slot].Actions = counts[slot*actions:][:actions:actions]
		}
	}
	for slot := range r.NPCs {
		npc := &r.NPCs[slot]
		clear(npc.Actions)
		npc.Score, npc.Traits = fitness.Score{}, npc.Traits[:0]
		npc.Movement = npc.Movement[:0]
		if collect&Traits != 0 {
			npc.Traits = append(npc.Traits, make([]TraitSum, traits)...)
		}
	}
	r.Branches, r.Situations = r.Branches[:0], nil
}

// resetBranches makes counts of zero for trees of that many nodes, in the memory of any earlier counts.
func (r *Result) resetBranches(nodes []int) {
	r.Branches = slices.Grow(r.Branches[:0], len(nodes))[:len(nodes)]
	for class, count := range nodes {
		r.Branches[class] = slices.Grow(r.Branches[class][:0], count)[:count]
		clear(r.Branches[class])
	}
}

// BranchCounts give, for each class and each node of its tree, the decisions that went to "then" and to "else".
type BranchCounts [][][2]int

// NewBranchCounts returns counts of zero.
func NewBranchCounts(e *config.Experiment) BranchCounts {
	counts := make(BranchCounts, len(e.Classes))
	for i, class := range e.Classes {
		if class.Tree != nil {
			counts[i] = make([][2]int, len(class.Tree.Nodes()))
		}
	}
	return counts
}

// Add adds further counts to these.
func (b BranchCounts) Add(more BranchCounts) {
	for class, nodes := range more {
		for node, taken := range nodes {
			b[class][node][0] += taken[0]
			b[class][node][1] += taken[1]
		}
	}
}
