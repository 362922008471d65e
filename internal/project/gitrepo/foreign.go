package gitrepo

import "path/filepath"

// ForeignAdvice explains [Repo.Foreign] to a user.
const ForeignAdvice = "its .git leads to a repository that does not name this folder as a checkout; " +
	"if it is one, run `git worktree repair` or set core.worktree"

// belongsTo reports whether the git folders lie inside top or point back at it. An archive can
// ship a .git that leads anywhere, but cannot write the way back.
func (r *Repo) belongsTo(top string) bool {
	top = follow("", top)
	gitDir, commonDir := follow("", r.GitDir), follow("", r.CommonDir)
	switch {
	case isInside(top, gitDir) && isInside(top, commonDir):
		return true
	case gitDir != commonDir:
		back := r.read(filepath.Join(gitDir, "gitdir"))
		return filepath.Dir(gitDir) == filepath.Join(commonDir, "worktrees") &&
			back != "" && follow(gitDir, back) == filepath.Join(top, ".git")
	}
	// Git sets this for a submodule.
	settings := map[string]string{}
	r.readConfig(filepath.Join(gitDir, "config"), settings, 0)
	r.readConfig(filepath.Join(gitDir, "config.worktree"), settings, 0)
	back := settings["core.worktree"]
	return back != "" && follow(gitDir, back) == top
}

func isInside(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
