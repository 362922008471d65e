package usage

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"

	"stele-context/internal/project/userconfig"
)

// A History holds every response seen so far, also of transcripts that are gone.
// It is safe for concurrent use, and several processes may share its store.
type History struct {
	configured, configHome, home string
	table                        entryTable

	// turn is held during a scan, and guards the fields below.
	turn  chan struct{}
	store historyStore
	// positions is nil until the store has been read.
	positions map[string]position
	// unsaved counts the bytes read since the positions were saved.
	unsaved int64
}

// Open prepares the user's history. Nothing is read before the first Scan.
func Open() (*History, error) {
	dir, err := userconfig.Dir()
	if err != nil {
		return nil, err
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, fmt.Errorf("cannot find the home folder: %w", err)
	}
	return &History{
		configured: os.Getenv("CLAUDE_CONFIG_DIR"), configHome: os.Getenv("XDG_CONFIG_HOME"), home: home,
		turn: make(chan struct{}, 1), store: historyStore{folder: filepath.Join(dir, "usage")},
	}, nil
}

// Responses yields the responses as of the last Scan, each once and in no particular order.
func (h *History) Responses() iter.Seq[Response] {
	return func(yield func(Response) bool) {
		for _, page := range h.table.snapshot() {
			for i := range page {
				// Some gateways report no tokens until a response's last line.
				if page[i].tokens.sum() > 0 && !yield(page[i].response()) {
					return
				}
			}
		}
	}
}
