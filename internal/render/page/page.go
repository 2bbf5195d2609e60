// Package page writes report.html: one file that needs no network and, as a
// rule, no script. It escapes every text that it is given.
package page

import (
	_ "embed" // for the style sheet
	"fmt"
	"html"
	"path/filepath"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const (
	// maxBytes leaves room under 3 MB for the head of the page.
	maxBytes = 2_900_000
)

//go:embed report.css
var style string

// A Page is a report on one folder.
type Page struct {
	Title, Subtitle string
	Sections        []Section
	Script          *Script // if any; it does not count towards the size limit
}

// A Section is a heading and what stands under it. One with no blocks is left out.
type Section struct {
	Title  string
	Blocks []*Block
}

// Write writes the page into a folder.
func (p Page) Write(dir string) error {
	return output.WriteBytes(filepath.Join(dir, store.PageFile), []byte(p.render(maxBytes)))
}

func (p Page) render(limit int) string {
	var links strings.Builder
	body := &Block{start: "<main>\n", end: "</main>\n"}
	for _, s := range p.Sections {
		if len(s.Blocks) > 0 {
			id := strings.ToLower(strings.ReplaceAll(s.Title, " ", "-"))
			links.WriteString(markup(`<a href="#%s">%s</a>`, id, s.Title))
			body.children = append(body.children, &Block{start: markup(`<section id="%s"><h2>%s</h2>`+"\n", id, s.Title), children: s.Blocks, end: "</section>\n"})
		}
	}
	body.shrinkTo(limit)
	var text strings.Builder
	text.WriteString(`<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:` + p.Script.policy() + `">
<link rel="icon" href="data:,">
`)
	text.WriteString(markup("<title>%s</title>\n", p.Title) + "<style>\n" + Theme + style + p.Script.style() + "</style>\n</head>\n<body>\n")
	text.WriteString(markup(`<header><div><h1>%s</h1><p class="muted">%s</p></div>`, p.Title, p.Subtitle))
	text.WriteString(`<nav aria-label="Sections">` + links.String() + "</nav></header>\n")
	body.write(&text)
	return text.String() + p.Script.elements() + "</body>\n</html>\n"
}

// markup formats HTML, and escapes each argument that is a string.
func markup(format string, args ...any) string {
	escaped := make([]any, len(args))
	for i, arg := range args {
		if text, isText := arg.(string); isText {
			arg = html.EscapeString(text)
		}
		escaped[i] = arg
	}
	return fmt.Sprintf(format, escaped...)
}
