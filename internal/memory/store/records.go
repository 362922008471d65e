package store

import (
	"encoding/json"
	"time"
)

// The records below are the stored format. A field may be added, but never renamed or given another
// meaning. Times are Unix seconds.

// Now returns the present time as records hold it.
func Now() float64 { return float64(time.Now().UnixMicro()) / 1e6 }

// An Anchor ties a record to code, in several ways, so that it outlives edits and renames.
type Anchor struct {
	Path string `json:"path,omitempty"`
	// FileHash starts the SHA-256 of the file. Landmarks, names that only it defined, are in anchors
	// that are older than fingerprints.
	FileHash  string   `json:"file_hash,omitempty"`
	Landmarks []string `json:"landmarks,omitempty"`
	// Symbol is a qualified name.
	Symbol string `json:"symbol,omitempty"`
	// ChunkID, with the checksum and first line of its text, is set for a record about one chunk.
	ChunkID  string `json:"chunk_id,omitempty"`
	ChunkSum uint32 `json:"chunk_sum,omitempty"`
	Line     int    `json:"line,omitempty"`
	// File stands for the file's text, and Body for that of the definition.
	File *Fingerprint `json:"file,omitempty"`
	Body *Fingerprint `json:"body,omitempty"`
}

// A Fingerprint is the evidence by which a text is known in another place.
type Fingerprint struct {
	// Sum changes with anything in the text but white space.
	Sum uint32 `json:"sum"`
	// Nameless is a definition's Sum without its name, which a rename leaves as it is.
	Nameless uint32 `json:"nameless,omitempty"`
	// Signature is the MinHash of its Words.
	Words     int    `json:"words"`
	Signature []byte `json:"signature"`
	// Keywords are its rarest words, by which the index finds candidates.
	Keywords []string `json:"keywords,omitempty"`
	// Twins resembled it already, so they are not where it went. Common says that there were too many to list.
	Twins  []Twin `json:"twins,omitempty"`
	Common bool   `json:"common,omitempty"`
}

// A Twin is a file or, with a qualified name, a definition.
type Twin struct {
	Path   string `json:"path"`
	Symbol string `json:"symbol,omitempty"`
}

// A Note is an annotation. Its key is its id.
type Note struct {
	ID int `json:"id"`
	// Target is as the author gave it. TargetType is document, chunk, symbol or project.
	Target     string `json:"target"`
	TargetType string `json:"target_type"`
	// FirstTarget is set once the note has been given another.
	FirstTarget string `json:"first_target,omitempty"`
	// Anchor is the code as the author saw it, and Latest as it was last found, if that differs.
	// Former has the places that the note has left, in the order in which it first came to them.
	Anchor    Anchor   `json:"anchor,omitzero"`
	Latest    *Anchor  `json:"latest,omitempty"`
	Former    []Anchor `json:"former,omitempty"`
	Content   string   `json:"content"`
	Tags      []string `json:"tags,omitempty"`
	CreatedAt float64  `json:"created_at"`
	UpdatedAt float64  `json:"updated_at"`
}

// Where returns the anchor to the place where the note's code was last found.
func (n Note) Where() Anchor {
	if n.Latest != nil {
		return *n.Latest
	}
	return n.Anchor
}

// An Enrichment is what agents said of one chunk. Its key is the chunk's id at that time. A memory
// chunk, which is in no file, has Text and the path memory:<id>.
type Enrichment struct {
	Anchor    Anchor    `json:"anchor"`
	Summary   string    `json:"summary,omitempty"`
	Notes     string    `json:"notes,omitempty"`
	Vector    []float32 `json:"vector,omitempty"`
	Text      string    `json:"text,omitempty"`
	UpdatedAt float64   `json:"updated_at"`
}

// A DynamicSymbol is a name that exists only at run time. Its key is its id.
type DynamicSymbol struct {
	ID        int    `json:"id"`
	Agent     string `json:"agent"`
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	Role      string `json:"role"`
	Path      string `json:"path,omitempty"`
	Line      int    `json:"line,omitempty"`
	Container string `json:"container,omitempty"`
}

// A Session is a caller's named run of turns. Its key is its id.
type Session struct {
	ID        string  `json:"id"`
	Agent     string  `json:"agent,omitempty"`
	Turns     int     `json:"turns"`
	CreatedAt float64 `json:"created_at"`
	UpdatedAt float64 `json:"updated_at"`
}

// A KVEntry is a value that a session saved for a chunk at one turn. Its key is [KVEntry.Key].
type KVEntry struct {
	Session   string          `json:"session"`
	Turn      int             `json:"turn"`
	ChunkID   string          `json:"chunk_id"`
	Anchor    Anchor          `json:"anchor,omitzero"`
	Tokens    int             `json:"tokens"`
	Relevance float64         `json:"relevance,omitempty"`
	Data      json.RawMessage `json:"data,omitempty"`
}

// Key returns the entry's key.
func (e KVEntry) Key() string { return e.Session + "\n" + e.ChunkID + "\n" + Key(e.Turn) }

// A Search is one logged text search. Its key is an id.
type Search struct {
	Session          string  `json:"session"`
	Pattern          string  `json:"pattern"`
	Tool             string  `json:"tool"`
	FilesChecked     int     `json:"files_checked"`
	FilesWithMatches int     `json:"files_with_matches"`
	At               float64 `json:"at"`
	// Files are the first of those with matches.
	Files []string `json:"files,omitempty"`
}

// A Read is a session's last reading of a file. Its key is [Read.Key].
type Read struct {
	Session  string   `json:"session"`
	Path     string   `json:"path"`
	Hash     string   `json:"hash,omitempty"`
	ChunkIDs []string `json:"chunk_ids,omitempty"`
	At       float64  `json:"at"`
}

// Key returns the reading's key.
func (r Read) Key() string { return r.Session + "\n" + r.Path }

// A Run is one past call of detect_changes. Its key is its id.
type Run struct {
	ID      int             `json:"id"`
	Session string          `json:"session"`
	Reason  string          `json:"reason,omitempty"`
	Summary json.RawMessage `json:"summary"`
	At      float64         `json:"at"`
}

// The tables of what cannot be made again.
var (
	Notes          = Table[Note]{"notes"}
	Enrichments    = Table[Enrichment]{"enrichments"}
	DynamicSymbols = Table[DynamicSymbol]{"dynamic_symbols"}
	Sessions       = Table[Session]{"sessions"}
	KV             = Table[KVEntry]{"kv"}
	Searches       = Table[Search]{"searches"}
	Reads          = Table[Read]{"reads"}
	Runs           = Table[Run]{"runs"}
)

// Followed has, by path, the state of the code at which the notes there were last followed.
var Followed = Table[string]{"followed"}
