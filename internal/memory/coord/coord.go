// Package coord has the rules by which agents share a project: advisory locks on files, the log of
// conflicts, messages and file events, the list of running servers, and which files are kept in or
// out of the index.
//
// A rule runs inside the caller's transaction, so several can be combined into one write. Paths are
// relative to the project's root, and times are Unix seconds. Read the clock inside the transaction:
// a time taken before waiting for another writer would put records out of order.
package coord

// An Actor is an agent at work in one checkout of the project.
type Actor struct {
	Agent    string
	Worktree string
}
