package config

import (
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Branches lists those of each class's tree.
func (e *Experiment) Branches() [][]behaviour.TreeBranch { return e.branchesIn((*Class).TreeName) }

func (e *Experiment) branchesIn(fileName func(*Class) string) [][]behaviour.TreeBranch {
	branches := make([][]behaviour.TreeBranch, len(e.Classes))
	for _, file := range e.TreeFiles() {
		for _, class := range file.Classes {
			branches[class] = behaviour.BranchesOf(fileName(e.Classes[class]), e.Classes[class].Tree, file.Words)
		}
	}
	return branches
}

func (e *Experiment) describeBranches(kind *store.Kind) *result.Behaviour {
	fileName := (*Class).TreeName
	if kind == store.Run {
		// A run resumes from its copies, so it names those. They differ only where a name is already taken.
		var saved copies
		fileName = func(c *Class) string { return saved.add(c.mindFile.name, c.mindFile.data) }
	}
	described := &result.Behaviour{Format: store.BehaviourFormat}
	for class, branches := range e.branchesIn(fileName) {
		for _, b := range branches {
			if described.Branches == nil {
				described.Branches = map[string][]result.Branch{}
			}
			name := e.Classes[class].Name
			described.Branches[name] = append(described.Branches[name], b.Branch)
		}
	}
	return described
}
