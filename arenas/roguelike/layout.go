package roguelike

import (
	"fmt"
	"sync"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const (
	treasureMarker = "treasure"
	lootMarker     = "loot"
)

var markers = []arenas.Entry{
	{Name: treasureMarker, About: "the treasure, which opens once every monster is beaten"},
	{Name: lootMarker, About: "a random power-up lies here at the start"},
}

type layout struct {
	*dungeon.Layout
	treasure grid.Cell
	loot     []grid.Cell
}

func (r *rules) layOut(reader *sim.LevelReader) (*layout, error) {
	plan, err := r.Dungeon.LayOut(reader, treasureMarker)
	if err != nil {
		return nil, err
	}
	loot := reader.MarkedOr(lootMarker, func() (cells []grid.Cell) {
		for _, room := range plan.Rooms {
			cells = append(cells, reader.Sample(room.InnerHalf(), 1)...)
		}
		return cells
	})
	return &layout{Layout: plan, treasure: plan.Beyond[0], loot: loot}, nil
}

// A levelPool is the generated levels: first those for selection, then as many held out for
// measuring. A level's tables cost as much as hundreds of episodes, so each is made lazily and
// kept.
type levelPool struct {
	rules   *rules
	layouts []func() *layout
}

func newLevelPool(r *rules) *levelPool {
	p := &levelPool{rules: r}
	for index := range 2 * r.Pool.Size {
		p.layouts = append(p.layouts, sync.OnceValue(func() *layout { return p.build(index) }))
	}
	return p
}

// text generates a level. Its seed comes from its set and its position there, so the two sets
// stay apart whatever the pool's size.
func (p *levelPool) text(index int) []byte {
	size := p.rules.Pool.Size
	return generate(random.Derive(uint64(p.rules.Pool.Seed), uint64(index/size), uint64(index%size))).Text()
}

func (p *levelPool) build(index int) *layout {
	reader, err := sim.NewLevelReader(arenas.Level{Name: fmt.Sprint("generated level ", index), Data: p.text(index)}, dungeon.MinFloor)
	if err != nil {
		panic(err) // the generator is at fault
	}
	l, err := p.rules.layOut(reader)
	if err != nil {
		panic(err)
	}
	return l
}

func (p *levelPool) layoutOf(episode *arenas.Episode) *layout {
	rng := random.New(uint64(episode.Seed), uint64(len(p.layouts)))
	index := rng.Intn(p.rules.Pool.Size)
	if episode.Fresh {
		index += p.rules.Pool.Size
	}
	return p.layouts[index]()
}
