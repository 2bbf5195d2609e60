// Package page writes report.html: one file that needs no network and, as a rule, no
// script. A page is a tree of HTML blocks, pruned greedily to a size limit. Every text
// that it is given is escaped.
package page

import (
	"crypto/sha256"
	_ "embed" // for the style sheets
	"encoding/base64"
	"fmt"
	"html"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// maxBytes leaves room under 3 MB for the head of the page.
const maxBytes = 2_900_000

// Theme is the style sheet that every page starts from, for light and dark.
//
//go:embed theme.css
var Theme string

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
func (p Page) Write(dir string) error { return p.WriteFile(filepath.Join(dir, store.PageFile)) }

// WriteFile writes the page under any name.
func (p Page) WriteFile(path string) error {
	return output.WriteBytes(path, []byte(p.render(maxBytes)))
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
	policy, scriptStyle, script := p.Script.parts()
	var text strings.Builder
	text.WriteString(`<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:` + policy + `">
<link rel="icon" href="data:,">
`)
	text.WriteString(markup("<title>%s</title>\n", p.Title) + "<style>\n" + Theme + style + scriptStyle + "</style>\n</head>\n<body>\n")
	text.WriteString(markup(`<header><div><h1>%s</h1><p class="muted">%s</p></div>`, p.Title, p.Subtitle))
	text.WriteString(`<nav aria-label="Sections">` + links.String() + "</nav></header>\n")
	body.write(&text)
	return text.String() + script + "</body>\n</html>\n"
}

// markup formats HTML, and escapes each argument that is a string.
func markup(format string, args ...any) string {
	escaped := slices.Clone(args)
	for i, arg := range args {
		if text, isText := arg.(string); isText {
			escaped[i] = html.EscapeString(text)
		}
	}
	return fmt.Sprintf(format, escaped...)
}

// A Script is a module that fills the page's [ScriptArea]. Its code and style are our
// own, and go in unescaped. It finds its data, in base 64, in the element "data".
type Script struct {
	Code, Style string
	Data        []byte
	ImportMap   string // JSON, if the code imports modules of ours, which it gives as data URLs
}

// ScriptArea is the element "stage", which shows a text until the script fills it.
func ScriptArea(text string) *Block {
	return &Block{start: markup(`<div id="stage">%s</div>`+"\n", text)}
}

// parts returns what a script adds to its page. The policy is a Content Security
// Policy directive that allows this script, by its hash, and no other but the modules that it imports.
func (s *Script) parts() (policy, style, elements string) {
	if s == nil {
		return "", "", ""
	}
	policy = "; script-src " + hashSource(s.Code)
	data := `<script type="text/plain" id="data">` + base64.StdEncoding.EncodeToString(s.Data) + "</script>\n"
	if s.ImportMap != "" {
		policy += " data: " + hashSource(s.ImportMap)
		data += `<script type="importmap">` + s.ImportMap + "</script>\n"
	}
	return policy, s.Style, data + `<script type="module">` + s.Code + "</script>\n"
}

func hashSource(code string) string {
	hash := sha256.Sum256([]byte(code))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}
