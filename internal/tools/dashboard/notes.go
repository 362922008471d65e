package dashboard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/notes"
	"stele-context/internal/memory/store"
	"stele-context/internal/sys/order"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/plain"
)

var DashboardNotesTool = call.Declare(call.Tool{
	Name: "dashboard_notes", ReadOnly: true,
	Description: "A page of notes, summaries and memories, newest first, with their number.",
}, dashboardNotes)

const notesPerPage = 50

type dashboardNotesArgs struct {
	Text   string `json:"text" help:"Words that must all be in a note's text, kind, path, symbol or tags, in any letter case."`
	Path   string `json:"path" help:"List only those on this file, and all of them."`
	Offset int    `json:"offset" help:"Notes to skip."`
}

// A StoredText is anything that an agent wrote down. Source is one of those of package notes.
type StoredText struct {
	call.NoteRow
	Source string `json:"source"`
	// Symbol is the definition that it is on or in.
	Symbol string `json:"symbol,omitempty"`
}

// An unplacedText is not yet followed to today's code, which a page needs for only a few of many.
type unplacedText struct {
	updatedAt float64
	place     func() StoredText
}

func dashboardNotes(c *call.Call, args *dashboardNotesArgs) (Capped[StoredText], error) {
	filter, most := notes.Filter{}, notesPerPage
	if args.Path != "" {
		f, err := c.File(args.Path)
		if err != nil {
			return Capped[StoredText]{}, err
		}
		filter.Target, most = &notes.Target{Name: f.Path(), File: &f}, unlimited
	}
	texts, err := storedTexts(c, filter)
	if words := strings.Fields(strings.ToLower(args.Text)); len(words) > 0 {
		texts = slices.DeleteFunc(texts, func(t unplacedText) bool { return !t.place().shows(words) })
	}
	page := capped(texts[min(max(args.Offset, 0), len(texts)):], most, func(t unplacedText) StoredText { return t.place() })
	page.Total = len(texts)
	return page, err
}

func storedTexts(c *call.Call, filter notes.Filter) (texts []unplacedText, err error) {
	err = c.Recall(func(tx *store.Tx) error {
		for _, n := range notes.List(tx, c.Anchors(), filter) {
			texts = append(texts, unplacedText{n.UpdatedAt, func() StoredText { return placeNote(c, n) }})
		}
		for _, r := range enrich.Records(tx) {
			if filter.Target != nil {
				if f, ok := c.Anchors().File(r.Anchor); !ok || f.ID != filter.Target.File.ID {
					continue
				}
			}
			add := func(source, content string) {
				if content != "" {
					texts = append(texts, unplacedText{r.UpdatedAt, func() StoredText { return placeEnrichment(c, r, source, content) }})
				}
			}
			add(notes.SourceMemory, r.Text)
			add(notes.SourceSummary, r.Summary)
			add(notes.SourceAgentNotes, r.Notes)
		}
		return nil
	})
	order.Stable(texts, func(a, b unplacedText) int { return cmp.Compare(b.updatedAt, a.updatedAt) })
	return texts, err
}

func placeNote(c *call.Call, n store.Note) StoredText {
	text := StoredText{NoteRow: call.NewNoteRow(c, n), Source: notes.SourceAnnotation}
	if n.TargetType == notes.Symbol {
		text.Symbol = text.Target
	}
	return text
}

func placeEnrichment(c *call.Call, r enrich.Record, source, content string) StoredText {
	text := StoredText{Source: source, NoteRow: call.NoteRow{DocumentPath: r.Anchor.Path, Content: content, Tags: []string{}, UpdatedAt: r.UpdatedAt}}
	if enrich.IsMemoryPath(r.Anchor.Path) {
		return text
	}
	place, found := c.Anchors().Find(r.Anchor)
	if text.Orphaned = !found; found {
		text.DocumentPath, text.Line, text.Stale = place.File.Path(), place.Line, place.Stale
		if d, ok := plain.Enclosing(c, place.File, place.Line); ok {
			text.Symbol = d.QualifiedName()
		}
	}
	return text
}

// shows reports whether the text's row on the page holds every one of some lower-case words.
func (t StoredText) shows(words []string) bool {
	visible := strings.ToLower(strings.Join(append([]string{t.Content, t.Source, t.DocumentPath + ":" + strconv.Itoa(t.Line), t.Symbol}, t.Tags...), "\n"))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(visible, word) })
}
