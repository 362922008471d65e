package legacy

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"stele-context/internal/memory/store"
	"stele-context/internal/memory/transfer"
)

// A converter turns the rows of Stele's stores that were never imported into rows of today.
type converter struct {
	*placer
	bundle transfer.Bundle
	// known has the marks of the rows imported before or by now, and marks only the latter.
	known map[string]bool
	marks []string
	// alike counts the rows of the current store by identity.
	alike map[string]int

	chunks  map[string]origin
	anchors map[string]store.Anchor
	// enriched has the position in the bundle of each enrichment, and kvKeys the key of each KV entry.
	enriched map[string]int
	kvKeys   map[string]bool
	// onPath counts the chunks that were not found in today's files.
	onPath int
}

// An origin is a chunk with the hash that its file had.
type origin struct {
	chunk
	fileHash string
}

func convert(p *placer, stores []*oldStore, known map[string]bool) *converter {
	c := &converter{
		placer: p, known: known, chunks: map[string]origin{}, anchors: map[string]store.Anchor{},
		enriched: map[string]int{}, kvKeys: map[string]bool{},
	}
	// A note may be on a chunk that only another store still has.
	for _, s := range slices.Backward(stores) {
		for _, old := range s.chunks {
			c.chunks[old.ID] = origin{old, s.hashes[old.Path]}
		}
	}
	for _, s := range stores {
		c.alike = map[string]int{}
		c.addNotes(s)
		c.addEnrichments(s)
		c.addSessions(s)
		c.addHistory(s)
	}
	return c
}

// isNew marks a row as imported and reports whether it was not. An identity leaves out what can be
// edited, and has times in whole seconds, so it is the same in a database and in its snapshot.
func (c *converter) isNew(identity ...any) bool {
	text := transfer.Identity(identity...)
	c.alike[text]++
	sum := sha256.Sum256([]byte(text + store.Key(c.alike[text])))
	mark := hex.EncodeToString(sum[:16])
	if c.known[mark] {
		return false
	}
	c.known[mark], c.marks = true, append(c.marks, mark)
	return true
}

// anchor places the chunk with that id. It has no ChunkID if only the path is left, and is zero if
// Stele itself had forgotten the chunk.
func (c *converter) anchor(id string) store.Anchor {
	a, placed := c.anchors[id]
	if old, ok := c.chunks[id]; ok && !placed {
		a = c.toChunk(old.chunk, old.fileHash)
		c.anchors[id] = a
		if a.ChunkID == "" {
			c.onPath++
		}
	}
	return a
}

func (c *converter) addNotes(s *oldStore) {
	for _, n := range s.notes {
		if !c.isNew("note", n.ID, n.Target, int64(n.CreatedAt)) {
			continue
		}
		if _, isChunk := c.chunks[n.Target]; n.TargetType == "chunk" || n.TargetType == "" && isChunk {
			n.TargetType, n.Anchor = "chunk", c.anchor(n.Target)
		} else {
			n.TargetType, n.Anchor = "document", c.toFile(n.Target)
		}
		switch {
		case n.Anchor.Path == "":
			n.Anchor.ChunkID = n.Target
		case n.Anchor.ChunkID == "":
			n.TargetType, n.Target = "document", n.Anchor.Path
		}
		c.bundle.Notes = append(c.bundle.Notes, n)
	}
}

func (c *converter) addEnrichments(s *oldStore) {
	for _, old := range s.chunks {
		e := store.Enrichment{UpdatedAt: old.at}
		if old.Summary != "" && c.isNew("summary", old.ID) {
			e.Summary = old.Summary
		}
		if old.Notes != "" && c.isNew("chunk notes", old.ID) {
			e.Notes = old.Notes
		}
		if len(old.Vector) > 0 && c.isNew("vector", old.ID) {
			e.Vector = old.Vector
		}
		if old.isMemory() && c.isNew("memory chunk", old.ID) {
			e.Text = old.Content
		}
		if e.Summary+e.Notes+e.Text == "" && e.Vector == nil {
			continue
		}
		e.Anchor = c.anchor(old.ID)
		if !c.join(cmp.Or(e.Anchor.ChunkID, old.ID), e) {
			c.join(old.ID, e)
		}
	}
}

// join adds to the enrichment with that key, as several of Stele's chunks may be one of today's.
// It refuses a second vector.
func (c *converter) join(key string, e store.Enrichment) bool {
	i, ok := c.enriched[key]
	if !ok {
		c.enriched[key] = len(c.bundle.Enrichments)
		c.bundle.Enrichments = append(c.bundle.Enrichments, transfer.Enrichment{Key: key, Enrichment: e})
		return true
	}
	first := &c.bundle.Enrichments[i].Enrichment
	if first.Vector != nil && e.Vector != nil {
		return false
	}
	addTo(first, e)
	return true
}

// addTo adds e's texts after those of first, and its vector if first has none.
func addTo(first *store.Enrichment, e store.Enrichment) {
	both := func(a, b string) string {
		if a == "" || b == "" || a == b {
			return cmp.Or(a, b)
		}
		return a + "\n" + b
	}
	first.Summary, first.Notes, first.Text = both(first.Summary, e.Summary), both(first.Notes, e.Notes), cmp.Or(first.Text, e.Text)
	if first.Vector == nil {
		first.Vector = e.Vector
	}
}

func (c *converter) addSessions(s *oldStore) {
	for _, session := range s.sessions {
		if c.isNew("session", session.ID) {
			c.bundle.Sessions = append(c.bundle.Sessions, session)
		}
	}
	for _, e := range s.kv {
		if !c.isNew("kv", e.Key()) {
			continue
		}
		old := e.ChunkID
		e.Anchor, e.Tokens = c.anchor(old), c.chunks[old].Tokens
		if e.ChunkID = cmp.Or(e.Anchor.ChunkID, old); c.kvKeys[e.Key()] {
			e.ChunkID = old
		}
		c.kvKeys[e.Key()] = true
		c.bundle.KV = append(c.bundle.KV, e)
	}
	for _, symbol := range s.symbols {
		if c.isNew("symbol", symbol.Agent, symbol.Name, symbol.Role, symbol.Path, symbol.Line) {
			symbol.Path = c.path(symbol.Path)
			c.bundle.DynamicSymbols = append(c.bundle.DynamicSymbols, symbol)
		}
	}
}

func (c *converter) addHistory(s *oldStore) {
	for _, search := range s.searches {
		if c.isNew("search", search.Session, search.Pattern, int64(search.At)) {
			c.bundle.Searches = append(c.bundle.Searches, search)
		}
	}
	for _, run := range s.runs {
		if c.isNew("run", run.Session, int64(run.At)) {
			c.bundle.Runs = append(c.bundle.Runs, run)
		}
	}
	// Only a session's last reading of a file is kept.
	later := map[string]bool{}
	for _, read := range slices.Backward(s.reads) {
		superseded := later[read.Key()]
		later[read.Key()] = true
		if superseded || !c.isNew("read", read.Key()) {
			continue
		}
		var ids []string
		for _, id := range read.ChunkIDs {
			if today := c.anchor(id).ChunkID; today != "" {
				ids = append(ids, today)
			}
		}
		read.Path, read.ChunkIDs = c.path(read.Path), slices.Compact(ids)
		c.bundle.Reads = append(c.bundle.Reads, read)
	}
}
