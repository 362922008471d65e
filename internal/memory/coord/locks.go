package coord

import (
	"cmp"
	"slices"

	"stele-context/internal/memory/store"
	"stele-context/internal/sys/order"
)

const (
	defaultLockSeconds = 300
	// MaxLockSeconds is the longest ttl that callers may ask for.
	MaxLockSeconds = 7 * 24 * 60 * 60
)

// A Refusal says why an agent may not refresh or release a lock. The empty one means that it may.
type Refusal string

// The reasons for a refusal.
const (
	NotLocked Refusal = "not_locked"
	NotOwner  Refusal = "not_owner"
)

// LockOn returns a file's lock, if one is in force.
func LockOn(tx *store.Tx, path string, now float64) (store.Lock, bool) {
	if l, _ := store.Locks.Get(tx, path); l.Held(now) {
		return l, true
	}
	return store.Lock{}, false
}

// LockedAgainst returns those of the paths that another agent has locked, each with its holder.
func LockedAgainst(tx *store.Tx, agent string, paths []string, now float64) map[string]string {
	holders := map[string]string{}
	for _, path := range paths {
		if l, held := LockOn(tx, path, now); held && l.Agent != agent {
			holders[path] = l.Agent
		}
	}
	return holders
}

// A Claim asks for the lock on a file.
type Claim struct {
	Path string
	// TTL is in seconds; 0 gives five minutes.
	TTL float64
	// Force takes the lock from its holder, and logs a conflict.
	Force bool
}

// Acquire locks a file. It returns the lock now in force, which is another agent's unless acquired is true.
func Acquire(tx *store.Tx, by Actor, claim Claim, now float64) (l store.Lock, acquired bool) {
	if other, held := LockOn(tx, claim.Path, now); held && other.Agent != by.Agent {
		if !claim.Force {
			return other, false
		}
		LogConflicts(tx, now, stolenLock(claim.Path, other.Agent, by.Agent))
	}
	ttl := cmp.Or(claim.TTL, defaultLockSeconds)
	l = store.Lock{Agent: by.Agent, Worktree: by.Worktree, LockedAt: now, TTL: ttl, ExpiresAt: now + ttl}
	store.Locks.Put(tx, claim.Path, l)
	return l, true
}

func ownLock(tx *store.Tx, agent, path string, now float64) (store.Lock, Refusal) {
	l, held := LockOn(tx, path, now)
	switch {
	case !held:
		return store.Lock{}, NotLocked
	case l.Agent != agent:
		return store.Lock{}, NotOwner
	}
	return l, ""
}

// Refresh keeps an agent's lock for ttl seconds from now. A ttl of 0 repeats the last one.
func Refresh(tx *store.Tx, agent, path string, ttl, now float64) (store.Lock, Refusal) {
	l, refusal := ownLock(tx, agent, path, now)
	if refusal == "" {
		l.TTL = cmp.Or(ttl, l.TTL)
		l.ExpiresAt = now + l.TTL
		store.Locks.Put(tx, path, l)
	}
	return l, refusal
}

// Release gives up an agent's lock.
func Release(tx *store.Tx, agent, path string, now float64) Refusal {
	_, refusal := ownLock(tx, agent, path, now)
	if refusal == "" {
		store.Locks.Delete(tx, path)
	}
	return refusal
}

// ReleaseAll deletes an agent's locks, expired ones too, and returns their paths in order.
func ReleaseAll(tx *store.Tx, agent string) []string {
	return deleteLocks(tx, func(l store.Lock) bool { return l.Agent == agent })
}

// Reap deletes the expired locks, and returns their paths in order.
func Reap(tx *store.Tx, now float64) []string {
	return deleteLocks(tx, func(l store.Lock) bool { return !l.Held(now) })
}

func deleteLocks(tx *store.Tx, chosen func(store.Lock) bool) (paths []string) {
	for path, l := range store.Locks.All(tx) {
		if chosen(l) {
			store.Locks.Delete(tx, path)
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// A LockedFile is a path and its lock.
type LockedFile struct {
	Path string
	store.Lock
}

// HeldLocks returns the locks in force, the first to expire first.
func HeldLocks(tx *store.Tx, now float64) (held []LockedFile) {
	for path, l := range store.Locks.All(tx) {
		if l.Held(now) {
			held = append(held, LockedFile{path, l})
		}
	}
	order.Sort(held, func(a, b LockedFile) int {
		return cmp.Or(cmp.Compare(a.ExpiresAt, b.ExpiresAt), cmp.Compare(a.Path, b.Path))
	})
	return held
}
