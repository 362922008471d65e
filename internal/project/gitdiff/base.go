package gitdiff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

// baseCommit returns the commit that a revision or a range compares with. A range must end at HEAD,
// since only the files that are checked out are indexed.
func (r runner) baseCommit(ctx context.Context, revision string, fromFork bool) (string, error) {
	start, end, isFork := strings.Cut(revision, "...")
	isRange := isFork
	if !isFork {
		start, end, isRange = strings.Cut(revision, "..")
	}
	commit, err := r.commit(ctx, start)
	if err != nil {
		return "", err
	}
	if isRange {
		last, err := r.commit(ctx, end)
		if err != nil {
			return "", err
		}
		if head, _ := r.commit(ctx, "HEAD"); last != head {
			return "", fmt.Errorf("%s is not checked out", end)
		}
	}
	if !isFork && (!fromFork || revision == "HEAD") {
		return commit, nil
	}
	fork, err := r.run(ctx, "merge-base", commit, "HEAD")
	switch {
	case err == nil:
		return strings.TrimSpace(string(fork)), nil
	case isFork:
		return "", errors.New("it shares no commit with HEAD, as in a shallow clone")
	}
	return commit, nil
}

func (r runner) commit(ctx context.Context, revision string) (string, error) {
	out, err := r.run(ctx, "rev-parse", "--verify", "--end-of-options", cmp.Or(revision, "HEAD")+"^{commit}")
	return strings.TrimSpace(string(out)), err
}
