package backstage

import (
	"context"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
)

// A Referee plays episodes whose every genome the caller chooses. It is not safe
// for concurrent use. Its fields describe the experiment; changing them changes nothing.
type Referee struct {
	Games
	Seed      uint64
	Player    arenas.Player
	Opponents []arenas.Player // evaluate.players
	Sets      []genome.Set    // each class's emotions and bounds, in the plan's order
	Roster    []int           // the class of each place in an episode
	Levels    int             // how many a match may choose from
	Traits    []arenas.Trait
	// BankEpisodes are played once, to sample the situations over which variety is measured.
	BankEpisodes int
}

// Games are what a referee can play. The number of workers shows in no result.
// A nil cast stands for random genomes.
type Games interface {
	// Deal returns a function that fills match after match as a play does: fresh,
	// with odd seeds, against the experiment's player, and with turns shared evenly.
	Deal(cast Cast, seed uint64) (func(*Match), error)
	// Play plays the matches in parallel, and fills in what came of each.
	Play(ctx context.Context, matches []Match) error
	// Follow plays one match before a witness, fills it in, and returns its lives. If the
	// arena fails, the witness has seen all up to then, and an outside game gets no
	// second try. Ending the context cuts the episode short.
	Follow(ctx context.Context, m *Match, witness Witness) ([]arenas.Life, error)
	// Branches plays matches, none of them watched. For each class, and each of its
	// tree's nodes, it counts the decisions that went to "then" and to "else".
	Branches(ctx context.Context, matches []Match) ([][][2]int, error)
	// Measure returns the metrics of a play of random genomes, without variety.
	// It passes on each episode in order, whose record must not be kept.
	Measure(ctx context.Context, episodes int, pin map[string]float64, observe func(*Record)) (map[string]float64, error)
	// Behaviour plays a cast for that many fresh episodes, at least 20, against a player of
	// the given skill. It returns the content of a behaviour.json.
	Behaviour(ctx context.Context, cast Cast, skill float64, episodes int) ([]byte, error)
	// Variety returns that of each class for which the lab decides, and the mean of those.
	Variety(ctx context.Context, cast Cast) (mean float64, byClass map[string]float64, err error)
	// Choices returns the action that a genome picks in each of the situations over which variety is measured.
	Choices(ctx context.Context, class int, genes genome.Genome) ([]int, error)
	// Close ends the games.
	Close() error
}
