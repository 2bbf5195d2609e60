package behaviour

import (
	"fmt"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
)

// Signed lists the genes that are stored from 0 to 1, like all, but shown as traits from -1 to 1.
type Signed []string

// SignedAmong picks the genes whose entries in an arena have the range -1 to 1.
func SignedAmong(genes []string, entries []arenas.Entry) (signed Signed) {
	for _, entry := range entries {
		if entry.Range != nil && *entry.Range == (arenas.Range{Min: -1, Max: 1}) && slices.Contains(genes, entry.Name) {
			signed = append(signed, entry.Name)
		}
	}
	return signed
}

// Has reports whether a gene is shown signed.
func (s Signed) Has(gene string) bool { return slices.Contains(s, gene) }

// Value returns a stored value as it is shown.
func (s Signed) Value(gene string, stored float64) float64 {
	if s.Has(gene) {
		return float64(2*stored) - 1
	}
	return stored
}

// Text shows a stored value with two decimals, and a signed gene with its sign.
func (s Signed) Text(gene string, stored float64) string {
	value := s.Value(gene, stored)
	if s.Has(gene) && math.Abs(value) >= 0.005 {
		return fmt.Sprintf("%+.2f", value)
	}
	return fmt.Sprintf("%.2f", math.Abs(value))
}

// Noun is what the genes are called.
func (s Signed) Noun() string {
	if len(s) > 0 {
		return "trait"
	}
	return "emotion"
}
