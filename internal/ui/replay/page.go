package replay

import (
	"bytes"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/render/figure"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

//go:embed assets
var files embed.FS

//go:embed assets/viewer.css
var viewerCSS string

// Assets holds viewer.css, and viewer.js with the modules that it imports.
var Assets, _ = fs.Sub(files, "assets") // the name is sound

// View returns the JSON that the viewer loads: the trace, the colour of each gene
// and feeling, the emotions in the legend, and the playback speed to start at.
func (t *Trace) View() ([]byte, error) {
	var view bytes.Buffer
	err := t.writeView(&view, encoding{})
	return view.Bytes(), err
}

func (t *Trace) writeView(w io.Writer, how encoding) error {
	colours := map[string]string{}
	for name, colour := range t.colours() {
		colours[name] = figure.Hex(colour)
	}
	return how.write(w, t, &struct {
		Colours   map[string]string `json:"colours"`
		Colouring []string          `json:"colouring"`
		Pace      float64           `json:"pace"`
	}{colours, t.legendEmotions(), t.playbackSpeed()})
}

// The view goes between the two parts of the page.
const pageStart = `<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:">
<title>%s</title>
<link rel="icon" href="data:,">
<style>
%s
%s
main { height: 100vh; }
</style>
<main data-start="%s"></main>
<noscript>This replay needs JavaScript. In a terminal, genie replay --tick explains any tick.</noscript>
<script type="application/json" id="view">`

const pageEnd = `</script>
<script type="importmap">%s</script>
<script type="module">import "page.js";</script>
</html>
`

// WritePage writes a page that needs no other file. It opens as if its address ended in a fragment, such as "tick=120&npc=3".
func (t *Trace) WritePage(w io.Writer, fragment string) error {
	modules, err := importMap()
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, pageStart, html.EscapeString("Replay: "+t.Arena+", "+t.About), page.Theme, viewerCSS, html.EscapeString(fragment)); err != nil {
		return err
	}
	if err := t.writeView(w, encoding{forHTML: true}); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, pageEnd, modules)
	return err
}

// importMap embeds each JavaScript module as a data URL. A data URL cannot resolve
// a relative import, so "./name.js" is rewritten to the bare "name.js".
func importMap() ([]byte, error) {
	names, err := fs.Glob(Assets, "*.js")
	if err != nil {
		return nil, err
	}
	urls := map[string]string{}
	for _, name := range names {
		source, err := fs.ReadFile(Assets, name)
		if err != nil {
			return nil, err
		}
		urls[name] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString([]byte(strings.ReplaceAll(string(source), ` from "./`, ` from "`)))
	}
	return json.Marshal(map[string]any{"imports": urls})
}
