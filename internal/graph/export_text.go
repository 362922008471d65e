package graph

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Notation is a language for diagrams, as formats for its statements. Boxes and groups go by
// number, so a path appears only as a quoted label.
type Notation struct {
	head, group, groupEnd, box, arrow, weightedArrow, tail string
	escape                                                 func(string) string
}

// The notations.
var (
	Mermaid = Notation{
		head:  "flowchart LR\n",
		group: "  subgraph g%d[\"%s\"]\n", groupEnd: "  end\n",
		box:   "  n%d[\"%s\"]\n",
		arrow: "  n%d --> n%d\n", weightedArrow: "  n%d -->|%d| n%d\n",
		escape: mermaidLabel,
	}
	DOT = Notation{
		head:  "digraph dependencies {\n  rankdir=LR\n  node [shape=box]\n",
		group: "  subgraph cluster_%d {\n    label=\"%s\"\n", groupEnd: "  }\n",
		box:   "  n%d [label=\"%s\"]\n",
		arrow: "  n%d -> n%d\n", weightedArrow: "  n%[1]d -> n%[3]d [label=%[2]d]\n",
		tail: "}\n",
		// Graphviz reads entities such as &lt; even in a plain label.
		escape: strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace,
	}
)

// Text writes a diagram, with its boxes grouped by the folder that holds them.
func (n Notation) Text(d Diagram) string {
	numbers, groups := map[string]int{}, map[string][]string{}
	for i, box := range d.Boxes() {
		folder, _ := path.Split(strings.TrimSuffix(box, "/"))
		numbers[box], groups[folder] = i, append(groups[folder], box)
	}
	text := []byte(n.head)
	for i, folder := range slices.Sorted(maps.Keys(groups)) {
		indent, end := "", ""
		if folder != "" {
			text = fmt.Appendf(text, n.group, i, n.escape(printable(folder)))
			indent, end = "  ", n.groupEnd
		}
		for _, box := range groups[folder] {
			text = fmt.Appendf(text, indent+n.box, numbers[box], n.escape(printable(box[len(folder):])))
		}
		text = append(text, end...)
	}
	for _, a := range d.Arrows {
		if d.Depth == 0 {
			text = fmt.Appendf(text, n.arrow, numbers[a.From], numbers[a.To])
		} else {
			text = fmt.Appendf(text, n.weightedArrow, numbers[a.From], a.Weight, numbers[a.To])
		}
	}
	return string(text) + n.tail
}

// printable spells out line breaks and other characters that draw nothing.
func printable(name string) string {
	var b strings.Builder
	for _, r := range name {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}

// mermaidLabel writes punctuation as entity codes, since Mermaid reads HTML, Markdown and its own
// directives inside quotes. An underscore within a word is no emphasis, and stays.
func mermaidLabel(name string) string {
	runes := []rune(name)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && unicode.In(runes[i], unicode.Letter, unicode.Digit, unicode.Mark)
	}
	var b strings.Builder
	for i, r := range runes {
		if inWord(i) || r == '.' || r == '/' || r == '-' && i > 0 || r == '_' && inWord(i-1) && inWord(i+1) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
