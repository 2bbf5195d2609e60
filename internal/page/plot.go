package page

import "github.com/npc-emotion-lab/genie/internal/figure"

// Plot shows a figure that has been saved under a name, which is a path from the page's folder.
func Plot(f *figure.Figure, name string) *Block {
	const pixelsPerPoint = 1.62 // two plots of one panel fill a row
	content, width, height := f.Inline()
	files := []Link{{"SVG", name + ".svg"}, {"PNG", name + ".png"}, {"PDF", name + ".pdf"}}
	return &Block{
		start: markup(`<figure class="plot"><svg width="%.0f" viewBox="0 0 %.1f %.1f" role="img" aria-label="%s">`, width*pixelsPerPoint, width, height, f.Title+". "+f.Note) +
			content + "</svg><figcaption>" + Links("", files...).start + "</figcaption></figure>\n",
		instead: Links(f.Title+": left out to keep this page small. See", files...).start,
	}
}
