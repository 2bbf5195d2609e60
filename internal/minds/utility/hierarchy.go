package utility

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// A hierarchyWalker measures the hierarchy by depth-first search, visiting each node once.
type hierarchyWalker struct {
	*reader
	depths, sizes []int // by node; 0 until it has been walked
}

// readRoots takes the first action for the root, unless one is named.
func (r *reader) readRoots(file *document.Node) {
	if root := file.Get("root"); root != nil {
		r.root = r.action(root)
	}
	for _, item := range file.Get("interruptions").Items() {
		node := r.action(item)
		r.interruptions = append(r.interruptions, node)
		if len(r.interruptions) > maxInterruptions {
			r.OK(item.Place.Errorf("more interruptions than the limit of %d", maxInterruptions))
		} else if len(r.nodes[node].grants) == 0 {
			r.OK(item.Place.Errorf("the interruption %s needs granted_by, to say what sets it off", item.Text))
		}
	}
	s := hierarchyWalker{r, make([]int, len(r.nodes)), make([]int, len(r.nodes))}
	for _, root := range append([]int{r.root}, r.interruptions...) {
		s.walk([]int{root})
		r.depth = max(r.depth, s.depths[root])
	}
	reached := slices.Clone(s.depths)
	for node, entry := range r.entries {
		if reached[node] == 0 {
			s.walk([]int{node})
			r.warnings = append(r.warnings, entry.KeyPlace.Sprintf("nothing chooses the action %s, so it never runs", entry.Key))
		}
		for _, child := range r.nodes[node].children[min(1, len(r.nodes[node].children)):] {
			if first := r.nodes[r.nodes[node].children[0]]; len(r.nodes[child].considerations) == 0 && len(first.grants) == 0 {
				r.warnings = append(r.warnings, r.entries[child].KeyPlace.Sprintf("%s considers nothing, so it scores 0, and runs only if those before it are blocked", r.names[child]))
			}
		}
		if urgent := entry.Get("urgent"); urgent != nil && !slices.Contains(r.interruptions, node) {
			r.warnings = append(r.warnings, urgent.KeyPlace.Sprintf("urgent does nothing here, since %s is no interruption", entry.Key))
		}
	}
}

// walk measures the last node of a path, and refuses a cycle.
func (s *hierarchyWalker) walk(path []int) {
	node := path[len(path)-1]
	if s.depths[node] > 0 {
		return
	}
	depth, size := 1, 1
	for i, child := range s.nodes[node].children {
		if first := slices.Index(path, child); first >= 0 {
			var names []string
			for _, member := range append(path[first:len(path):len(path)], child) {
				names = append(names, s.names[member])
			}
			s.OK(s.entries[node].Get("choose").Items()[i].Place.Errorf("the hierarchy has a cycle: %s", strings.Join(names, " → ")))
		}
		if s.Err != nil {
			return
		}
		s.walk(append(path, child))
		depth, size = max(depth, s.depths[child]+1), size+s.sizes[child]
		if size > maxPaths {
			s.OK(s.entries[node].KeyPlace.Errorf("the hierarchy under %s is larger than the limit of %d actions, counting each use", s.names[node], maxPaths))
		}
	}
	s.depths[node], s.sizes[node] = depth, size
}
