package gitdiff

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"stele-context/internal/project/gitrepo"
)

// A runner runs git so that a repository's own configuration, which an archive can ship, starts no
// program and contacts no remote.
type runner struct {
	dir      string
	settings [][2]string
}

func newRunner(ctx context.Context, dir string) (runner, error) {
	r := runner{dir, [][2]string{
		{"core.fsmonitor", "false"},
		{"core.hooksPath", os.DevNull},
		{"core.quotePath", "false"},
		{"diff.autoRefreshIndex", "false"},  // It rewrites the index despite --no-optional-locks.
		{"safe.bareRepository", "explicit"}, // A clone can hold a bare repository as plain files.
	}}
	top, err := r.run(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return r, err
	}
	checkout := strings.TrimSuffix(string(top), "\n")
	if repo := gitrepo.Locate(checkout); repo.Foreign && !repo.IsSeparate() {
		return r, fmt.Errorf("%s is not compared, as %s", checkout, gitrepo.ForeignAdvice)
	}
	listing, err := r.run(ctx, "config", "--list", "--show-scope", "--name-only", "-z")
	fields := strings.Split(string(listing), "\x00")
	for i := 0; i+1 < len(fields); i += 2 {
		scope, key := fields[i], fields[i+1]
		if (scope == "local" || scope == "worktree") && strings.HasPrefix(key, "filter.") {
			filter := key[:strings.LastIndexByte(key, '.')]
			r.settings = append(r.settings, [2]string{key, ""}, [2]string{filter + ".required", "false"})
		}
	}
	return r, err
}

// IsRepository reports whether git is installed and may be asked about a folder.
func IsRepository(ctx context.Context, dir string) bool {
	_, err := newRunner(ctx, dir)
	return err == nil
}

func (r runner) run(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", "--no-optional-locks")
	// With no protocol allowed, a partial clone fetches nothing.
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "GIT_ALLOW_PROTOCOL=")
	// The first would override --unified, and the others change what a path means.
	cmd.Env = append(cmd.Env, "GIT_DIFF_OPTS=", "GIT_LITERAL_PATHSPECS=1", "GIT_GLOB_PATHSPECS=0", "GIT_NOGLOB_PATHSPECS=0", "GIT_ICASE_PATHSPECS=0")
	for i, setting := range r.settings {
		// Not -c, which would cut a filter's name at an equals sign.
		variable := fmt.Sprint("STELE_GIT_SETTING_", i)
		cmd.Args = append(cmd.Args, "--config-env="+setting[0]+"="+variable)
		cmd.Env = append(cmd.Env, variable+"="+setting[1])
	}
	cmd.Args = append(cmd.Args, args...)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		reason, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return nil, errors.New("git: " + strings.TrimPrefix(reason, "fatal: "))
	}
	return out, err
}
