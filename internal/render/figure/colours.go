package figure

import (
	"fmt"
	"hash/fnv"
	"image/color"
	"slices"
)

// These are from Okabe and Ito's palette and Paul Tol's muted one, both made to
// stay distinct under colour blindness.
var (
	Blue       = rgb(0x0072b2)
	Vermillion = rgb(0xd55e00)
	Orange     = rgb(0xe69f00)
	Green      = rgb(0x009e73)
	Purple     = rgb(0xcc79a7)
	Sky        = rgb(0x56b4e9)
	Indigo     = rgb(0x332288)
	Wine       = rgb(0x882255)
	Olive      = rgb(0x999933)

	White = rgb(0xffffff)
	Faint = rgb(0xe6e6e6)
	Grey  = rgb(0x666666)
	Ink   = rgb(0x222222)
)

// namedColours fixes the colours of the built-in emotions. No built-in set has a colour twice.
var namedColours = map[string]color.NRGBA{
	"afraid": Blue, "angry": Vermillion, "bold": Orange, "tactical": Green, "yielding": Purple,
	"forgetful": Purple, "paranoid": Blue, "strategic": Green,
	"anxious": Purple, "cautious": Blue, "considerate": Green, "panicked": Vermillion, "self_assured": Orange, "shy": Sky,
	"coward": Blue, "greedy": Green,
	"openness": Sky, "conscientiousness": Green, "extraversion": Orange, "agreeableness": Purple, "neuroticism": Indigo,
	// These are as near to Plutchik's wheel as the palette comes.
	"joy": Orange, "trust": Olive, "fear": Green, "surprise": Sky, "sadness": Blue, "disgust": Purple, "anger": Vermillion, "anticipation": Wine,
}

// EmotionColours picks colours by name, so that an emotion looks the same in every run.
// An emotion with no fixed colour, or whose colour an earlier one took, gets a free
// colour chosen by a hash of its name.
func EmotionColours(emotions []string) map[string]color.NRGBA {
	spare := []color.NRGBA{Indigo, Wine, Olive, Sky, Grey}
	colours := map[string]color.NRGBA{}
	var taken []color.NRGBA
	for _, name := range emotions {
		if colour, known := namedColours[name]; known && !slices.Contains(taken, colour) {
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
		choices := slices.Concat(spare[first:], spare[:first], []color.NRGBA{Blue, Vermillion, Orange, Green, Purple})
		free := slices.IndexFunc(choices, func(c color.NRGBA) bool { return !slices.Contains(taken, c) })
		colours[name] = choices[max(free, 0)]
		taken = append(taken, colours[name])
	}
	return colours
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Blend interpolates linearly between two colours. Plots use it instead of
// transparency, which journals' tools often lose.
func Blend(from, to color.NRGBA, share float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 255}
}

// Hex writes a colour for CSS.
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
