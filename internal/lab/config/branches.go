package config

import (
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Branches lists those of each class's tree.
func (e *Experiment) Branches() [][]behaviour.TreeBranch {
	branches := make([][]behaviour.TreeBranch, len(e.Classes))
	for _, file := range e.TreeFiles() {
		for _, class := range file.Classes {
			branches[class] = behaviour.BranchesOf(e.Classes[class].TreeName(), e.Classes[class].Tree, file.Words)
		}
	}
	return branches
}

func (e *Experiment) describeBranches() *result.Behaviour {
	described := &result.Behaviour{Format: store.BehaviourFormat}
	for class, branches := range e.Branches() {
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
