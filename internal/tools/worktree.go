package tools

import (
	"fmt"
	"path/filepath"

	"stele-context/internal/project"
	"stele-context/internal/workspace"
)

// worktreeArg is taken by the tools marked inWorktrees, and read by the host.
var worktreeArg = Arg{
	Name: "worktree_root", Type: "string", Aliases: []string{"worktree"},
	Help: "The absolute path of another checkout of this repository, to answer from its files.",
}

// inWorktrees lists the tools that take worktreeArg. Any other reaches a worktree through project.
var inWorktrees = []string{
	"search", "query", "agent_grep", "search_text", "find_references", "find_definition", "impact_radius", "coupling",
	"get_context", "map", "get_search_history", "get_session_read_files", "stale_chunks",
}

// worktreeOf returns the root of the checkout at a path, if it belongs to the same repository as root.
func worktreeOf(root, path string) (string, error) {
	if !filepath.IsAbs(path) {
		return "", usageError(fmt.Sprintf("worktree_root %q is not an absolute path.", path), "git worktree list shows the paths.")
	}
	other, err := project.Find(path, true)
	if shared := project.CommonDir(root); err != nil || shared == "" || shared != project.CommonDir(other) {
		return "", &Error{Message: fmt.Sprintf("%s is not a checkout of the repository at %s.", path, root), Hint: "git worktree list shows those that are."}
	}
	return other, nil
}

// compareWith notes, for the reply, how many of the view's files differ from another checkout's.
func (c *call) compareWith(base *workspace.Workspace) error {
	c.notes.Worktree = c.view.Project.Root
	return base.Read(c.ctx, workspace.Wait{Limit: c.patience}, func(other *workspace.View) error {
		differing, shared := 0, 0
		for f := range c.view.Under("") {
			same, ok := other.Find(f.Path())
			if ok && same.Skip() == "" {
				shared++
			}
			if !ok || same.Hash() != f.Hash() {
				differing++
			}
		}
		c.notes.OverlayFiles = new(differing + other.Files - shared)
		return nil
	})
}

// enterWorktree moves the call to the checkout that it names. The project's own index is brought up
// to date first, since the worktree's starts from it.
func (c *call) enterWorktree() (release func(), err error) {
	root, err := worktreeOf(c.workspace.Project.Root, c.worktree)
	if err == nil {
		err = c.read(func() error { return nil })
	}
	if err != nil {
		return nil, err
	}
	c.base = c.workspace
	c.base.Save()
	c.workspace, release, err = c.host.workspaces.Open(root)
	return release, err
}
