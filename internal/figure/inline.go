package figure

import (
	"regexp"
	"strings"
)

// vgsvg repeats its font on every word, and gives five digits where a screen shows four.
var (
	fontStyle = regexp.MustCompile(`\s+style="font-family:[^"]*font-style:normal;`)
	outline   = regexp.MustCompile(`<path d="[^"]*"`)
	hundredth = regexp.MustCompile(`(\.\d)\d+([ ,A-Z"])`)
)

// Inline returns the figure as it was saved, as the content of an svg element
// that sets its own font, and its size in points.
func (f *Figure) Inline() (markup string, width, height float64) {
	_, markup, _ = strings.Cut(f.svg, "<g ")
	markup = strings.TrimSuffix(strings.TrimSpace("<g "+markup), "</svg>")
	markup = fontStyle.ReplaceAllString(markup, ` style="`)
	markup = outline.ReplaceAllStringFunc(markup, func(path string) string {
		if strings.Contains(path, "A") { // a circle drawn as two arcs bulges if its ends move
			return path
		}
		return hundredth.ReplaceAllString(path, "$1$2")
	})
	size := f.size()
	return markup, size.X.Points(), size.Y.Points()
}
