package tools

import (
	"stele-context/internal/index"
	"stele-context/internal/memory/session"
	"stele-context/internal/memory/store"
)

// These forward to packages coord and session, for callers that do not use those directly yet.

type sighting struct {
	file index.File
	text string
}

func fileTexts(seen []sighting) (texts []session.FileText) {
	for _, s := range seen {
		texts = append(texts, session.FileText{File: s.file, Text: s.text})
	}
	return texts
}

func (c *call) keepTexts(seen []sighting) { c.keepVersions(fileTexts(seen)) }

func (c *call) earlierText(version string) (string, bool) {
	return session.EarlierText(c.workspace.Project, version)
}

func logVersions(tx *store.Tx, seen []sighting) { session.LogVersions(tx, fileTexts(seen)) }

func latestEntries(tx *store.Tx, id string) []store.KVEntry { return session.Entries(tx, id) }

func touchedSession(tx *store.Tx, id, agent string) store.Session {
	session.Touch(tx, id, agent, store.Now())
	s, _ := store.Sessions.Get(tx, id)
	return s
}

func keepNewest[T any](tx *store.Tx, t store.Table[T], at func(T) float64, most int) {
	t.KeepNewest(tx, at, most)
}
