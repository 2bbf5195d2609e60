package export_test

import (
	"encoding/json"

	"github.com/npc-emotion-lab/genie/internal/export"
)

// An interpreter decides from export.json by its schema alone. It shares no code with the lab.
type interpreter struct {
	Classes []struct{ Tree int }
	Trees   []struct {
		Draws uint64
		Nodes []struct {
			Action     int
			Then, Else int
			If         *term
		}
	}

	npc              export.DecisionVector
	draws, decisions uint64
	ties             []*term // the inequalities that the last decision found on their thresholds
}

type term struct {
	Op              string
	Value           float64
	Index           int
	Draw            uint64
	Of, Left, Right *term
}

func newInterpreter(exported []byte) (in *interpreter) {
	check(json.Unmarshal(exported, &in))
	return in
}

func (in *interpreter) decide(npc export.DecisionVector, decision int) int {
	tree := in.Trees[in.Classes[npc.Class].Tree]
	in.npc, in.draws, in.decisions, in.ties = npc, tree.Draws, uint64(decision), nil
	node := tree.Nodes[0]
	for node.If != nil {
		next := node.Else
		if in.holds(node.If) {
			next = node.Then
		}
		node = tree.Nodes[next]
	}
	return node.Action
}

func (in *interpreter) holds(t *term) bool {
	switch t.Op {
	case "and":
		return in.holds(t.Left) && in.holds(t.Right)
	case "or":
		return in.holds(t.Left) || in.holds(t.Right)
	case "not":
		return !in.holds(t.Of)
	case "chance":
		const g = 0x9e3779b97f4a7c15
		word := mix(mix(in.npc.Seed+g) + (in.decisions*in.draws+t.Draw+1)*g)
		return float64(word>>11)/(1<<53) < in.value(t.Of)
	}
	left, right := in.value(t.Left), in.value(t.Right)
	less, greater := left < right, left > right
	switch t.Op {
	case "==":
		return !less && !greater
	case "!=":
		return less || greater
	}
	if left == right {
		in.ties = append(in.ties, t)
		return len(t.Op) == 2
	}
	return less == (t.Op[0] == '<')
}

func mix(z uint64) uint64 {
	z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9
	z = (z ^ (z >> 27)) * 0x94d049bb133111eb
	return z ^ (z >> 31)
}

func (in *interpreter) value(t *term) float64 {
	switch t.Op {
	case "number":
		return t.Value
	case "sense":
		return in.npc.Senses[t.Index]
	case "emotion":
		return in.npc.Genome[t.Index]
	case "+":
		return in.value(t.Left) + in.value(t.Right)
	case "-":
		return in.value(t.Left) - in.value(t.Right)
	case "*":
		return float64(in.value(t.Left) * in.value(t.Right))
	}
	return in.value(t.Left) / in.value(t.Right)
}

var otherStrictness = map[string]string{"<": "<=", "<=": "<", ">": ">=", ">=": ">"}

// mutationScore is mutation testing of the vectors. It counts the inequalities, and those
// for which some vector would expose a port that took < for <=, or the like.
func (in *interpreter) mutationScore(vectors []export.DecisionVector) (onThreshold, caught, all int) {
	isCaught := map[*term]bool{}
	for _, v := range vectors {
		in.decide(v, 1)
		if len(in.ties) > 0 {
			onThreshold++
		}
		for _, tie := range in.ties {
			tie.Op = otherStrictness[tie.Op]
			if in.decide(v, 1) != v.Actions[0] {
				isCaught[tie] = true
			}
			tie.Op = otherStrictness[tie.Op]
		}
	}
	var count func(*term)
	count = func(t *term) {
		if t != nil {
			if otherStrictness[t.Op] != "" {
				all++
			}
			count(t.Of)
			count(t.Left)
			count(t.Right)
		}
	}
	for _, tree := range in.Trees {
		for _, node := range tree.Nodes {
			count(node.If)
		}
	}
	return onThreshold, len(isCaught), all
}
