package legacy

import (
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"stele-context/internal/memory/legacy/sqlite"
	"stele-context/internal/memory/store"
)

const (
	databaseFile = "stele_context.db"
	logFile      = databaseFile + "-wal"
	// maxKVBytes bounds what all KV files unpack to, leaving room in the transaction for the rest.
	maxKVBytes = store.MaxTransactionBytes / 2
)

// readDatabase reads the store of Stele 1.x.
func readDatabase(dir *os.Root) (*oldStore, error) {
	before := stamps(dir)
	s, err := readTables(dir)
	if stamps(dir) != before {
		return nil, errors.New("it changed while it was read; stop the old Stele and try again")
	}
	if err != nil {
		return nil, err
	}
	s.readKV(dir)
	return s, nil
}

func stamps(dir *os.Root) (text string) {
	for _, name := range []string{databaseFile, logFile} {
		if info, err := dir.Stat(name); err == nil {
			text += fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return text
}

func readTables(dir *os.Root) (*oldStore, error) {
	mainFile, main, err := openFile(dir, databaseFile)
	if err != nil {
		return nil, err
	}
	defer mainFile.Close()
	walFile, wal, err := openFile(dir, logFile)
	if err == nil {
		defer walFile.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	db, err := sqlite.Open(main, wal)
	if err != nil {
		return nil, err
	}
	s := &oldStore{hashes: map[string]string{}}
	return s, cmp.Or(
		db.Scan("documents", func(r sqlite.Row) { s.hashes[r.Text("document_path")] = r.Text("content_hash") }),
		db.Scan("chunks", s.addChunk), db.Scan("annotations", s.addNote), db.Scan("symbols", s.addSymbol),
		db.Scan("sessions", s.addSession), db.Scan("session_chunks", s.addKV), db.Scan("session_searches", s.addSearch),
		db.Scan("session_file_reads", s.addRead), db.Scan("change_history", s.addRun))
}

func (s *oldStore) addChunk(r sqlite.Row) {
	c := chunk{
		ID: r.Text("chunk_id"), Path: r.Text("document_path"), Content: r.Text("content"),
		Start: r.Int("start_pos"), End: r.Int("end_pos"), Tokens: r.Int("token_count"),
		Summary: r.Text("semantic_summary"), Notes: r.Text("agent_notes"),
		inNoFile: r.Blob("content_hash") != nil, at: finite(r.Float("created_at")),
	}
	// Beside a summary, the signature is only Stele's digest of that summary.
	if c.Summary == "" || c.inNoFile {
		for blob := r.Blob("agent_signature"); len(blob) >= 4; blob = blob[4:] {
			value := math.Float32frombits(binary.LittleEndian.Uint32(blob))
			c.Vector = append(c.Vector, float32(finite(float64(value))))
		}
	}
	s.chunks = append(s.chunks, c)
}

// listIn decodes a JSON array of strings. Other text becomes its only item.
func listIn(text string) (items []string) {
	if text != "" && json.Unmarshal([]byte(text), &items) != nil {
		return []string{text}
	}
	return items
}

func (s *oldStore) addNote(r sqlite.Row) {
	s.notes = append(s.notes, store.Note{
		ID: r.Int("id"), Target: r.Text("target"), TargetType: r.Text("target_type"),
		Content: r.Text("content"), Tags: listIn(r.Text("tags")),
		CreatedAt: finite(r.Float("created_at")), UpdatedAt: finite(r.Float("updated_at")),
	})
}

func (s *oldStore) addSymbol(r sqlite.Row) {
	if owner, ok := strings.CutPrefix(r.Text("chunk_id"), "runtime:"); ok {
		s.symbols = append(s.symbols, store.DynamicSymbol{
			Agent: strings.TrimSuffix(owner, ":"+r.Text("name")), Name: r.Text("name"), Kind: r.Text("kind"),
			Role: r.Text("role"), Path: r.Text("document_path"), Line: r.Int("line_number"), Container: r.Text("container"),
		})
	}
}

func (s *oldStore) addSession(r sqlite.Row) {
	s.sessions = append(s.sessions, store.Session{
		ID: r.Text("session_id"), Agent: r.Text("agent_id"), Turns: r.Int("turn_count"),
		CreatedAt: finite(r.Float("created_at")), UpdatedAt: finite(r.Float("last_updated")),
	})
}

func (s *oldStore) addKV(r sqlite.Row) {
	s.kv = append(s.kv, store.KVEntry{
		Session: r.Text("session_id"), ChunkID: r.Text("chunk_id"), Turn: r.Int("turn_number"),
		Relevance: finite(r.Float("relevance_score")),
	})
}

func (s *oldStore) addSearch(r sqlite.Row) {
	s.searches = append(s.searches, store.Search{
		Session: r.Text("session_id"), Pattern: r.Text("pattern"), Tool: r.Text("tool"),
		FilesChecked: r.Int("files_checked"), FilesWithMatches: r.Int("files_with_matches"), At: finite(r.Float("searched_at")),
	})
}

func (s *oldStore) addRead(r sqlite.Row) {
	s.reads = append(s.reads, store.Read{
		Session: r.Text("session_id"), Path: r.Text("document_path"),
		ChunkIDs: listIn(r.Text("chunk_ids_json")), At: finite(r.Float("read_at")),
	})
}

func (s *oldStore) addRun(r sqlite.Row) {
	s.runs = append(s.runs, store.Run{
		ID: r.Int("id"), Session: r.Text("session_id"), Reason: r.Text("reason"),
		Summary: asJSON(r.Text("summary_json")), At: finite(r.Float("timestamp")),
	})
}

// readKV fetches the entries' values. An entry whose file cannot be read is left for a later import.
// The stored kv_path is not used: it is absolute, and could name any file.
func (s *oldStore) readKV(dir *os.Root) {
	var whole []store.KVEntry
	var firstErr error
	budget := &io.LimitedReader{N: maxKVBytes}
	for _, e := range s.kv {
		name := filepath.Join("kv_cache", e.Session, fmt.Sprintf("%s_turn%d.kv", e.ChunkID, e.Turn))
		data, err := unpack(dir, name, budget)
		if err != nil {
			firstErr = cmp.Or(firstErr, fmt.Errorf("%q: %w", name, err))
			continue
		}
		e.Data = asJSON(string(data))
		whole = append(whole, e)
	}
	if firstErr != nil {
		s.warn("%d of Stele's KV values could not be read and were left out, first %v.", len(s.kv)-len(whole), firstErr)
	}
	s.kv = whole
}

func unpack(dir *os.Root, name string, budget *io.LimitedReader) ([]byte, error) {
	f, packed, err := openFile(dir, name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if budget.R, err = zlib.NewReader(packed); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(budget)
	if budget.N == 0 {
		return nil, fmt.Errorf("the values take more than %d MiB", maxKVBytes>>20)
	}
	return data, err
}
