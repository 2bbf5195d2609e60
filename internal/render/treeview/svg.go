package treeview

import (
	"fmt"
	"html"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

const gutter = 12

// The light colours are attributes, for the editors that read no style sheet. Both sets are the pages' theme's.
const (
	lightInk, lightMuted, lightLine, lightAccent = "#1c2128", "#59626e", "#d5d9e0", "#0067a3"
	lightPanel, lightSunken, lightWash           = "#ffffff", "#eef0f3", "#e1f0fa"

	darkStyle = `@media (prefers-color-scheme:dark){.tree .ground{fill:#1b1f26}.tree .sheet{stroke:#39404c}.tree text{fill:#e4e8ee}` +
		`.tree .quiet{fill:#9ba5b3}.tree .condition{fill:#252a33;stroke:#566070}.tree .action{fill:#17334a;stroke:#62b8ec}` +
		`.tree .link{fill:#1b1f26;stroke:#62b8ec}.tree .untaken{fill:#1b1f26;stroke:#9ba5b3}.tree .line{stroke:#62b8ec}.tree .head{fill:#62b8ec}` +
		`.tree .line.quiet{fill:none;stroke:#9ba5b3}.tree .head.quiet{fill:#9ba5b3}}`
	monospace = `'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace`
)

type canvas struct {
	strings.Builder
	id string
}

func (c *canvas) printf(format string, args ...any) { _, _ = fmt.Fprintf(c, format, args...) }

// SVG draws a tree, with each named subtree once. It can stand alone or inside
// a page, where id must differ from that of any other drawing.
func SVG(tree behaviour.Tree, id string) string {
	sheets := layOut(tree)
	columns := min(len(sheets), 2)
	width := columns*(sheetWidth+gutter) + gutter
	const titleScale = 1.25
	title := wrap(tree.Class, int(float64(lettersIn(width-2*gutter))/titleScale))
	captionTop := gutter + (lineHeight+2)*len(title)
	var caption []string
	if text := Caption(tree); text != "" {
		caption = wrap(text, lettersIn(width-2*gutter))
	}
	height := pack(sheets, columns, captionTop+lineHeight*len(caption)+gutter)

	c := &canvas{id: html.EscapeString(id)}
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" class="tree" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="%s" font-size="12" fill="%s" role="group" aria-label="The tree of %s">`+"\n",
		width, height, monospace, lightInk, html.EscapeString(strings.Join(title, " ")))
	c.printf(`<style>%s</style><rect class="ground" width="%d" height="%d" fill="%s"/>`+"\n", darkStyle, width, height, lightPanel)
	for i, line := range title {
		c.text([]string{line}, gutter, gutter+i*(lineHeight+2), ` font-size="15" font-weight="bold"`)
	}
	c.text(caption, gutter, captionTop+2, quiet)
	for _, s := range sheets {
		c.sheet(s)
	}
	return c.String() + "</svg>\n"
}

// pack puts each sheet in the column that is shortest so far, and returns the height of the page.
func pack(sheets []*sheet, columns, top int) int {
	feet := [2]int{top, top}
	for _, s := range sheets {
		column := 0
		if columns > 1 && feet[1] < feet[0] {
			column = 1
		}
		s.corner = point{gutter + column*(sheetWidth+gutter), feet[column]}
		feet[column] += s.height + gutter
	}
	return max(feet[0], feet[1])
}

const quiet = ` class="quiet" fill="` + lightMuted + `"`

func (c *canvas) text(lines []string, left, top int, attributes string) {
	const baseline = 12
	for i, line := range lines {
		c.printf(`<text x="%d" y="%d"%s>%s</text>`, left, top+i*lineHeight+baseline, attributes, html.EscapeString(line))
	}
}

func (c *canvas) sheet(s *sheet) {
	c.printf(`<g id="%s-%d" transform="translate(%d %d)"><rect class="sheet" width="%d" height="%d" rx="8" fill="none" stroke="%s"/>`,
		c.id, s.root, s.corner.x, s.corner.y, sheetWidth, s.height, lightLine)
	c.text(s.title, padding, padding, ` font-weight="bold"`)
	for _, a := range s.arrows {
		c.arrow(a)
	}
	for _, b := range s.boxes {
		c.box(b)
	}
	c.printf("</g>\n")
}

func (c *canvas) arrow(a arrow) {
	const head = 7
	last := len(a.points) - 1
	tip := a.points[last]
	end, barbs := point{tip.x - head, tip.y}, "l-7-5v10z"
	if a.points[last-1].x == tip.x {
		end, barbs = point{tip.x, tip.y - head}, "l-5-7h10z"
	}
	path := "M"
	for _, p := range a.points[:last] {
		path += fmt.Sprintf("%d %d ", p.x, p.y)
	}
	class, colour, dashes, words := "", lightAccent, "", ""
	if a.untaken {
		class, colour, dashes, words = " quiet", lightMuted, ` stroke-dasharray="3 3"`, quiet
	}
	c.printf("\n"+`<path class="line%s" d="%s%d %d" fill="none" stroke="%s" stroke-width="%.1f"%s/>`, class, path, end.x, end.y, colour, a.thickness(), dashes)
	c.printf(`<path class="head%s" d="M%d %d%s" fill="%s"/>`, class, tip.x, tip.y, barbs, colour)
	c.printf(`<text x="%d" y="%d" font-size="11"%s>%s</text>`, a.label.x, a.label.y, words, html.EscapeString(a.branch.label))
}

func (c *canvas) box(b box) {
	class, fill, stroke, radius, dashes, words := string(b.kind), lightSunken, "#aab2be", 4, "", ""
	switch b.kind {
	case actionBox:
		fill, stroke, radius = lightWash, lightAccent, 14
	case linkBox:
		fill, stroke = lightPanel, lightAccent
	default:
	}
	if b.reachedBy.untaken {
		class, fill, stroke, dashes, words = class+" untaken", lightPanel, lightMuted, ` stroke-dasharray="3 3"`, quiet
	}
	start, end := "<g>", "</g>"
	if b.kind == linkBox {
		start, end = fmt.Sprintf(`<a href="#%s-%d">`, c.id, b.target), "</a>"
	}
	c.printf("\n"+`%s<rect class="%s" x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s" stroke="%s"%s/>`, start, class, b.x, b.y, b.width, b.height, radius, fill, stroke, dashes)
	c.text(b.lines, b.x+boxPadding+4, b.y+boxPadding, words)
	c.printf("%s", end)
}
