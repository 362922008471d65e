package tools

import (
	"cmp"
	"slices"

	"stele-context/internal/graph/xref"
	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
)

// Beside code, only the newest besideNotes notes are shown, and besideBytes of each text.
const besideNotes, besideBytes = 10, 1000

// A recollection is the memory's notes and enrichments, sorted into today's files.
type recollection struct {
	// notes has the newest first.
	notes       []store.Note
	enrichments []keyedEnrichment
	notesIn     map[index.FileID][]store.Note
	enrichedIn  map[index.FileID][]keyedEnrichment
}

type keyedEnrichment struct {
	key string
	store.Enrichment
}

// recollect reads the memory for a tool whose job is code, and so goes on if that fails. It leaves
// out the notes that do not pass the sieve.
func (c *call) recollect(notes store.Sieve) recollection {
	r := recollection{notesIn: map[index.FileID][]store.Note{}, enrichedIn: map[index.FileID][]keyedEnrichment{}}
	err := c.recall(func(tx *store.Tx) error {
		for _, n := range store.Notes.Sifted(tx, notes) {
			r.notes = append(r.notes, n)
		}
		for key, e := range store.Enrichments.All(tx) {
			r.enrichments = append(r.enrichments, keyedEnrichment{key, e})
		}
		return nil
	})
	if err != nil {
		c.notice("Notes and summaries are left out: %v.", err)
		return recollection{}
	}
	slices.SortFunc(r.notes, func(a, b store.Note) int { return cmp.Compare(b.ID, a.ID) })
	slices.SortFunc(r.enrichments, func(a, b keyedEnrichment) int {
		return cmp.Or(cmp.Compare(b.UpdatedAt, a.UpdatedAt), cmp.Compare(a.key, b.key))
	})
	for _, n := range r.notes {
		if f, ok := c.anchors().File(n.Anchor); ok {
			r.notesIn[f.ID] = append(r.notesIn[f.ID], n)
		}
	}
	for _, e := range r.enrichments {
		if f, ok := c.anchors().File(e.Anchor); ok {
			r.enrichedIn[f.ID] = append(r.enrichedIn[f.ID], e)
		}
	}
	return r
}

// isEnriched says whether an agent gave a chunk a summary or a vector.
func (c *call) isEnriched(r recollection, chunk index.Chunk) bool {
	return slices.ContainsFunc(r.enrichedIn[chunk.File.ID], func(e keyedEnrichment) bool {
		place, ok := c.anchors().Find(e.Anchor)
		return ok && place.InChunk && place.Chunk.ID == chunk.ID && (e.Summary != "" || e.Vector != nil)
	})
}

// SymbolMemory is what was stored about a definition, its chunks and its file.
type SymbolMemory struct {
	Annotations        []NoteRow       `json:"annotations,omitempty"`
	AnnotationsOmitted int             `json:"annotations_omitted,omitempty"`
	Summaries          []SymbolSummary `json:"summaries,omitempty"`
}

// A SymbolSummary is what agents said of one chunk of a definition.
type SymbolSummary struct {
	Lines      string `json:"lines"`
	Summary    string `json:"summary,omitempty"`
	AgentNotes string `json:"agent_notes,omitempty"`
	// Stale says that the code has changed since.
	Stale bool `json:"stale,omitempty"`
}

func (c *call) symbolMemory(d xref.Definition) (m SymbolMemory) {
	r := c.recollect(store.Sieve{})
	overlaps := func(p anchor.Place) bool {
		return !p.InChunk || p.Chunk.StartLine <= d.End && d.Start <= p.Chunk.EndLine
	}
	for _, n := range r.notesIn[d.File.ID] {
		place, ok := c.placeNote(n)
		isNeighbours := n.TargetType == "symbol" && n.Anchor.Symbol != anchor.Name(d.Symbol) && (place.Line < d.Start || d.End < place.Line)
		switch {
		case !ok || isNeighbours || n.TargetType != "symbol" && !overlaps(place):
		case len(m.Annotations) == besideNotes:
			m.AnnotationsOmitted++
		default:
			n.Content = textfile.Clip(n.Content, besideBytes)
			m.Annotations = append(m.Annotations, c.noteRow(n))
		}
	}
	for _, e := range r.enrichedIn[d.File.ID] {
		place, ok := c.anchors().Find(e.Anchor)
		if ok && place.InChunk && overlaps(place) && (e.Summary != "" || e.Notes != "") && len(m.Summaries) < besideNotes {
			m.Summaries = append(m.Summaries, SymbolSummary{
				LineRange(place.Chunk.StartLine, place.Chunk.EndLine),
				textfile.Clip(e.Summary, besideBytes), textfile.Clip(e.Notes, besideBytes), place.Stale,
			})
		}
	}
	return m
}

// A MapNote is a note as map shows it.
type MapNote struct {
	ID      int      `json:"id"`
	Content string   `json:"content"`
	Tags    []string `json:"tags"`
}

// mapNotes gives the first few notes, each cut to so many characters unless that is 0.
func mapNotes(notes []store.Note, chars int) []MapNote {
	rows := []MapNote{}
	for _, n := range notes[:min(len(notes), besideNotes)] {
		if runes := []rune(n.Content); chars > 0 && len(runes) > chars {
			n.Content = string(runes[:chars]) + "…"
		}
		rows = append(rows, MapNote{n.ID, n.Content, append([]string{}, n.Tags...)})
	}
	return rows
}
