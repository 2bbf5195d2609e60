package suggest

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/treesearch"
)

// constraints judge a candidate without playing it.
type constraints struct {
	*session
	genomes config.Populations // few, since thousands of candidates are judged
	before  []float64          // each class's variety
	// varietyOf gives each allowed candidate's change in variety, as a share of the unedited trees'.
	varietyOf map[*treesearch.Candidate]float64
}

func (s *session) newConstraints() *constraints {
	const mostGenomes = 64
	c := &constraints{session: s, varietyOf: map[*treesearch.Candidate]float64{}}
	for class, population := range s.genomes {
		c.genomes = append(c.genomes, measure.EvenlySpaced(population, mostGenomes))
		variety, _ := s.variety.OfClass(class, c.genomes[class])
		c.before = append(c.before, variety)
	}
	return c
}

func (c *constraints) allow(candidate, _ *treesearch.Candidate) bool {
	variant := candidate.Variants[0]
	variety := measure.Variety{Experiment: variant, Situations: c.variety.Situations, Workers: 1}
	var before, after float64
	for class, was := range c.before {
		now := was
		if old, edited := c.experiment.Classes[class].Tree, variant.Classes[class].Tree; edited != old {
			now, _ = variety.OfClass(class, c.genomes[class])
			isLost := func(emotion string) bool { return !slices.Contains(edited.Emotions(), emotion) }
			if slices.ContainsFunc(old.Emotions(), isLost) || now < c.options.MinVariety*was {
				return false
			}
		}
		before, after = before+was, after+now
	}
	const least = 0.01 // a cast of clones has none
	c.varietyOf[candidate] = (after - before) / max(before, least)
	return true
}
