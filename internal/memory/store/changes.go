package store

// A Version is one content of a file that a session saw. Its key is [Version.Key].
type Version struct {
	Path   string         `json:"path"`
	Hash   string         `json:"hash"`
	Chunks []ChunkVersion `json:"chunks"`
	At     float64        `json:"at"`
}

// Key returns the version's key.
func (v Version) Key() string { return v.Path + "\n" + v.Hash }

// A ChunkVersion is one chunk of a [Version].
type ChunkVersion struct {
	ID     string `json:"id"`
	Symbol string `json:"symbol,omitempty"`
	Sum    uint32 `json:"sum"`
}

// A Staleness says that code which a chunk uses has changed. Its key is the chunk's id, so an edit
// of the chunk ends it.
type Staleness struct {
	ChunkID string  `json:"chunk_id"`
	Score   float64 `json:"score"`
	// Line is where the use is, counted from 0 at the chunk's start.
	Line int `json:"line"`
	// Via is the chain of definitions from the changed one.
	Via []string `json:"via"`
	At  float64  `json:"at"`
}

// The tables of what sessions saw change.
var (
	Versions    = Table[Version]{"versions"}
	StaleChunks = Table[Staleness]{"stale_chunks"}
)
