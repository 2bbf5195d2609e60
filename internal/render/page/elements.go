package page

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

// Note is a paragraph on how to read what is near it.
func Note(text string) *Block { return &Block{start: markup(`<p class="muted">%s</p>`+"\n", text)} }

// Sentences lists sentences.
func Sentences(sentences ...string) *Block {
	b := &Block{start: `<ul class="story">`, end: "</ul>\n"}
	for _, sentence := range sentences {
		b.start += markup("<li>%s</li>\n", sentence)
	}
	return b
}

// Code shows lines of a file as they are.
func Code(text string) *Block {
	return &Block{start: markup(`<pre class="code"><code>%s</code></pre>`+"\n", text)}
}

// Diff shows a unified diff, with its added and removed lines marked.
func Diff(text string) *Block {
	b := &Block{start: `<pre class="code"><code>`, end: "</code></pre>\n"}
	for line := range strings.Lines(text) {
		switch {
		case strings.HasPrefix(line, "diff "), strings.HasPrefix(line, "--- a/"):
		case strings.HasPrefix(line, "+++ b/"):
			b.start += markup("<b>%s</b>", strings.TrimPrefix(line, "+++ b/"))
		case line[0] == '+':
			b.start += markup("<ins>%s</ins>", line)
		case line[0] == '-':
			b.start += markup("<del>%s</del>", line)
		default:
			b.start += markup("%s", line)
		}
	}
	return b
}

// Genomes names those that a command played.
func Genomes(hasCast bool) string {
	if hasCast {
		return "the given cast"
	}
	return "random genomes"
}

// Verdict is the answer in one sentence.
func Verdict(sentence string, tone Tone) *Block {
	return &Block{start: markup(`<p class="verdict %s">%s</p>`+"\n", string(tone), sentence)}
}

// A Tone colours a verdict.
type Tone string

// The tones, which are also classes in the style sheet.
const (
	Good   Tone = "good"
	Bad    Tone = "bad"
	Unsure Tone = "muted"
)

// A Headline is one figure, to be read at a glance.
type Headline struct{ Name, Value, Detail string }

// Headlines sets figures in a row.
func Headlines(all ...Headline) *Block {
	b := &Block{start: `<dl class="headlines">`, end: "</dl>\n"}
	for _, h := range all {
		b.start += markup(`<div><dt>%s</dt><dd class="value">%s</dd><dd class="muted">%s</dd></div>`, h.Name, h.Value, h.Detail)
	}
	return b
}

// Gallery sets blocks side by side, as far as they fit.
func Gallery(blocks ...*Block) *Block {
	return &Block{start: `<div class="gallery">`, children: blocks, end: "</div>\n"}
}

// Column keeps blocks together in a gallery, at half its width.
func Column(blocks ...*Block) *Block {
	return &Block{start: `<div class="column">`, children: blocks, end: "</div>\n"}
}

// Collapsible puts blocks in a collapsible element, under a title.
func Collapsible(title string, open bool, blocks ...*Block) *Block {
	return &Block{start: markup("<details%s><summary>%s</summary>\n", map[bool]string{true: " open"}[open], title), children: blocks, end: "</details>\n"}
}

// Plot shows a figure that has been saved under a name, which is a path from the page's folder.
func Plot(f *figure.Figure, name string) *Block {
	const minScale, maxScale = 1.4, 2.1 // pixels for each point, where the window allows
	content, box := f.Inline()
	box.Max.X += 10 // for labels in a font that is wider than ours
	files := []Link{{"SVG", name + ".svg"}, {"PNG", name + ".png"}, {"PDF", name + ".pdf"}}
	return &Block{
		start: markup(`<figure class="plot" style="flex-basis:%.0fpx"><figcaption><h3>%s</h3>`, minScale*float64(box.Dx()), f.Title) +
			Links("", files...).start + Note(f.Note).start +
			markup(`</figcaption><svg width="%.0f" viewBox="0 %d %d %d" role="img" aria-label="%s">`, maxScale*float64(box.Dx()), box.Min.Y, box.Dx(), box.Dy(), f.Title) +
			content + "</svg></figure>\n",
		fallback: Links(f.Title+": left out to keep this page small. See", files...).start,
	}
}

// RepeatSection is the section with the command that makes the folder again, from the program's arguments.
func RepeatSection(arguments ...string) Section {
	words := []string{Program()}
	// No rung of a ladder can have this name, so the folder never clashes with a rung's.
	for _, argument := range append(arguments, "--out", "repeated-run") {
		words = append(words, output.ShellWord(argument))
	}
	return Section{"Repeat it", []*Block{
		Note("In the folder that holds this page, this command gives the same results, if the game repeats an episode from its seed."),
		{start: markup(`<pre class="command"><code>%s</code></pre>`+"\n", strings.Join(words, " "))},
	}}
}

// ExactNumber writes a number for a flag, with no exponent and in enough digits to read back the same.
func ExactNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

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

// Table takes its header from the first row. The first cell of each other row is its
// heading, and links to the matching path, if there is one.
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
	bound := func(side, decimals int) string {
		return strings.TrimSuffix(output.Percent(interval[side], decimals), "%")
	}
	decimals := 0
	if bound(0, 0) == bound(1, 0) { // it would look exact
		decimals = 1
	}
	return fmt.Sprintf("%s (%s-%s)", output.Percent(rate, decimals), bound(0, decimals), bound(1, decimals))
}

// Count writes a number with its noun, as in "1 episode" or "2 episodes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
