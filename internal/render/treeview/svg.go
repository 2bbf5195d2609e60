package treeview

import (
	"fmt"
	"html"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

const gutter = 12

// The colours repeat page/theme.css. The light ones are set as attributes, since some SVG editors ignore style sheets.
const (
	lightInk, lightMuted, lightLine, lightAccent = "#1c2128", "#59626e", "#d5d9e0", "#0067a3"
	lightPanel, lightSunken, lightWash           = "#ffffff", "#eef0f3", "#e1f0fa"

	darkStyle = `@media (prefers-color-scheme:dark){.tree .ground{fill:#1b1f26}.tree .sheet{stroke:#39404c}.tree text{fill:#e4e8ee}` +
		`.tree .quiet{fill:#9ba5b3}.tree .condition{fill:#252a33;stroke:#566070}.tree .action{fill:#17334a;stroke:#62b8ec}` +
		`.tree .link{fill:#1b1f26;stroke:#62b8ec}.tree .untaken{fill:#1b1f26;stroke:#9ba5b3}.tree .line{stroke:#62b8ec}.tree .head{fill:#62b8ec}` +
		`.tree .line.quiet{fill:none;stroke:#9ba5b3}.tree .head.quiet{fill:#9ba5b3}}`
	monospace = `'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace`

	mutedText  = ` class="quiet" fill="` + lightMuted + `"`
	dashedLine = ` stroke-dasharray="3 3"`
)

type canvas struct {
	strings.Builder
	id string
}

func (c *canvas) printf(format string, args ...any) { _, _ = fmt.Fprintf(c, format, args...) }

// SVG draws a tree, with each named subtree once. It can stand alone or inside
// a page, where id must differ from that of any other drawing.
func SVG(tree behaviour.Tree, id string) string {
	panels := layOut(tree)
	columns := min(len(panels), 2)
	width := columns*(panelWidth+gutter) + gutter
	const titleScale = 1.25
	title := wrap(tree.Class, int(float64(lettersIn(width-2*gutter))/titleScale))
	captionTop := gutter + (lineHeight+2)*len(title)
	var caption []string
	if text := Caption(tree); text != "" {
		caption = wrap(text, lettersIn(width-2*gutter))
	}
	height := pack(panels, columns, captionTop+lineHeight*len(caption)+gutter)

	c := &canvas{id: html.EscapeString(id)}
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" class="tree" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="%s" font-size="12" fill="%s" role="group" aria-label="The tree of %s">`+"\n",
		width, height, monospace, lightInk, html.EscapeString(strings.Join(title, " ")))
	c.printf(`<style>%s</style><rect class="ground" width="%d" height="%d" fill="%s"/>`+"\n", darkStyle, width, height, lightPanel)
	for i, line := range title {
		c.text([]string{line}, gutter, gutter+i*(lineHeight+2), ` font-size="15" font-weight="bold"`)
	}
	c.text(caption, gutter, captionTop+2, mutedText)
	for _, p := range panels {
		c.panel(p)
	}
	return c.String() + "</svg>\n"
}

// pack puts each panel in the column that is shortest so far, and returns the height of the page.
func pack(panels []*panel, columns, top int) int {
	bottoms := [2]int{top, top}
	for _, p := range panels {
		column := 0
		if columns > 1 && bottoms[1] < bottoms[0] {
			column = 1
		}
		p.corner = point{gutter + column*(panelWidth+gutter), bottoms[column]}
		bottoms[column] += p.height + gutter
	}
	return max(bottoms[0], bottoms[1])
}

func (c *canvas) text(lines []string, left, top int, attributes string) {
	const baseline = 12
	for i, line := range lines {
		c.printf(`<text x="%d" y="%d"%s>%s</text>`, left, top+i*lineHeight+baseline, attributes, html.EscapeString(line))
	}
}

func (c *canvas) panel(p *panel) {
	c.printf(`<g id="%s-%d" transform="translate(%d %d)"><rect class="sheet" width="%d" height="%d" rx="8" fill="none" stroke="%s"/>`,
		c.id, p.root, p.corner.x, p.corner.y, panelWidth, p.height, lightLine)
	c.text(p.title, padding, padding, ` font-weight="bold"`)
	for _, a := range p.arrows {
		c.arrow(a)
	}
	for _, b := range p.boxes {
		c.box(b)
	}
	c.printf("</g>\n")
}

func (c *canvas) arrow(a arrow) {
	const head = 7
	last := len(a.points) - 1
	tip := a.points[last]
	end, headPath := point{tip.x - head, tip.y}, "l-7-5v10z"
	if a.points[last-1].x == tip.x {
		end, headPath = point{tip.x, tip.y - head}, "l-5-7h10z"
	}
	path := "M"
	for _, p := range a.points[:last] {
		path += fmt.Sprintf("%d %d ", p.x, p.y)
	}
	colour := lightAccent
	var class, dashes, textStyle string
	if a.untaken {
		class, colour = " quiet", lightMuted
		dashes, textStyle = dashedLine, mutedText
	}
	c.printf("\n"+`<path class="line%s" d="%s%d %d" fill="none" stroke="%s" stroke-width="%.1f"%s/>`, class, path, end.x, end.y, colour, a.thickness(), dashes)
	c.printf(`<path class="head%s" d="M%d %d%s" fill="%s"/>`, class, tip.x, tip.y, headPath, colour)
	c.printf(`<text x="%d" y="%d" font-size="11"%s>%s</text>`, a.label.x, a.label.y, textStyle, html.EscapeString(a.branch.label))
}

var boxStyles = map[boxKind]struct {
	fill, stroke string
	radius       int
}{
	conditionBox: {lightSunken, "#aab2be", 4},
	actionBox:    {lightWash, lightAccent, 14},
	linkBox:      {lightPanel, lightAccent, 4},
}

func (c *canvas) box(b box) {
	class, style := string(b.kind), boxStyles[b.kind]
	var dashes, textStyle string
	if b.reachedBy.untaken {
		class += " untaken"
		style.fill, style.stroke = lightPanel, lightMuted
		dashes, textStyle = dashedLine, mutedText
	}
	start, end := "<g>", "</g>"
	if b.kind == linkBox {
		start, end = fmt.Sprintf(`<a href="#%s-%d">`, c.id, b.target), "</a>"
	}
	c.printf("\n"+`%s<rect class="%s" x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s" stroke="%s"%s/>`, start, class, b.x, b.y, b.width, b.height, style.radius, style.fill, style.stroke, dashes)
	c.text(b.lines, b.x+boxPadding+4, b.y+boxPadding, textStyle)
	c.printf("%s", end)
}
