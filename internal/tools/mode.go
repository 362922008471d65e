package tools

import (
	"fmt"
	"slices"
	"strings"
)

// A Mode is a set of tools that a server lists.
type Mode string

// The modes. Lite, Standard and Full each contain the one before.
const (
	Lite      Mode = "lite"
	Standard  Mode = "standard"
	Full      Mode = "full"
	Focus     Mode = "focus"
	Stellaris Mode = "stellaris"
	Kalpana   Mode = "kalpana"
)

// Modes lists every mode, the nested ones first.
var Modes = []Mode{Lite, Standard, Full, Focus, Stellaris, Kalpana}

var chosenTools = map[Mode][]string{
	Focus: {
		"code_search", "agent_grep", "find_definition", "find_references", "get_file_outline",
		"get_symbol", "impact_radius", "annotations",
	},
	Stellaris: {
		"search_code", "search_docs", "reindex", "reindex_file", "get_file_tree", "get_file_outline",
		"get_symbol", "get_dependencies", "get_dependents", "get_blast_radius",
		"get_boundary_violations", "find_doc_references", "usage_stats", "usage_dashboard",
		"usage_breakdown",
	},
	Kalpana: {"code_search", "index_status", "reindex"},
}

// ParseMode reads a mode's name. A blank or unknown name gives Lite, the latter with an error.
func ParseMode(name string) (Mode, error) {
	mode := Mode(strings.ToLower(strings.TrimSpace(name)))
	switch {
	case mode == "":
		return Lite, nil
	case slices.Contains(Modes, mode):
		return mode, nil
	}
	return Lite, fmt.Errorf("unknown mode %q: the modes are %v", name, Modes)
}

// Lists reports whether the mode has the tool.
func (m Mode) Lists(t *Tool) bool {
	if names, ok := chosenTools[m]; ok {
		return slices.Contains(names, t.Name)
	}
	return slices.Index(Modes, t.Mode) <= slices.Index(Modes, m)
}
