package tools

import (
	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
)

// summarise gives each chunk its summary, all or nothing.
func (c *call) summarise(summaries map[index.Chunk]string) error {
	if len(summaries) == 0 {
		return nil
	}
	for _, text := range summaries {
		if err := enrich.CheckText(text); err != nil {
			return usageError("Nothing was stored: "+err.Error()+".", "Shorten the summary.")
		}
	}
	return c.remember(func(tx *store.Tx) error {
		enrich.Set(tx, c.anchors(), summaries, enrich.Summary)
		return nil
	})
}
