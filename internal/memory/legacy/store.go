package legacy

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"

	"stele-context/internal/memory/store"
)

// An oldStore is what one of Stele's files holds. Paths and chunk ids are still Stele's.
type oldStore struct {
	// hashes has the SHA-256 of each document as it was indexed.
	hashes   map[string]string
	chunks   []chunk
	notes    []store.Note
	symbols  []store.DynamicSymbol
	sessions []store.Session
	kv       []store.KVEntry
	searches []store.Search
	reads    []store.Read
	runs     []store.Run
	// lastNote is the highest note id that a snapshot has given out.
	lastNote int
	warnings []string
}

// A chunk is one of Stele's, with what agents said of it. Its tags are those of a snapshot.
type chunk struct {
	ID      string `json:"id"`
	Path    string `json:"path"`
	Content string `json:"content"`
	// Start and End count code points.
	Start int `json:"start"`
	End   int `json:"end"`
	// LineMap pairs lines of the chunk with lines of the file, both from 0.
	LineMap [][2]int  `json:"line_map"`
	Tokens  int       `json:"tokens"`
	Summary string    `json:"summary"`
	Notes   string    `json:"notes"`
	Vector  []float32 `json:"embedding"`
	// inNoFile marks a memory chunk, whose content is the user's.
	inNoFile bool
	at       float64
}

func (s *oldStore) warn(format string, args ...any) {
	s.warnings = append(s.warnings, fmt.Sprintf(format, args...))
}

// openFile opens a regular file. Opening anything else, such as a pipe, could wait for ever.
func openFile(dir *os.Root, name string) (*os.File, *io.SectionReader, error) {
	info, err := dir.Stat(name)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("%s is not a regular file", name)
	}
	f, err := dir.Open(name)
	if err != nil {
		return nil, nil, err
	}
	if info, err = f.Stat(); err != nil {
		f.Close()
		return nil, nil, err
	}
	return f, io.NewSectionReader(f, 0, info.Size()), nil
}

// asJSON returns text that should be JSON. If it is not, as when Python wrote NaN, it is kept as a string.
func asJSON(text string) json.RawMessage {
	if json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	quoted, _ := json.Marshal(text) // A string always encodes.
	return quoted
}

// finite returns 0 for the numbers that JSON cannot hold.
func finite(f float64) float64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return f
}
