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
	back := r.ownSettings()["core.worktree"]
	return back != "" && follow(gitDir, back) == top
}

// IsSeparate reports whether the git folder is as --separate-git-dir leaves it: it is not bare,
// and neither its place nor its settings give it to another checkout.
func (r *Repo) IsSeparate() bool {
	settings, gitDir := r.ownSettings(), follow("", r.GitDir)
	return r.GitDir == r.CommonDir && filepath.Base(gitDir) != ".git" && settings["core.worktree"] == "" && !isTrue(settings["core.bare"])
}

func (r *Repo) ownSettings() map[string]string {
	settings := map[string]string{}
	r.readConfig(filepath.Join(r.GitDir, "config"), settings, 0)
	r.readConfig(filepath.Join(r.GitDir, "config.worktree"), settings, 0)
	return settings
}

func isInside(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
