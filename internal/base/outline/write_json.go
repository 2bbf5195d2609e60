package outline

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

func isJSON(name string) bool { return strings.EqualFold(filepath.Ext(name), ".json") }

func (o *Outline) json() string {
	fields := []string{`"format": ` + strconv.Itoa(format), `"first": [` + jsonNode(o.Root, "  ") + "]"}
	var subtrees []string
	for _, subtree := range o.Subtrees {
		subtrees = append(subtrees, document.QuoteJSON(subtree.Name)+": "+jsonNode(subtree.Root, "    "))
	}
	if len(subtrees) > 0 {
		fields = append(fields, `"subtrees": `+jsonObject(subtrees, "  "))
	}
	return jsonObject(fields, "") + "\n"
}

func jsonNode(n *Node, indent string) string {
	n = orEmpty(n)
	if !n.IsCondition() {
		return document.QuoteJSON(n.Text)
	}
	return jsonObject([]string{`"if": ` + document.QuoteJSON(n.Text), `"then": ` + jsonNode(n.Then, indent+"  "), `"else": ` + jsonNode(n.Else, indent+"  ")}, indent)
}

func jsonObject(fields []string, indent string) string {
	return "{\n  " + indent + strings.Join(fields, ",\n  "+indent) + "\n" + indent + "}"
}
