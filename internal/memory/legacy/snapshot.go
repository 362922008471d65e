package legacy

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
)

const (
	snapshotFile = "store/snapshot.json"
	// copiedFile says that Stele 2.x began its snapshot as a copy of the database.
	copiedFile       = "store/migrated-from.txt"
	snapshotVersion  = 1
	maxSnapshotBytes = 2 << 30
)

// An instant is a time in seconds or, if it is large, in microseconds.
type instant float64

func (t instant) seconds() float64 {
	if t > 1e12 {
		return float64(t) / 1e6
	}
	return float64(t)
}

// A snapshot is the part of snapshot.json that cannot be made again. Every key is optional.
type snapshot struct {
	Version        int
	NextAnnotation int `json:"next_annotation"`
	Documents      []struct{ Path, SHA256 string }
	Chunks         []chunk
	Annotations    []struct {
		ID         json.Number
		Path, Body string
		Tags       []string
		TargetType string  `json:"target_type"`
		CreatedAt  instant `json:"created_at"`
		UpdatedAt  instant `json:"updated_at"`
	}
	Dynamic []struct {
		Name, Kind, Role, Path, Agent string
		Line                          int
	}
	Sessions  []snapshotSession
	SearchLog []struct {
		Session          string `json:"session_id"`
		Pattern, Tool    string
		FilesChecked     int     `json:"files_checked"`
		FilesWithMatches int     `json:"files_with_matches"`
		At               instant `json:"searched_at"`
	} `json:"search_log"`
	ChangeLog []struct {
		At                       instant
		Session, Summary, Reason string
	} `json:"change_log"`
}

type snapshotSession struct {
	ID, Agent       string
	Turn            int
	CreatedAt       instant `json:"created_at"`
	UpdatedAt       instant `json:"updated_at"`
	Searches, Reads []string
	KVState         []struct {
		ChunkID string `json:"chunk_id"`
		Turn    int
		Data    string
	} `json:"kv_state"`
	KV []struct {
		K string
		V json.RawMessage
	}
}

// readSnapshot reads the store of Stele 2.x.
func readSnapshot(dir *os.Root) (*oldStore, error) {
	f, content, err := openFile(dir, snapshotFile)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if content.Size() > maxSnapshotBytes {
		return nil, fmt.Errorf("it is larger than %d GiB", maxSnapshotBytes>>30)
	}
	text := make([]byte, content.Size())
	if _, err := io.ReadFull(content, text); err != nil {
		return nil, err
	}
	var snap snapshot
	err = json.Unmarshal(textfile.Decode(text), &snap)
	if snap.Version > snapshotVersion {
		return nil, fmt.Errorf("its format, version %d, is not one that this program knows", snap.Version)
	}
	if err != nil {
		return nil, err
	}
	return snap.oldStore(), nil
}

func (snap *snapshot) oldStore() *oldStore {
	s := &oldStore{hashes: map[string]string{}, chunks: snap.Chunks, lastNote: snap.NextAnnotation}
	for _, d := range snap.Documents {
		s.hashes[d.Path] = d.SHA256
	}
	for _, a := range snap.Annotations {
		id, _ := strconv.Atoi(a.ID.String()) // Without an id, a note gets a new one.
		s.notes = append(s.notes, store.Note{
			ID: id, Target: a.Path, TargetType: a.TargetType, Content: a.Body, Tags: a.Tags,
			CreatedAt: a.CreatedAt.seconds(), UpdatedAt: a.UpdatedAt.seconds(),
		})
	}
	for _, d := range snap.Dynamic {
		s.symbols = append(s.symbols, store.DynamicSymbol{Agent: d.Agent, Name: d.Name, Kind: d.Kind, Role: d.Role, Path: d.Path, Line: d.Line})
	}
	for _, l := range snap.SearchLog {
		s.searches = append(s.searches, store.Search{
			Session: l.Session, Pattern: l.Pattern, Tool: l.Tool,
			FilesChecked: l.FilesChecked, FilesWithMatches: l.FilesWithMatches, At: l.At.seconds(),
		})
	}
	for _, l := range snap.ChangeLog {
		s.runs = append(s.runs, store.Run{Session: l.Session, Reason: l.Reason, Summary: asJSON(l.Summary), At: l.At.seconds()})
	}
	logged := map[[2]string]bool{}
	for _, l := range s.searches {
		logged[[2]string{l.Session, l.Pattern}] = true
	}
	for _, session := range snap.Sessions {
		session.Searches = slices.DeleteFunc(session.Searches, func(pattern string) bool { return logged[[2]string{session.ID, pattern}] })
		session.addTo(s)
	}
	return s
}

func (session snapshotSession) addTo(s *oldStore) {
	id, began := session.ID, session.CreatedAt.seconds()
	s.sessions = append(s.sessions, store.Session{
		ID: id, Agent: session.Agent, Turns: session.Turn, CreatedAt: began, UpdatedAt: session.UpdatedAt.seconds(),
	})
	for _, e := range session.KVState {
		s.kv = append(s.kv, store.KVEntry{Session: id, Turn: e.Turn, ChunkID: e.ChunkID, Data: asJSON(e.Data)})
	}
	for _, pair := range session.KV {
		s.kv = append(s.kv, store.KVEntry{Session: id, ChunkID: pair.K, Data: pair.V})
	}
	// These two lists have no times of their own.
	for _, pattern := range session.Searches {
		s.searches = append(s.searches, store.Search{Session: id, Pattern: pattern, At: began})
	}
	for _, path := range session.Reads {
		s.reads = append(s.reads, store.Read{Session: id, Path: path, At: began})
	}
}

// yieldTo drops from a database what a snapshot has its own version of. If the snapshot began as a
// copy of the database, that includes what the user has deleted from the snapshot since.
func (s *oldStore) yieldTo(snap *oldStore, copied bool) {
	targets, texts := map[int]string{}, map[[2]string]bool{}
	for _, n := range snap.notes {
		targets[n.ID], texts[[2]string{n.Target, n.Content}] = n.Target, true
	}
	s.notes = slices.DeleteFunc(s.notes, func(n store.Note) bool {
		target, exists := targets[n.ID]
		return texts[[2]string{n.Target, n.Content}] || copied && (target == n.Target || !exists && n.ID <= snap.lastNote)
	})
	if !copied {
		return
	}
	s.symbols = nil
	kept := map[string]bool{}
	for _, c := range snap.chunks {
		kept[c.ID] = true
	}
	for i, c := range s.chunks {
		if kept[c.ID] {
			s.chunks[i].Summary, s.chunks[i].Notes = "", ""
		}
	}
}
