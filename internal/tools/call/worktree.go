package call

import (
	"fmt"
	"path/filepath"

	"stele-context/internal/project"
	"stele-context/internal/workspace"
)

// worktreeArg is taken by the tools marked InWorktrees, and read by the host.
var worktreeArg = Arg{
	Name: "worktree_root", Type: "string", Aliases: []string{"worktree"},
	Help: "The absolute path of another checkout of this repository, to answer from its files.",
}

// worktreeOf returns the root of the checkout at a path, if it belongs to the same repository as root.
func worktreeOf(root, path string) (string, error) {
	if !filepath.IsAbs(path) {
		return "", UsageError(fmt.Sprintf("worktree_root %q is not an absolute path.", path), "git worktree list shows the paths.")
	}
	other, err := project.Find(path, true)
	if shared := project.CommonDir(root); err != nil || shared == "" || shared != project.CommonDir(other) {
		return "", &Error{Message: fmt.Sprintf("%s is not a checkout of the repository at %s.", path, root), Hint: "git worktree list shows those that are."}
	}
	return other, nil
}

// compareWith notes, for the reply, how many of the view's files differ from another checkout's.
func (c *Call) compareWith(base *workspace.Workspace) error {
	c.Notes.Worktree = c.View.Project.Root
	return base.Read(c.Ctx, workspace.Wait{Limit: c.Patience}, func(other *workspace.View) error {
		differing, shared := 0, 0
		for f := range c.View.Under("") {
			same, ok := other.Find(f.Path())
			if ok && same.Skip() == "" {
				shared++
			}
			if !ok || same.Hash() != f.Hash() {
				differing++
			}
		}
		c.Notes.OverlayFiles = new(differing + other.Files - shared)
		return nil
	})
}

// enterWorktree moves the call to the checkout that it names. The project's own index is brought up
// to date first, since the worktree's starts from it.
func (c *Call) enterWorktree() (release func(), err error) {
	root, err := worktreeOf(c.Workspace.Project.Root, c.worktree)
	if err == nil {
		err = c.Read(func() error { return nil })
	}
	if err != nil {
		return nil, err
	}
	c.base = c.Workspace
	c.base.Save()
	c.Workspace, release, err = c.Host.Workspaces.Open(root)
	return release, err
}
