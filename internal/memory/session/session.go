// Package session has the rules for what is remembered under a caller's session id: the values that
// it saved for chunks turn by turn, what it searched for and read, the versions of files that it saw,
// and its runs of change detection.
//
// A rule runs inside the caller's transaction. Times are Unix seconds. Saved values stay until the
// session drops them; the histories are capped, and lose their oldest rows.
package session

import (
	"cmp"
	"errors"

	"stele-context/internal/memory/store"
)

// ErrUnknown says that no session has the id.
var ErrUnknown = errors.New("no session has that id")

// Touch marks a session as just used, and creates it if need be. It belongs to the first agent named.
func Touch(tx *store.Tx, id, agent string, now float64) {
	store.Sessions.Put(tx, id, touched(tx, id, agent, now))
}

func touched(tx *store.Tx, id, agent string, now float64) store.Session {
	s, ok := store.Sessions.Get(tx, id)
	if !ok {
		s.ID, s.CreatedAt = id, now
	}
	s.UpdatedAt, s.Agent = now, cmp.Or(s.Agent, agent)
	return s
}

// List returns an agent's sessions, or all if agent is empty, the last used first.
func List(tx *store.Tx, agent string) []store.Session {
	usedAt := func(s store.Session) float64 { return s.UpdatedAt }
	return store.Sessions.Newest(tx, usedAt, func(s store.Session) bool { return agent == "" || s.Agent == agent })
}
