package page

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

func (c Cast) archetypes() []*Block {
	all := &Block{start: "<div>", end: "</div>\n", fallback: Note("Left out to keep this page small; " + store.BehaviourFile + " has them.").start}
	for _, class := range c.Classes {
		row := &Block{start: `<div class="cards">`, end: "</div>\n"}
		for _, a := range class.Archetypes {
			text := markup(`<article><p class="muted"><b>%s</b> of %s</p><h3>%s</h3>`, output.Percent(a.Share, 0), a.Class, a.Words)
			text += c.figures(a, len(class.Archetypes) == 1) + c.emotionBars(a) + c.watch(a) + members(a)
			row.children = append(row.children, &Block{start: text + "</article>\n"})
		}
		if len(class.Archetypes) == 0 {
			row = Note(class.Class + " showed no trait in these episodes.")
		}
		all.children = append(all.children, row)
	}
	blocks := []*Block{all}
	if c.TraitEpisodes > 0 {
		blocks = append(blocks, Note("From "+Count(c.TraitEpisodes, "fresh episode")+". With more, smaller differences would show."))
	}
	return blocks
}

func (c Cast) emotionBars(a behaviour.Archetype) string {
	text, colours := `<table class="emotions">`, figure.EmotionColours(c.Emotions)
	for _, name := range c.Emotions {
		percent := 100 * a.Emotions[name]
		head, bar := "<tr><th>", fmt.Sprintf("width:%.0f%%", percent)
		if c.Signed.Has(name) { // a signed bar grows from the middle
			head, bar = `<tr><th style="overflow-wrap:normal">`, fmt.Sprintf("margin-left:%.0f%%;width:%.0f%%", min(percent, 50), math.Abs(percent-50))
		}
		text += head + markup(`%s<td><i style="%s;background:%s"></i><td>%s`, name, bar, figure.Hex(colours[name]), c.Signed.Text(name, a.Emotions[name]))
	}
	return text + "</table>"
}

// figures gives the evidence for each claim of a name. An archetype that has none shows its traits.
func (c Cast) figures(a behaviour.Archetype, isAlone bool) string {
	const maxTraits = 3
	claims, others := a.Claims, "the rest"
	if isAlone || len(claims) == 0 {
		others = "random"
	}
	if len(claims) == 0 {
		for _, trait := range a.Traits[:min(len(a.Traits), maxTraits)] {
			claims = append(claims, behaviour.Claim{Trait: trait.Name, Value: trait.Value, Others: trait.Random})
		}
	}
	text := markup(`<table class="traits"><tr><th>in play<th>these<th>%s`, others)
	for _, claim := range claims {
		if slices.Contains(c.Senses, claim.Trait) {
			text += markup("<tr><th>%s<td>%.3g<td>%.3g", claim.Trait, claim.Value, claim.Others)
		} else {
			text += markup("<tr><th>%s<td>%s<td>%s", cmp.Or(claim.Trait, "lives with "+claim.Event), output.Percent(claim.Value, 0), output.Percent(claim.Others, 0))
		}
	}
	return text + "</table>"
}

// watch links to the replay of an archetype's example or, if the folder has none, gives the command that writes one.
func (c Cast) watch(a behaviour.Archetype) string {
	if a.Example == nil {
		return ""
	}
	if episode := c.Episodes[a.Example.Episode]; episode.HasPage {
		path := url.URL{Path: filepath.ToSlash(filepath.Join(c.Dir, episode.Page()))}
		return markup(`<p class="watch"><a href="%s#%s">Watch a typical one</a></p>`, path.String(), a.Example.Address())
	}
	consent := ""
	if c.IsOutside {
		consent = " --allow-command"
	}
	return markup(`<p class="watch muted">To watch one: <code>%s replay %s --archetype %s%s</code></p>`, Program(), output.ShellWord(cmp.Or(c.Dir, ".")), output.ShellWord(a.ID), consent)
}

func members(a behaviour.Archetype) string {
	if len(a.Members) == 0 {
		return ""
	}
	positions := make([]string, len(a.Members))
	for i, position := range a.Members {
		positions[i] = strconv.Itoa(position)
	}
	return markup(`<details class="muted"><summary><code>%s</code></summary>In %s, counted from 0: %s</details>`, a.ID, store.PopulationFile, strings.Join(positions, ", "))
}
