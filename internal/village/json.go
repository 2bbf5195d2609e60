package village

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/document"
)

// writeJSON gives each villager a line, which halves the file and suits grep.
func (v *Village) writeJSON(w io.Writer) error {
	head := *v
	head.Villagers = nil
	text, err := json.Marshal(head)
	if err != nil {
		return err
	}
	if _, err := w.Write(append(bytes.TrimSuffix(text, []byte("}")), ",\"villagers\":[\n"...)); err != nil {
		return err
	}
	for i, p := range v.Villagers {
		if text, err = json.Marshal(p); err != nil {
			return err
		}
		if _, err := w.Write(append(text, either(i < len(v.Villagers)-1, ",\n", "\n")...)); err != nil {
			return err
		}
	}
	_, err = io.WriteString(w, "]}\n")
	return err
}

// Read reads a village.json, or the one in a folder. Every id in it leads to a villager.
func Read(path string) (*Village, error) {
	file, err := document.ReadStored(document.FileIn(path, JSONFile), Format)
	if err != nil {
		return nil, err
	}
	v := new(Village)
	if err := file.Decode(v); err != nil {
		return nil, err
	}
	if v.Founders < 1 || len(v.Census) == 0 || file.Get("villagers") == nil {
		return nil, file.Place.Errorf("this is not a village: it needs founders, a census and villagers")
	}
	nodes := file.Get("villagers").Items()
	known := make(map[int]bool, len(v.Villagers))
	for i, p := range v.Villagers {
		if p.ID < 1 || i > 0 && p.ID <= v.Villagers[i-1].ID {
			return nil, nodes[i].Place.Errorf("the id %d is out of order: ids start above 0 and rise", p.ID)
		}
		if !isMBTI(p.MBTI) {
			return nil, nodes[i].Place.Errorf("villager %d has the mbti %q, which is not four letters such as ENFP or ISTJ", p.ID, p.MBTI)
		}
		known[p.ID] = true
	}
	for i, p := range v.Villagers {
		for _, id := range p.ties() {
			if !known[id] {
				return nil, nodes[i].Place.Errorf("villager %d is tied to %d, who is not in the village", p.ID, id)
			}
		}
	}
	return v, nil
}

func isMBTI(text string) bool {
	letters := strings.Split(text, "")
	return slices.EqualFunc(letterPairs[:], letters, slices.Contains)
}

func (p *Villager) ties() []int {
	optional := slices.DeleteFunc([]int{p.Mother, p.Father, p.Partner, p.NamedAfter}, func(id int) bool { return id == 0 })
	return slices.Concat(optional, p.Children, bondIDs(p.Marriages), bondIDs(p.Friends))
}

func bondIDs(bonds []Bond) []int {
	ids := make([]int, len(bonds))
	for i, b := range bonds {
		ids[i] = b.With
	}
	return ids
}
