package history

import (
	"context"
	"fmt"
	"iter"
	"os/exec"
	"strconv"
	"strings"

	"stele-context/bench/harness"
)

// logPage is how many commits are read at once, so that a long history is not read to its end.
const logPage = 1000

type commit struct{ id, parent, message string }

// A change is a file that a commit edited, or else added or deleted.
type change struct {
	path   string
	edited bool
}

// A hunk removes lines from start on, in the parent. If it removes none, it adds its lines after start.
type hunk struct {
	start, removed int
	// lines are those removed and those added.
	lines []string
}

func git(ctx context.Context, gitDir string, args ...string) (string, error) {
	args = append([]string{"--git-dir", gitDir, "--literal-pathspecs"}, args...)
	outcome, err := harness.Run(exec.CommandContext(ctx, "git", args...))
	return outcome.Stdout, err
}

// commits yields the commits with one parent, newest first.
func commits(ctx context.Context, gitDir, revision string) iter.Seq2[commit, error] {
	return func(yield func(commit, error) bool) {
		for skip := 0; ; skip += logPage {
			log, err := git(ctx, gitDir, "log", "-z", "--format=%H %P %B", "--no-show-signature", "--encoding=UTF-8",
				"--min-parents=1", "--max-parents=1", "--skip", strconv.Itoa(skip), "-n", strconv.Itoa(logPage),
				"--end-of-options", revision, "--")
			if err != nil {
				yield(commit{}, err)
			}
			if log == "" {
				return
			}
			for record := range strings.SplitSeq(strings.TrimSuffix(log, "\x00"), "\x00") {
				id, rest, _ := strings.Cut(record, " ")
				parent, message, _ := strings.Cut(rest, " ")
				if !yield(commit{id, parent, message}, nil) {
					return
				}
			}
		}
	}
}

func (c commit) changes(ctx context.Context, gitDir string) ([]change, error) {
	list, err := git(ctx, gitDir, "diff-tree", "-r", "-z", "--no-renames", "--name-status", c.parent, c.id)
	if err != nil {
		return nil, err
	}
	var changes []change
	for fields := strings.Split(list, "\x00"); len(fields) >= 2; fields = fields[2:] {
		changes = append(changes, change{fields[1], fields[0] == "M"})
	}
	return changes, nil
}

func (c commit) hunks(ctx context.Context, gitDir, path string) ([]hunk, error) {
	patch, err := git(ctx, gitDir, "diff-tree", "-p", "-U0", "--ignore-space-at-eol", c.parent, c.id, "--", path)
	if err != nil {
		return nil, err
	}
	var hunks []hunk
	for line := range strings.Lines(patch) {
		if header, ok := strings.CutPrefix(line, "@@ -"); ok {
			span, _, _ := strings.Cut(header, " ")
			if !strings.Contains(span, ",") {
				span += ",1"
			}
			var h hunk
			if _, err := fmt.Sscanf(span, "%d,%d", &h.start, &h.removed); err != nil {
				return nil, fmt.Errorf("hunk %q of %s: %w", line, path, err)
			}
			hunks = append(hunks, h)
		} else if len(hunks) > 0 && (line[0] == '-' || line[0] == '+') {
			last := &hunks[len(hunks)-1]
			last.lines = append(last.lines, line[1:])
		}
	}
	return hunks, nil
}
