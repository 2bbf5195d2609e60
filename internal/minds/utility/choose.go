package utility

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
)

var unavailable = float32(math.Inf(-1))

func (m *mind) isAvailable(node int, s *arenas.Situation) bool {
	n := &m.nodes[node]
	if !n.isGranted(s.Senses) || s.Time < float64(m.retryAt[node]) {
		return false
	}
	for _, child := range n.children {
		if m.isAvailable(child, s) {
			return true
		}
	}
	return len(n.children) == 0
}

// score is the mean of the weighted considerations.
func (m *mind) score(node int, s *arenas.Situation) float32 {
	total, considerations := 0.0, m.nodes[node].considerations
	for _, c := range considerations {
		if c.influence == none {
			total += c.curve.at(s.Senses[c.sense])
		} else {
			total += float64(m.weightOf(m.quirks[c.influence]) * c.curve.at(s.Senses[c.sense]+m.perceived[c.influence].bias))
		}
	}
	return float32(total / float64(max(1, len(considerations))))
}

// choose returns the child with the best score (the first, in a tie) or, if the design is
// weighted, draws one in proportion to its score (roulette wheel). At least one child must
// be available.
func (m *mind) choose(children []int, s *arenas.Situation) int {
	best, total := children[0], 0.0
	for _, child := range children {
		m.scores[child] = unavailable
		if m.isAvailable(child, s) {
			m.scores[child] = m.score(child, s)
		}
		total += float64(max(0, m.scores[child]))
		if m.scores[child] > m.scores[best] {
			best = child
		}
	}
	if !m.weighted {
		return best
	}
	draw := float64(m.rng.Float() * total)
	for _, child := range children {
		draw -= float64(max(0, m.scores[child]))
		if draw < 0 {
			return child
		}
	}
	return best
}

// Explain gives, for each level, the scores from when it was chosen.
func (m *mind) Explain() (reasons []arenas.Reason) {
	path := *m.running()
	if len(path) == 0 {
		return []arenas.Reason{{Text: "nothing is on offer", Line: m.nodes[m.root].line}}
	}
	if n := &m.nodes[path[0].node]; len(m.interruption) > 0 {
		reasons = append(reasons, arenas.Reason{Text: "interrupted by " + m.describeScore(path[0].node) + m.describeWeights(n), Line: n.line})
	}
	for i, chosen := range path[1:] {
		rivals := slices.DeleteFunc(slices.Clone(m.nodes[path[i].node].children), func(n int) bool { return n == chosen.node || m.scores[n] == unavailable })
		slices.SortStableFunc(rivals, func(a, b int) int { return cmp.Compare(m.scores[b], m.scores[a]) })
		var others []string
		for _, rival := range rivals {
			others = append(others, m.describeScore(rival))
		}
		n := &m.nodes[chosen.node]
		reasons = append(reasons, arenas.Reason{Text: m.describeScore(chosen.node) + m.describeWeights(n) + ", against " + cmp.Or(strings.Join(others, ", "), "nothing"), Line: n.line})
	}
	return reasons
}

func (m *mind) describeScore(node int) string {
	return fmt.Sprintf("%s %.2f", m.nodes[node].name, m.scores[node])
}

func (m *mind) describeWeights(n *node) string {
	var parts []string
	for _, c := range n.considerations {
		part := m.words.Senses[c.sense].Name
		if c.influence != none {
			part += fmt.Sprintf(" ×%.2f", m.weightOf(m.quirks[c.influence]))
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}
