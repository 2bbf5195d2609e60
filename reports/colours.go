package reports

import (
	"hash/fnv"
	"image/color"
	"slices"
)

// These are from Okabe and Ito's palette and Paul Tol's muted one, both made to
// stay distinct under colour blindness.
var (
	blue       = rgb(0x0072b2)
	vermillion = rgb(0xd55e00)
	orange     = rgb(0xe69f00)
	green      = rgb(0x009e73)
	purple     = rgb(0xcc79a7)
	sky        = rgb(0x56b4e9)
	indigo     = rgb(0x332288)
	wine       = rgb(0x882255)
	olive      = rgb(0x999933)

	white = rgb(0xffffff)
	faint = rgb(0xe6e6e6)
	grey  = rgb(0x666666)
	ink   = rgb(0x222222)
)

// paperColours gives no colour twice within one of the paper's sets.
var paperColours = map[string]color.NRGBA{
	"afraid": blue, "angry": vermillion, "bold": orange, "tactical": green, "yielding": purple,
	"forgetful": purple, "paranoid": blue, "strategic": green,
	"anxious": purple, "cautious": blue, "considerate": green, "panicked": vermillion, "self_assured": orange, "shy": sky,
	"coward": blue, "greedy": green,
}

// emotionColours colours by name, so that an emotion looks the same in every
// run. A user's own emotion gives up its colour only to avoid a clash.
func emotionColours(emotions []string) map[string]color.NRGBA {
	spare := []color.NRGBA{indigo, wine, olive, sky, grey}
	colours := map[string]color.NRGBA{}
	var taken []color.NRGBA
	for _, name := range emotions {
		if colour, known := paperColours[name]; known {
			colours[name], taken = colour, append(taken, colour)
		}
	}
	for _, name := range slices.Sorted(slices.Values(emotions)) {
		if _, done := colours[name]; done {
			continue
		}
		digest := fnv.New32a()
		_, _ = digest.Write([]byte(name))
		first := int(digest.Sum32() % uint32(len(spare)))
		choices := slices.Concat(spare[first:], spare[:first], []color.NRGBA{blue, vermillion, orange, green, purple})
		free := slices.IndexFunc(choices, func(c color.NRGBA) bool { return !slices.Contains(taken, c) })
		colours[name] = choices[max(free, 0)]
		taken = append(taken, colours[name])
	}
	return colours
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// blend goes the given share of the way from one colour to another. Plots use
// it instead of transparency, which journals' tools often lose.
func blend(from, to color.NRGBA, share float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 255}
}
