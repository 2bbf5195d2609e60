package grid

// A Sweep searches an area for someone who is hiding, using only what the
// searcher sees. Once it has seen every cell it starts again.
type Sweep struct {
	unseen []Cell
	goal   Cell
	// Rounds counts the times that the search has started over.
	Rounds int
}

// Reset forgets what has been seen. Call it before the first search too.
func (s *Sweep) Reset() { *s = Sweep{unseen: s.unseen[:0], goal: Nowhere} }

// Next returns the cell to walk toward: the nearest that has not yet been in
// view. It is Nowhere if the whole area is.
func (s *Sweep) Next(b *Board, view View, area []Cell) Cell {
	if s.goal != Nowhere && !view.Shows(b, s.goal) {
		return s.goal
	}
	if len(s.unseen) == 0 {
		s.unseen = append(s.unseen, area...)
		s.Rounds++
	}
	kept, nearest := s.unseen[:0], 0
	s.goal = Nowhere
	for _, cell := range s.unseen {
		if view.Shows(b, cell) {
			continue
		}
		kept = append(kept, cell)
		if distance := b.SquaredDistance(view.From, cell); s.goal == Nowhere || distance < nearest {
			s.goal, nearest = cell, distance
		}
	}
	s.unseen = kept
	return s.goal
}
