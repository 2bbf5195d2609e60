package config

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// checkMoods warns of whatever was set and can do nothing.
func (r *reader) checkMoods(file *document.Node) {
	s, given := &r.moods, file.Get("moods")
	enabled := given.Get("enabled")
	if !s.enabled {
		r.checkMoodsAreMeantToBeOff(given)
		return
	}
	for _, c := range r.Classes {
		if c.Tree == nil {
			r.warn(enabled.Place, "moods move only the emotions of a tree, and the class %s has none", c.Name)
		}
	}
	if len(s.pushes) == 0 {
		r.warn(enabled.Place, "moods are on, but moods.pushes is empty, so no emotion moves")
	}
	if pin, isPinned := r.Emotions.Pinned(reactivityGene); s.reactivity == 0 || s.evolves && isPinned && pin == 0 {
		r.warn(given.Get("reactivity").Place, "reactivity is 0, so no emotion moves")
	}
	for _, push := range s.pushes {
		// A preset's push on an emotion that the user left out is no mistake, unless no push is left.
		if why := r.whyIdle(push); why != "" && (r.layerOf(push.node) != presetLayer || r.Moods == nil) {
			r.warn(push.node.KeyPlace, "the push of %s on %s does nothing: %s", push.causeName, push.emotion, why)
		}
	}
}

func (r *reader) checkMoodsAreMeantToBeOff(given *document.Node) {
	if given == nil || slices.ContainsFunc(r.axes, func(a axis) bool { return a.replaces([]string{"moods", "enabled"}) }) {
		return
	}
	if r.moods.evolves {
		r.warn(given.Get("reactivity").Place, "moods are off, so the gene reactivity only drifts; moods.enabled turns them on")
		return
	}
	// Keys beside "enabled: false" are off on purpose. Only those of a later layer or a sweep get a warning.
	said := presetLayer
	if enabled := given.Get("enabled"); enabled != nil {
		said = r.layerOf(enabled)
	}
	set := slices.Clone(given.Children)
	for _, push := range r.moods.pushes {
		set = append(set, push.node)
	}
	const warning = "moods are off, so this changes nothing; moods.enabled turns them on"
	if i := slices.IndexFunc(set, func(node *document.Node) bool { return r.layerOf(node) > said }); i >= 0 {
		r.warn(set[i].KeyPlace, warning)
	} else if i := slices.IndexFunc(r.axes, func(a axis) bool { return input.Fold(a.path[0]) == "moods" }); i >= 0 {
		r.warn(r.axes[i].values[0].Place, warning)
	}
}

// whyIdle says why a push can change no decision, or nothing if it may. An amount
// of 0 is how --set takes one out.
func (r *reader) whyIdle(push writtenPush) string {
	readers := slices.DeleteFunc(slices.Clone(r.Classes), func(c *Class) bool {
		return c.Tree == nil || !slices.Contains(c.genesRead(), push.emotion)
	})
	switch {
	case push.amount == 0 && r.layerOf(push.node) == overrideLayer:
		return ""
	case push.amount == 0:
		return "its amount is 0"
	case slices.Contains(r.Absent, push.emotion):
		return "the list of emotions leaves it out, so it stays 0"
	case len(readers) == 0:
		return "no tree reads that emotion"
	case r.isNeverReported(push):
		return "an outside game reports events only when an episode ends; push by a sense, as SENSE_rises or SENSE_falls"
	case slices.ContainsFunc(r.Arena.Spec.Events, func(event arenas.Entry) bool { return event.Final && event.Name == push.causeName }):
		return "no decision follows that event"
	case !slices.ContainsFunc(readers, func(c *Class) bool { return r.hasRoom(c, push) }):
		return "the emotion already rests at that end of its range"
	}
	return ""
}

// hasRoom reports whether an emotion can lie anywhere but at the end that a push moves it to.
func (r *reader) hasRoom(c *Class, push writtenPush) bool {
	low, high := c.Genes.Bounds(push.emotion)
	return push.amount > 0 && low < 1 || push.amount < 0 && high > 0 || slices.ContainsFunc(r.moods.pushes, func(other writtenPush) bool {
		return other.emotion == push.emotion && cmp.Compare(other.amount, 0) == -cmp.Compare(push.amount, 0)
	})
}
