package indexing

import (
	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

// summarise gives each chunk its summary, all or nothing.
func summarise(c *call.Call, summaries map[index.Chunk]string) error {
	if len(summaries) == 0 {
		return nil
	}
	for _, text := range summaries {
		if err := enrich.CheckText(text); err != nil {
			return call.UsageError("Nothing was stored: "+err.Error()+".", "Shorten the summary.")
		}
	}
	return c.Remember(func(tx *store.Tx) error {
		enrich.Set(tx, c.Anchors(), summaries, enrich.Summary)
		return nil
	})
}
