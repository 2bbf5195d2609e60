package figure

import (
	"image"
	"regexp"
	"strings"
)

// vgsvg repeats its font on every word, and gives five digits where a screen shows four.
var (
	fontStyle = regexp.MustCompile(`\s+style="font-family:[^"]*font-style:normal;`)
	outline   = regexp.MustCompile(`<path d="[^"]*"`)
	hundredth = regexp.MustCompile(`(\.\d)\d+([ ,A-Z"])`)
)

// Inline returns the panels of a saved figure as the content of an svg element
// that sets its own font, and the box that they fill, in points. It leaves the title and
// the note to the page, which can wrap them whatever the font.
func (f *Figure) Inline() (markup string, box image.Rectangle) {
	_, markup, _ = strings.Cut(f.svg, "<g ")
	markup = strings.TrimSuffix(strings.TrimSpace("<g "+markup), "</svg>")
	for range 1 + len(f.noteLines()) {
		before, _, _ := strings.Cut(markup, "<text ")
		_, after, _ := strings.Cut(markup, "</text>")
		markup = before + after
	}
	markup = fontStyle.ReplaceAllString(markup, ` style="`)
	markup = outline.ReplaceAllStringFunc(markup, func(path string) string {
		if strings.Contains(path, "A") { // a circle drawn as two arcs bulges if its ends move
			return path
		}
		return hundredth.ReplaceAllString(path, "$1$2")
	})
	size := f.size()
	return markup, image.Rect(0, int(f.headHeight()), int(size.X), int(size.Y))
}
