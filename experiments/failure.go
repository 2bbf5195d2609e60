package experiments

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// An episodeError is a failure in an episode. It is never turned into a score.
type episodeError struct {
	seed    int32
	place   int // of the life at fault, or -1 for the whole episode
	genomes []int
	cause   error
}

func (e *episodeError) Error() string { return fmt.Sprintf("episode seed %d: %v", e.seed, e.cause) }
func (e *episodeError) Unwrap() error { return e.cause }

// nameGenomes adds to an episode's failure the genomes that it concerns, by the
// ids that individuals.csv gives them.
func (e *Experiment) nameGenomes(err error, genomes populations, id func(class, position int) int) error {
	failure, ok := errors.AsType[*episodeError](err)
	if !ok {
		return err
	}
	if failure.place < 0 {
		ids := make([]string, len(e.stage.Roster))
		for place, class := range e.stage.Roster {
			ids[place] = strconv.Itoa(id(class, failure.genomes[place]))
		}
		return fmt.Errorf("genomes %s: %w", strings.Join(ids, ", "), err)
	}
	class, position := e.stage.Roster[failure.place], failure.genomes[failure.place]
	var genes []string
	for gene, name := range e.emotions.Names() {
		genes = append(genes, fmt.Sprintf("%s=%v", name, genomes[class][position][gene]))
	}
	return fmt.Errorf("%s genome %d (%s): %w", e.classes[class].Name, id(class, position), strings.Join(genes, ","), err)
}
