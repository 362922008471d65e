// Package gitdiff asks git which lines of a checkout differ from a revision.
package gitdiff

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Range is lines of today's file, with both ends. Where lines were only removed, First is the
// line after the gap and Last the one before it.
type Range struct{ First, Last int }

// A Change is one file that differs. A rename is one file deleted and one added.
type Change struct {
	// Path is relative to the folder that was asked about.
	Path           string
	Added, Deleted bool
	Lines          []Range
}

// A Diff is how a folder differs from a commit.
type Diff struct {
	Changes []Change
	git     runner
	commit  string
}

// Since compares a folder with a revision: staged, unstaged and untracked changes all count.
func Since(ctx context.Context, dir, revision string) (*Diff, error) {
	if strings.HasPrefix(revision, "-") {
		return nil, fmt.Errorf("%q is not a revision", revision)
	}
	git, err := newRunner(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("cannot compare with %q: %w", revision, err)
	}
	commit, err := git.run(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("cannot compare with %q: %w", revision, err)
	}
	d := &Diff{git: git, commit: strings.TrimSpace(string(commit))}
	patch, err := git.run(ctx, "diff", "--unified=0", "--inter-hunk-context=0", "--relative", "--no-renames", "--no-color",
		"--no-ext-diff", "--no-textconv", "--ignore-submodules", "--src-prefix=a/", "--dst-prefix=b/", d.commit, "--")
	if err != nil {
		return nil, err
	}
	untracked, err := git.run(ctx, "ls-files", "--others", "--exclude-standard", "-z")
	if err != nil {
		return nil, err
	}
	d.Changes = parse(patch)
	for name := range bytes.FieldsFuncSeq(untracked, func(r rune) bool { return r == 0 }) {
		d.Changes = append(d.Changes, Change{Path: string(name), Added: true, Lines: []Range{{1, math.MaxInt32}}})
	}
	return d, nil
}

// Before returns a file as it was at the revision.
func (d *Diff) Before(ctx context.Context, path string) ([]byte, error) {
	return d.git.run(ctx, "cat-file", "blob", d.commit+":./"+path)
}

func parse(patch []byte) (changes []Change) {
	var before string
	// A removed line that starts with "-- " looks like a header, so headers count only before the first hunk.
	inHeader := false
	for line := range strings.Lines(string(patch)) {
		switch {
		case strings.HasPrefix(line, "diff --git "):
			inHeader = true
		case inHeader && strings.HasPrefix(line, "--- "):
			before = headerPath(line)
		case inHeader && strings.HasPrefix(line, "+++ "):
			c := Change{Path: headerPath(line), Added: before == ""}
			if c.Path == "" {
				c.Path, c.Deleted = before, true
			}
			changes, inHeader = append(changes, c), false
		case strings.HasPrefix(line, "@@ ") && len(changes) > 0:
			last := &changes[len(changes)-1]
			last.Lines = append(last.Lines, hunkRange(line))
		}
	}
	return changes
}

// headerPath reads "+++ b/path", and gives "" for /dev/null. Git quotes unusual names as C does,
// and ends one that holds a space with a tab.
func headerPath(line string) string {
	name := strings.TrimRight(line[len("+++ "):], "\t\n")
	if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		name = unquoted
	}
	if name == "/dev/null" {
		return ""
	}
	return name[len("b/"):]
}

// hunkRange reads the new side of "@@ -3,2 +4,5 @@".
func hunkRange(line string) Range {
	_, rest, _ := strings.Cut(line, " +")
	first, count := 0, 1
	_, _ = fmt.Sscanf(rest, "%d,%d", &first, &count) // A count of 1 is left out.
	if count == 0 {
		return Range{first + 1, first}
	}
	return Range{first, first + count - 1}
}
