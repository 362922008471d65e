package symbols

import (
	"stele-context/internal/graph/resolve"
	"stele-context/internal/memory/notes"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

// Beside code, only the newest besideNotes notes are shown, and besideBytes of each text.
const besideNotes, besideBytes = 10, 1000

// SymbolMemory is what was stored about a definition, its chunks and its file.
type SymbolMemory struct {
	Annotations        []call.NoteRow  `json:"annotations,omitempty"`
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

func symbolMemory(c *call.Call, d resolve.Definition) (m SymbolMemory) {
	catalog := call.NoteCatalog(c)
	found, summaries := catalog.OnDefinition(d), catalog.Summaries(d)
	for _, n := range found[:min(len(found), besideNotes)] {
		n.Content = textfile.Clip(n.Content, besideBytes)
		m.Annotations = append(m.Annotations, call.NewNoteRow(c, n.Note))
	}
	m.AnnotationsOmitted = notes.Count(found) - len(m.Annotations)
	for _, s := range summaries[:min(len(summaries), besideNotes)] {
		m.Summaries = append(m.Summaries, SymbolSummary{
			call.LineRange(s.Chunk.StartLine, s.Chunk.EndLine),
			textfile.Clip(s.Summary, besideBytes), textfile.Clip(s.Notes, besideBytes), s.Stale,
		})
	}
	return m
}
