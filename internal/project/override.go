package project

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/sys/number"
)

// Overrides maps a file's path to true if it is listed whatever the ignore rules say, and to false
// if it is left out. None lets in a secret, a link or the store.
type Overrides map[string]bool

// Overridable reports whether including a file would undo the skip.
func (s Skip) Overridable() bool {
	switch s.Reason {
	case ReasonGitignore, ReasonVectorIgnore, ReasonVectorConfig, ReasonSkipDirs, ReasonBuiltin, ReasonRemoved:
		return true
	}
	return false
}

func (o Overrides) addTo(f fingerprint) fingerprint {
	for _, path := range slices.Sorted(maps.Keys(o)) {
		f = f.addText(path).add(number.If[uint64](o[path], 1))
	}
	return f
}

// folders returns the folders that hold an included file, at any depth.
func (o Overrides) folders() map[string]bool {
	dirs := map[string]bool{}
	for path, included := range o {
		for i := range len(path) {
			if included && path[i] == '/' {
				dirs[path[:i]] = true
			}
		}
	}
	return dirs
}

// A hidden folder is entered when it holds an included file. Its ignoredUnder is then a passage:
// the reason and the rule that hide all else in it, each after a NUL, which starts no rule of git's.
func passage(reason, rule string) string { return "\x00" + reason + "\x00" + rule }

// decide is judge with the overrides applied.
func (l listing) decide(s *Skip, name string, kind fs.FileMode) (ignoredUnder string) {
	ignoredUnder = l.judge(s, name, kind)
	if why, ok := strings.CutPrefix(l.hiddenUnder, "\x00"); ok && (s.Reason == "" || s.Overridable()) {
		s.Reason, s.Rule, _ = strings.Cut(why, "\x00")
	}
	included, overridden := l.overrides[s.Path]
	switch {
	case s.Dir && s.Overridable() && l.leadsToIncluded[s.Path] && l.node.depth() < maxDepth:
		ignoredUnder = passage(s.Reason, s.Rule)
		s.Reason, s.Rule = "", ""
	case !overridden || !kind.IsRegular() || s.Reason != "" && !s.Overridable():
	case included:
		s.Reason, s.Rule = "", ""
	default:
		s.Reason, s.Rule = ReasonRemoved, "taken out by remove; index it by name to bring it back"
	}
	return ignoredUnder
}
