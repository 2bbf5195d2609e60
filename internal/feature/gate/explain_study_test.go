//go:build integration

package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

var studiedPresets = []string{"fps", "stealth", "rpg", "roguelike", "town"}

func studyPlay(t *testing.T, e *config.Experiment) *result.Summary {
	t.Helper()
	episodes := 500
	if e.Arena.Spec.Name == "town" { // each has far more decisions
		episodes = leastEpisodes
	}
	summary, err := measure.Play(t.Context(), e, measure.PlayOptions{Episodes: episodes, SkipVariety: true})
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

// A treeEdit changes one line of the tree of some classes.
type treeEdit struct {
	about   string
	variant *config.Experiment
	classes []int
	// signs are what a sentence must hold to name the edited branch or its action.
	signs []string
}

// drawEdit replaces an action, scales a number or switches a rule off. It returns nil if the line suits none of those.
func drawEdit(t *testing.T, e *config.Experiment, rng *random.Stream) *treeEdit {
	files := e.TreeFiles()
	file := files[rng.Intn(len(files))]
	class := e.Classes[file.Classes[0]]
	nodes, lines := class.Tree.Nodes(), strings.Split(string(file.Data), "\n")
	node := nodes[rng.Intn(len(nodes))]
	old, now, leaf := node.Condition, "1 < 0", node
	if node.Action != "" {
		old, now = node.Action, file.Words.Actions[rng.Intn(len(file.Words.Actions))]
	} else {
		leaf = nodes[node.Then]
	}
	if numbers := regexp.MustCompile(`\b\d[\d.]*`).FindAllStringIndex(node.Condition, -1); len(numbers) > 0 && rng.Intn(3) > 0 {
		at := numbers[rng.Intn(len(numbers))]
		number, _ := strconv.ParseFloat(old[at[0]:at[1]], 64)
		now = fmt.Sprint(old[:at[0]], number*[]float64{0.25, 0.5, 2, 4}[rng.Intn(4)], old[at[1]:])
	}
	at := strings.LastIndex(lines[node.Line-1], ": "+old)
	if at < 0 || now == old {
		return nil
	}
	lines[node.Line-1] = lines[node.Line-1][:at] + ": " + now + lines[node.Line-1][at+2+len(old):]
	edit := &treeEdit{about: fmt.Sprintf("%s:%d, %s to %s", class.TreeName(), node.Line, old, now), classes: file.Classes}
	edit.variant = labtest.WithTrees(t, e, func(_, text string) string {
		if text == string(file.Data) {
			return strings.Join(lines, "\n")
		}
		return text
	})
	edit.signs = []string{fmt.Sprintf(" %s:%d ", class.TreeName(), node.Line)}
	actions := []string{leaf.Action}
	if node.Action != "" {
		actions = append(actions, now)
	}
	for _, action := range actions {
		edit.signs = append(edit.signs, ": "+action+" goes ", "("+action+")")
	}
	return edit
}

func (edit *treeEdit) isNamedIn(sentences []string) bool {
	return slices.ContainsFunc(sentences[:min(3, len(sentences))], func(sentence string) bool {
		isOfClass := func(class int) bool { return strings.HasPrefix(sentence, edit.variant.Classes[class].Name+": ") }
		return slices.ContainsFunc(edit.classes, isOfClass) && slices.ContainsFunc(edit.signs, func(sign string) bool { return strings.Contains(sentence, sign) })
	})
}

// A pastDecision is what an NPC of the unedited experiment had to decide on.
type pastDecision struct{ genes, senses []float64 }

// pastDecisions keeps all of a few episodes, by class.
func pastDecisions(t *testing.T, e *config.Experiment) [][]pastDecision {
	sampler, err := eval.SampleCast(e, nil, eval.SeedSequence{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	sampler.Collect = eval.FeltSenses
	trials := sampler.Take(30).Adjust(func(_ int, trial *eval.Trial) { trial.Situations = 1 << 16 })
	decisions, err := eval.With(e, result.Options{}, func(evaluator *eval.Evaluator) ([][]pastDecision, error) {
		decisions := make([][]pastDecision, len(e.Classes))
		err := evaluator.Play(t.Context(), trials, func(trial *eval.Trial, r *eval.Result) {
			for _, s := range r.Situations {
				class := e.Stage.Roster[s.Slot]
				decisions[class] = append(decisions[class], pastDecision{trial.Genomes[s.Slot], slices.Clone(s.Senses)})
			}
		})
		return decisions, err
	})
	if err != nil {
		t.Fatal(err)
	}
	return decisions
}

// changedShare is the share of some decisions that two trees make differently.
func changedShare(decisions []pastDecision, before, after *dtree.Tree) float64 {
	changed, old, now := 0, before.NewMind(decisions[0].genes, 1), after.NewMind(decisions[0].genes, 1)
	for _, d := range decisions {
		old.SetEmotions(d.genes)
		now.SetEmotions(d.genes)
		if old.Decide(d.senses) != now.Decide(d.senses) {
			changed++
		}
	}
	return float64(changed) / float64(len(decisions))
}

func TestBehaviourNamesTheEditedBranch(t *testing.T) {
	presets, editsEach := studiedPresets[:4], 15 // the town's has no tree
	if testing.Short() {
		presets, editsEach = presets[:2], 5
	}
	var edits, inLines, inJSON, failed int
	for i, preset := range presets {
		e, rng := labtest.Load(t, preset), random.New(uint64(i), 1)
		baseline, decisions := studyPlay(t, e), pastDecisions(t, e)
		tried := map[string]bool{}
		for edits < (i+1)*editsEach {
			edit := drawEdit(t, e, &rng)
			if edit == nil || tried[edit.about] {
				continue
			}
			tried[edit.about] = true
			class := edit.classes[0]
			share := changedShare(decisions[class], e.Classes[class].Tree, edit.variant.Classes[class].Tree)
			if share < 0.05 {
				continue
			}
			edits++
			r := compare(t, baseline, studyPlay(t, edit.variant), Limit{Metric: allActions, Direction: Both})
			var entries []string
			for _, change := range r.Behaviour {
				entries = append(entries, change.String())
			}
			if edit.isNamedIn(entries) {
				inJSON++
			}
			if edit.isNamedIn(r.BehaviourLines()) {
				inLines++
			} else {
				t.Logf("missed %s, which changes %.0f%%:%s", edit.about, 100*share, r.explanation())
			}
			if r.Checks[len(r.Checks)-1].Verdict == Regression {
				failed++
			}
		}
	}
	t.Logf("of %d edits, the first three lines name %d, and the first three entries of the JSON %d; --metric behaviour fails %d", edits, inLines, inJSON, failed)
	if 10*inLines < 9*edits {
		t.Error("fewer than 90% were named")
	}
}

// falseAlarms compares each summary with the next.
func falseAlarms(t *testing.T, about string, groups [][]*result.Summary) {
	var comparisons, failed, explained int
	for _, summaries := range groups {
		for i := range summaries[1:] {
			r := compare(t, summaries[i], summaries[i+1], Limit{Metric: allActions, Direction: Both})
			comparisons++
			if r.Checks[len(r.Checks)-1].Verdict != Pass {
				failed++
			}
			if len(r.Behaviour) > 0 {
				explained++
				t.Log(r.Arena, r.explanation())
			}
		}
	}
	t.Logf("%s: of %d changes of seed, --metric behaviour fails %d, and %d list a change", about, comparisons, failed, explained)
	if max(failed, explained) > max(comparisons/20, 2) {
		t.Error("too many false alarms")
	}
}

func TestBehaviourIgnoresTheSeedOfAPlay(t *testing.T) {
	presets, pairs := studiedPresets, 20
	if testing.Short() {
		presets, pairs = presets[:1], 5
	}
	var plays, released [][]*result.Summary
	for _, preset := range presets {
		var group []*result.Summary
		for seed := range pairs + 1 {
			group = append(group, studyPlay(t, labtest.Load(t, preset, fmt.Sprint("seed=", 100+seed))))
			if seed > 0 {
				released = append(released, []*result.Summary{asReleased(group[seed-1]), group[seed]})
			}
		}
		plays = append(plays, group)
	}
	falseAlarms(t, "plays", plays)
	falseAlarms(t, "plays against a baseline of the first release", released)
}

// With so small a population, evolution drifts far more than episodes vary.
func TestBehaviourIgnoresTheSeedOfARun(t *testing.T) {
	const replicates = 5
	presets, pairs := studiedPresets[:4], 25
	if testing.Short() {
		presets, pairs = presets[:1], 5
	}
	var runs [][]*result.Summary
	for _, preset := range presets {
		set := []string{"seed=100", fmt.Sprint("replicates=", replicates*(pairs+1)), "population=6", "generations=3", "episodes=1", "evaluate.episodes=20"}
		_, all := labtest.Evolve(t, labtest.Load(t, preset, set...), 0)
		var group []*result.Summary
		for part := range slices.Chunk(all.Replicates, replicates) {
			run := *all
			run.Replicates = part
			group = append(group, &run)
		}
		runs = append(runs, group)
	}
	falseAlarms(t, "runs", runs)
}
