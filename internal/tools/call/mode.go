package call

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
	Agent     Mode = "agent"
)

// Modes lists every mode, the nested ones first.
var Modes = []Mode{Lite, Standard, Full, Focus, Stellaris, Kalpana, Agent}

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
	nested := []Mode{Lite, Standard, Full}
	return m == Agent && t.Command != "" || slices.Contains(t.AlsoIn, m) || slices.Index(nested, m) >= max(0, slices.Index(nested, t.Mode))
}
