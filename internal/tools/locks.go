package tools

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"stele-context/internal/memory/store"
)

const (
	defaultLockSeconds = 300
	maxLockSeconds     = 7 * 24 * 60 * 60
)

// Holder says who has a lock, and until when.
type Holder struct {
	LockedBy  string  `json:"locked_by,omitempty"`
	LockedAt  float64 `json:"locked_at,omitempty"`
	ExpiresAt float64 `json:"expires_at,omitempty"`
	Worktree  string  `json:"worktree,omitempty"`
}

func holderOf(l store.Lock) Holder { return Holder{l.Agent, l.LockedAt, l.ExpiresAt, l.Worktree} }

// lockedAgainst returns those of the paths that another agent has locked, each with its holder.
func (c *call) lockedAgainst(agent string, paths []string) (map[string]string, error) {
	holders := map[string]string{}
	err := c.recall(func(tx *store.Tx) error {
		now := store.Now()
		for _, path := range paths {
			if l, _ := store.Locks.Get(tx, path); l.Held(now) && l.Agent != agent {
				holders[path] = l.Agent
			}
		}
		return nil
	})
	return holders, err
}

// documentPath confines the path of one file, which need not exist.
func (c *call) documentPath(arg string) (string, error) {
	if arg == "" {
		return "", usageError(`Missing argument "document_path".`, "Name a file, relative to the project's root.")
	}
	rel, err := c.rel(arg)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(filepath.Join(c.workspace.Project.Root, rel)); err == nil && info.IsDir() {
		return "", usageError(fmt.Sprintf("%q is a folder.", arg), "Name one file.")
	}
	return rel, nil
}

// changeLock runs fn on a file's lock, which is the zero Lock if there is none, alone among all writers.
func (c *call) changeLock(arg, agent string, fn func(tx *store.Tx, path string, l store.Lock, now float64)) error {
	path, err := c.documentPath(arg)
	if err = cmp.Or(err, checkAgents(agent)); err != nil {
		return err
	}
	return c.remember(func(tx *store.Tx) error {
		l, _ := store.Locks.Get(tx, path)
		fn(tx, path, l, store.Now())
		return nil
	})
}

// lockSeconds checks a ttl argument. It returns 0 if there is none.
func lockSeconds(ttl *float64) (float64, error) {
	if ttl == nil {
		return 0, nil
	}
	if *ttl <= 0 || *ttl > maxLockSeconds {
		return 0, usageError(fmt.Sprintf("ttl must be above 0 and at most %d seconds, not %v.", maxLockSeconds, *ttl), "Refresh a lock to keep it longer.")
	}
	return *ttl, nil
}

// Acquired is the result of acquiring a lock. Holder is the other agent's if that failed.
type Acquired struct {
	Acquired bool `json:"acquired"`
	Holder
	// Version is absent for a file that cannot be read.
	Version *int64 `json:"doc_version,omitempty"`
}

func acquireLock(c *call, args *acquireArgs) (r Acquired, err error) {
	ttl, err := lockSeconds(args.TTL)
	if err != nil {
		return r, err
	}
	agent, ttl, locked := c.agent(args.Agent), cmp.Or(ttl, defaultLockSeconds), ""
	err = c.changeLock(args.Path, agent, func(tx *store.Tx, path string, l store.Lock, now float64) {
		if l.Held(now) && l.Agent != agent {
			if !args.Force {
				r.Holder = holderOf(l)
				return
			}
			putConflicts(tx, store.Conflict{Path: path, Holder: l.Agent, Agent: agent, Type: "lock_stolen", Resolution: "force_overwritten"})
		}
		l = store.Lock{Agent: agent, Worktree: c.workspace.Project.Root, LockedAt: now, TTL: ttl, ExpiresAt: now + ttl}
		store.Locks.Put(tx, path, l)
		r.Acquired, r.ExpiresAt, locked = true, l.ExpiresAt, path
	})
	if r.Acquired {
		r.Version = c.versionOnDisk(locked)
	}
	return r, err
}

// whyNotHolder returns why the agent may not refresh or release a lock, or "".
func whyNotHolder(l store.Lock, agent string, now float64) string {
	switch {
	case !l.Held(now):
		return "not_locked"
	case l.Agent != agent:
		return "not_owner"
	}
	return ""
}

// Refreshed is the result of refreshing a lock.
type Refreshed struct {
	Refreshed bool    `json:"refreshed"`
	ExpiresAt float64 `json:"expires_at,omitempty"`
	Reason    string  `json:"reason,omitempty"`
}

func refreshLock(c *call, args *refreshArgs) (r Refreshed, err error) {
	ttl, err := lockSeconds(args.TTL)
	if err != nil {
		return r, err
	}
	agent := c.agent(args.Agent)
	err = c.changeLock(args.Path, agent, func(tx *store.Tx, path string, l store.Lock, now float64) {
		if r.Reason = whyNotHolder(l, agent, now); r.Reason == "" {
			l.TTL = cmp.Or(ttl, l.TTL)
			l.ExpiresAt = now + l.TTL
			store.Locks.Put(tx, path, l)
			r.Refreshed, r.ExpiresAt = true, l.ExpiresAt
		}
	})
	return r, err
}

// Released is the result of releasing a lock.
type Released struct {
	Released bool   `json:"released"`
	Reason   string `json:"reason,omitempty"`
}

func releaseLock(c *call, args *releaseArgs) (r Released, err error) {
	agent := c.agent(args.Agent)
	err = c.changeLock(args.Path, agent, func(tx *store.Tx, path string, l store.Lock, now float64) {
		if r.Reason = whyNotHolder(l, agent, now); r.Reason == "" {
			store.Locks.Delete(tx, path)
			r.Released = true
		}
	})
	return r, err
}

// LockStatus says whether a file is locked.
type LockStatus struct {
	Locked bool `json:"locked"`
	Holder
}

func lockStatus(c *call, args *lockedFile) (r LockStatus, err error) {
	path, err := c.documentPath(args.Path)
	if err != nil {
		return r, err
	}
	err = c.recall(func(tx *store.Tx) error {
		if l, _ := store.Locks.Get(tx, path); l.Held(store.Now()) {
			r = LockStatus{true, holderOf(l)}
		}
		return nil
	})
	return r, err
}

// ReleasedLocks is the result of releasing all of an agent's locks.
type ReleasedLocks struct {
	Count     int      `json:"released_count"`
	Documents []string `json:"documents"`
}

func releaseAgentLocks(c *call, args *lockAgent) (ReleasedLocks, error) {
	agent := c.agent(args.Agent)
	count, paths, err := c.dropLocks(func(l store.Lock) bool { return l.Agent == agent })
	return ReleasedLocks{count, paths}, err
}

// ReapedLocks is the result of clearing expired locks.
type ReapedLocks struct {
	Count     int      `json:"reaped_count"`
	Documents []string `json:"documents"`
}

func reapLocks(c *call, _ *struct{}) (ReapedLocks, error) {
	count, paths, err := c.dropLocks(func(l store.Lock) bool { return !l.Held(store.Now()) })
	return ReapedLocks{count, paths}, err
}

// dropLocks deletes the chosen locks, and returns how many went and as many paths as fit the reply.
func (c *call) dropLocks(chosen func(store.Lock) bool) (count int, paths []string, err error) {
	err = c.remember(func(tx *store.Tx) error {
		for path, l := range store.Locks.All(tx) {
			if chosen(l) {
				store.Locks.Delete(tx, path)
				paths = append(paths, path)
			}
		}
		return nil
	})
	slices.Sort(paths)
	count, paths = len(paths), pageOf(c, "documents", paths, 0, 0)
	if t := c.notes.Truncated; t != nil {
		t.Hint, t.NextOffset = fmt.Sprintf("All %d locks are gone; %d are listed.", count, len(paths)), 0
	}
	return count, paths, err
}
