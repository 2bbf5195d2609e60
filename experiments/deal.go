package experiments

import "github.com/npc-emotion-lab/genie/internal/base/random"

// A dealer gives genomes their places in the episodes of a series. It deals
// like cards, from shuffled decks, so that turns are shared evenly while
// team-mates and places are random.
type dealer struct {
	series
	decks  []deck // by class
	levels int
	luck   random.Stream
	dealt  int
	// ownParts is set in a play with a genome for each of a village's people, who then keep them.
	ownParts bool
}

type deck struct {
	seats []int // its class's places in the roster
	owed  []int // turns still due to each genome
	due   int   // turns not yet dealt, including those in cards
	cards []card
}

type card struct {
	genome int
	owed   bool
}

// seats lists, for each class, its places in the roster.
func (e *Experiment) seats() [][]int {
	seats := make([][]int, len(e.classes))
	for place, class := range e.stage.Roster {
		seats[class] = append(seats[class], place)
	}
	return seats
}

func (e *Experiment) newDealer(s series, genomes populations) *dealer {
	d := &dealer{series: s, levels: max(1, len(e.levels)), luck: random.New(s.seed, forDealing)}
	d.ownParts = e.villagers != nil && s.seed == e.playSeed() && len(genomes[0]) == len(e.villagers)
	for class, seats := range e.seats() {
		d.decks = append(d.decks, deck{seats: seats, owed: make([]int, len(genomes[class]))})
	}
	return d
}

// owe promises a genome that many more turns.
func (d *dealer) owe(class, genome, turns int) {
	if deck := &d.decks[class]; turns > 0 {
		if deck.due == 0 {
			deck.cards = deck.cards[:0] // only stand-ins are left
		}
		deck.owed[genome] += turns
		deck.due += turns
	}
}

// dealOwed fills a match, unless every promised turn has been dealt.
func (d *dealer) dealOwed(m *match) bool {
	for i := range d.decks {
		if d.decks[i].due > 0 {
			d.deal(m)
			return true
		}
	}
	return false
}

// dealFirst returns a function that fills the first n matches of the series.
func (d *dealer) dealFirst(n int) func(*match) bool {
	return func(m *match) bool {
		if d.dealt == n {
			return false
		}
		d.deal(m)
		return true
	}
}

// deal takes the levels in rotation, from a start that differs between series.
func (d *dealer) deal(m *match) {
	m.seed, m.level = d.episodeSeed(d.dealt), (d.dealt+int(d.seed%uint64(d.levels)))%d.levels
	m.fresh, m.player = !d.selection, d.player
	d.dealt++
	for i := range d.decks {
		deck := &d.decks[i]
		for _, place := range deck.seats {
			if m.genomes[place] = place; !d.ownParts {
				m.genomes[place] = deck.draw(&d.luck)
			}
		}
	}
}

func (d *deck) draw(luck *random.Stream) int {
	if len(d.cards) == 0 {
		d.refill(luck)
	}
	top := d.cards[len(d.cards)-1]
	d.cards = d.cards[:len(d.cards)-1]
	if top.owed {
		d.due--
	}
	return top.genome
}

// refill holds a card for each genome that is owed a turn or, if none is, for
// all. Stand-ins fill a short deck, or the last few owed would play among their own clones.
func (d *deck) refill(luck *random.Stream) {
	for genome, turns := range d.owed {
		if turns > 0 {
			d.owed[genome]--
		}
		if turns > 0 || d.due == 0 {
			d.cards = append(d.cards, card{genome: genome, owed: turns > 0})
		}
	}
	for len(d.cards) < min(len(d.seats), len(d.owed)) {
		d.cards = append(d.cards, card{genome: luck.Intn(len(d.owed))})
	}
	random.Shuffle(luck, d.cards)
}
