package page

import "github.com/npc-emotion-lab/genie/internal/render/figure"

// Plot shows a figure that has been saved under a name, which is a path from the page's folder.
func Plot(f *figure.Figure, name string) *Block {
	const leastScale, mostScale = 1.4, 2.1 // pixels for each point, where the window allows
	content, box := f.Inline()
	box.Max.X += 10 // for labels in a font that is wider than ours
	files := []Link{{"SVG", name + ".svg"}, {"PNG", name + ".png"}, {"PDF", name + ".pdf"}}
	return &Block{
		start: markup(`<figure class="plot" style="flex-basis:%.0fpx"><figcaption><h3>%s</h3>`, leastScale*float64(box.Dx()), f.Title) +
			Links("", files...).start + Note(f.Note).start +
			markup(`</figcaption><svg width="%.0f" viewBox="0 %d %d %d" role="img" aria-label="%s">`, mostScale*float64(box.Dx()), box.Min.Y, box.Dx(), box.Dy(), f.Title) +
			content + "</svg></figure>\n",
		instead: Links(f.Title+": left out to keep this page small. See", files...).start,
	}
}
