package page

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
)

// A Link leads to a file, by its path from the page's folder.
type Link struct{ Text, Path string }

func (l Link) markup() string {
	if l.Path == "" {
		return markup("%s", l.Text)
	}
	return markup(`<a href="%s">%s</a>`, (&url.URL{Path: filepath.ToSlash(l.Path)}).String(), l.Text)
}

// Links is a paragraph of links, after some words.
func Links(words string, links ...Link) *Block {
	parts := []string{markup(`<p class="links muted">%s`, words)}
	for _, link := range links {
		parts = append(parts, link.markup())
	}
	return &Block{start: strings.Join(parts, " ") + "</p>\n"}
}

// Table has a header, and then rows that their first cells name. Those cells link to the paths, if any are given.
func Table(caption string, rows [][]string, paths ...string) *Block {
	var text strings.Builder
	text.WriteString(markup(`<div class="table" tabindex="0" role="group" aria-label="%[1]s"><table><caption>%[1]s</caption><thead><tr>`, caption))
	for _, name := range rows[0] {
		text.WriteString(markup(`<th scope="col">%s</th>`, name))
	}
	text.WriteString("</tr></thead><tbody>\n")
	for i, row := range rows[1:] {
		name := Link{Text: row[0]}
		if i < len(paths) {
			name.Path = paths[i]
		}
		text.WriteString(`<tr><th scope="row">` + name.markup() + "</th>")
		for _, cell := range row[1:] {
			text.WriteString(markup("<td>%s</td>", cell))
		}
		text.WriteString("</tr>\n")
	}
	return &Block{start: text.String() + "</tbody></table></div>\n"}
}

// Rate writes a share and its interval for a table's cell.
func Rate(rate float64, interval [2]float64) string {
	return fmt.Sprintf("%.0f%% (%.0f-%.0f)", 100*rate, 100*interval[0], 100*interval[1])
}

// Count writes a number of things.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
