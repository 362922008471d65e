package tools

import (
	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/notes"
	"stele-context/internal/memory/store"
)

// Enriched is what agents said of a chunk.
type Enriched = enrich.Entry

type recollection = notes.Catalog

type wordSet string

func newWordSet(query string) wordSet { return wordSet(query) }

func (s wordSet) sieve() store.Sieve { return notes.SieveFor(string(s)) }

func (c *call) recollect(sieve store.Sieve) notes.Catalog { return noteCatalog(c, sieve) }

func (c *call) isEnriched(catalog notes.Catalog, chunk index.Chunk) bool {
	return catalog.IsEnriched(chunk)
}

func (c *call) allEnriched(tx *store.Tx) map[index.ChunkID]enrich.Entry {
	return enrich.All(tx, c.anchors())
}

func memoryChunkPath(id string) string { return enrich.MemoryPath(id) }
