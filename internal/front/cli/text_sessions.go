package cli

import (
	"strings"

	"stele-context/internal/tools"
)

func (p *printer) changes(r *tools.Changes) {
	row := func(label, path string) {
		p.put(faint, label)
		p.padTo(10)
		p.line(pathStyle, p.place.shown(path))
	}
	for _, f := range r.Modified {
		row("modified", f.Path)
	}
	for _, f := range r.New {
		row("new", f.Path)
	}
	for _, path := range r.Removed {
		row("removed", path)
	}
	for _, f := range r.Conflicts {
		p.line(plain, p.place.shown(f.Path)+": "+f.Error)
	}
	if t := r.Totals; t.Modified+t.New+t.Removed == 0 {
		p.line(faint, "No changes in "+count(t.Unchanged, "file")+".")
	}
}

func (p *printer) reading(r tools.Reading) {
	for _, f := range r.Unchanged {
		p.readingHead(f.Path, f.Annotations)
		for _, chunk := range f.Chunks {
			if chunk.Summary != "" {
				p.wrap(faint, "Summary: "+chunk.Summary)
			}
			if chunk.AgentNotes != nil {
				p.wrap(faint, "Notes: "+string(chunk.AgentNotes))
			}
			for i, line := range strings.Split(strings.TrimSuffix(chunk.Content, "\n"), "\n") {
				p.gutter(chunk.StartLine+i, f.Chunks[len(f.Chunks)-1].EndLine)
				p.line(plain, line)
			}
		}
	}
	for _, f := range r.Changed {
		p.readingHead(f.Path, f.Annotations)
		d := f.DiffSinceCache
		if d != nil {
			for line := range strings.Lines(d.Diff) {
				p.line(plain, strings.TrimSuffix(line, "\n"))
			}
		}
		if d == nil || !d.DiffExact || d.DiffTruncated {
			p.line(faint, "It changed since the last reading; run this again for the whole text.")
		}
	}
	for _, f := range r.Unavailable {
		p.gap()
		p.wrap(plain, f.Reason)
	}
}

func (p *printer) readingHead(path string, notes []tools.NoteRow) {
	p.gap()
	p.line(pathStyle, p.place.shown(path))
	for _, n := range notes {
		p.wrap(faint, "Note: "+n.Content)
	}
}
