package sessions

import (
	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

// enrichmentsOn returns what agents said of a file's chunks.
func enrichmentsOn(c *call.Call, f index.File) (found map[index.ChunkID]enrich.Entry, err error) {
	err = c.Recall(func(tx *store.Tx) error {
		found = enrich.OnFile(tx, c.Anchors(), f)
		return nil
	})
	return found, err
}
