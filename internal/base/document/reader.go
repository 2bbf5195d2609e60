package document

// A Reader reads many values from a document and keeps the first error (a sticky error, as
// in bufio.Scanner), so that callers check only once. It leaves a setting as it is when the
// key is missing.
type Reader struct{ Err error }

// OK records err if it is the first, and reports whether there has been no error so far.
func (r *Reader) OK(err error) bool {
	if r.Err == nil {
		r.Err = err
	}
	return r.Err == nil
}

// Whole reads a whole number from low to high.
func (r *Reader) Whole(into *int, node *Node, low, high int) {
	if node != nil {
		value, err := node.Whole(low, high)
		r.OK(err)
		*into = value
	}
}

// Number reads a number from low to high.
func (r *Reader) Number(into *float64, node *Node, low, high float64) {
	if node != nil {
		value, err := node.Number(low, high)
		r.OK(err)
		*into = value
	}
}

// NumberOr returns a number from low to high, or otherwise if the key is missing.
func (r *Reader) NumberOr(node *Node, otherwise, low, high float64) float64 {
	r.Number(&otherwise, node, low, high)
	return otherwise
}

// FlagOr returns true or false, or otherwise if the key is missing.
func (r *Reader) FlagOr(node *Node, otherwise bool) bool {
	if node == nil {
		return otherwise
	}
	value, err := node.Flag()
	r.OK(err)
	return value
}

// Entries returns a map's values.
func (r *Reader) Entries(node *Node) []*Node {
	entries, err := node.Entries()
	r.OK(err)
	return entries
}
