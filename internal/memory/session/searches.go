package session

import (
	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
)

const (
	// maxLogged bounds the searches, and the readings, of all sessions together.
	maxLogged          = 2000
	maxLoggedFiles     = 20
	maxLoggedTextBytes = 1000
)

// LogSearch adds a search to the history. Given every file that matched, it counts them and keeps the first.
func LogSearch(tx *store.Tx, s store.Search) {
	s.Pattern = textfile.Clip(s.Pattern, maxLoggedTextBytes)
	s.FilesWithMatches, s.Files = len(s.Files), s.Files[:min(len(s.Files), maxLoggedFiles)]
	store.Searches.Put(tx, store.Key(store.Searches.NextID(tx)), s)
	if store.Searches.Len(tx) >= maxLogged {
		store.Searches.Trim(tx, maxLogged*9/10)
	}
}

// Searches returns a session's searches, newest first.
func Searches(tx *store.Tx, id string) []store.Search {
	searchTime := func(s store.Search) float64 { return s.At }
	return store.Searches.Newest(tx, searchTime, func(s store.Search) bool { return s.Session == id })
}
