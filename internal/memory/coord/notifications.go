package coord

import (
	"errors"
	"slices"

	"stele-context/internal/memory/store"
	"stele-context/internal/sys/order"
)

const (
	notificationSeconds = 24 * 60 * 60
	maxEvents           = 500
	// MaxMessages is how many may be sent in 24 hours.
	MaxMessages = 2000
	// A change of more than eventPaths files makes one event, which names that many.
	eventPaths = 5
)

// ErrTooManyMessages refuses a message, rather than push out one that may be unread.
var ErrTooManyMessages = errors.New("too many messages in 24 hours")

func newNotification(tx *store.Tx, by Actor, kind string, now float64) store.Notification {
	return store.Notification{ID: store.Notifications.NextID(tx), Type: kind, Agent: by.Agent, Worktree: by.Worktree, At: now}
}

// Announce tells other agents that files were "indexed", "modified" or "removed".
func Announce(tx *store.Tx, by Actor, change string, paths []string, now float64) {
	perEvent := 1
	if len(paths) > eventPaths {
		perEvent = len(paths)
	}
	for group := range slices.Chunk(paths, perEvent) {
		n := newNotification(tx, by, change, now)
		n.Paths, n.Count = group[:min(len(group), eventPaths)], len(group)
		store.Notifications.Put(tx, store.Key(n.ID), n)
	}
	store.Notifications.Trim(tx, maxEvents)
}

// Send stores a message for one agent or, if to is empty, for all. It deletes the expired ones.
func Send(tx *store.Tx, by Actor, to, content string, now float64) (store.Notification, error) {
	kept := 0
	for key, old := range store.Messages.All(tx) {
		if old.At < now-notificationSeconds {
			store.Messages.Delete(tx, key)
		} else {
			kept++
		}
	}
	if kept >= MaxMessages {
		return store.Notification{}, ErrTooManyMessages
	}
	n := newNotification(tx, by, "message", now)
	n.Content, n.To = content, to
	store.Messages.Put(tx, store.Key(n.ID), n)
	return n, nil
}

// A Filter chooses notifications.
type Filter struct {
	// Reader sees the messages for it, besides those for all.
	Reader string
	// NotBy leaves out what an agent did.
	NotBy string
	Since float64
}

// Notifications returns the events and messages of the last 24 hours that pass a filter, newest first.
func Notifications(tx *store.Tx, f Filter, now float64) (found []store.Notification) {
	since := max(f.Since, now-notificationSeconds)
	for _, table := range []store.Table[store.Notification]{store.Notifications, store.Messages} {
		for _, n := range table.All(tx) {
			if n.At > since && n.Agent != f.NotBy && (n.To == "" || n.To == f.Reader) {
				found = append(found, n)
			}
		}
	}
	order.Sort(found, func(a, b store.Notification) int { return b.ID - a.ID })
	return found
}
