package gitrepo

import (
	"bytes"
	"encoding/binary"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/project/ignore"
)

// holds evaluates the condition of an includeIf section in a file in dir.
func (r *Repo) holds(condition, dir string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	if kind != "hasconfig" && strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	var subjects []string
	switch kind {
	case "gitdir", "gitdir/i":
		pattern, subjects = anchored(pattern, dir), []string{filepath.ToSlash(r.GitDir)}
	case "onbranch":
		if branch, ok := strings.CutPrefix(r.head(), "refs/heads/"); ok {
			subjects = []string{branch}
		}
	case "hasconfig":
		if rest, ok := strings.CutPrefix(pattern, "remote.*.url:"); ok {
			pattern, subjects, r.asksForRemotes = rest, r.remoteURLs, true
		}
	}
	glob, ok := ignore.CompileGlob(pattern, kind == "gitdir/i")
	return ok && slices.ContainsFunc(subjects, glob.Match)
}

// anchored makes a gitdir pattern in a file in dir match a whole path.
func anchored(pattern, dir string) string {
	switch {
	case strings.HasPrefix(pattern, "~/"):
		return filepath.ToSlash(follow("", home())) + pattern[1:]
	case strings.HasPrefix(pattern, "./"):
		return filepath.ToSlash(follow("", dir)) + pattern[1:]
	case !filepath.IsAbs(pattern):
		return "**/" + pattern
	}
	return pattern
}

// head returns the reference that HEAD points at, or "".
func (r *Repo) head() string {
	name, isSymbolic := strings.CutPrefix(strings.TrimSpace(r.read(filepath.Join(r.GitDir, "HEAD"))), "ref: ")
	switch {
	case !isSymbolic:
		return ""
	case name != "refs/heads/.invalid":
		return name
	}
	// The references are in reftables, of which the last has the newest.
	dir := filepath.Join(r.GitDir, "reftable")
	for _, table := range slices.Backward(strings.Fields(r.read(filepath.Join(dir, "tables.list")))) {
		data, _ := ReadFile(filepath.Join(dir, filepath.Base(table)), maxIndexFile)
		if name, found := headInReftable(data); found {
			return name
		}
	}
	return ""
}

// headInReftable reads the record of HEAD. It sorts before refs/, so it shares no prefix with the
// record before it: 0, the name's length times 8 plus the type, the name, a varint, then the value.
func headInReftable(data []byte) (target string, found bool) {
	const detached, symbolic = "\x00\x21HEAD", "\x00\x23HEAD"
	_, record, isSymbolic := bytes.Cut(data, []byte(symbolic))
	if !isSymbolic {
		return "", bytes.Contains(data, []byte(detached))
	}
	// Git's varints end as Go's do, and only this one's length matters.
	_, skipped := binary.Uvarint(record)
	size, record, ok := cutVarint(record[max(skipped, 0):], len(record))
	if !ok || size > len(record) {
		return "", false
	}
	return string(record[:size]), true
}
