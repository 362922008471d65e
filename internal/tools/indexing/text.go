package indexing

import (
	"fmt"
	"slices"

	"stele-context/internal/tools/render"
)

func printIndexResult(p *render.Printer, r IndexResult) {
	full := p.IsOn("full")
	hidden := 0
	for _, f := range r.Indexed {
		if full || len(r.Indexed) <= render.FewFiles {
			p.FileOutcome(render.NumberStyle, "indexed", f.Path, render.Count(f.ChunkCount, "chunk"))
		}
	}
	for _, f := range r.Skipped {
		switch unchanged := f.Reason == "Unchanged"; {
		case unchanged && full:
			p.FileOutcome(render.Faint, "unchanged", f.Path, "")
		case unchanged:
		case full || r.SkippedCount <= render.FewFiles:
			p.FileOutcome(render.NoteStyle, "skipped", f.Path, f.Reason)
		default:
			hidden++
		}
	}
	for _, e := range slices.Concat(r.Errors, r.Conflicts) {
		p.FileOutcome(render.ErrorStyle, "failed", e.Path, e.Error)
	}
	p.Gap()
	p.Line(render.Plain, fmt.Sprintf("Indexed %s (%s); %s unchanged, %s skipped.",
		render.Count(r.IndexedCount, "file"), render.Count(r.TotalChunks, "chunk"), render.Thousands(r.UnchangedCount), render.Thousands(r.SkippedCount)))
	if hidden > 0 {
		p.Line(render.Faint, "--full lists each file, and why it was skipped.")
	}
}

func printReindexResult(p *render.Printer, r ReindexResult) {
	p.Line(render.Plain, fmt.Sprintf("Indexed %s (%s); %s removed.",
		render.Count(r.FilesProcessed, "file"), render.Count(r.ChunksCreated, "chunk"), render.Thousands(r.FilesDeleted)))
	p.Line(render.Faint, r.Message)
}

func printReindexFileResult(p *render.Printer, r ReindexFileResult) {
	if r.ChunksCreated == nil {
		p.FileOutcome(render.NoteStyle, r.Action, r.File, "")
	} else {
		p.FileOutcome(render.NumberStyle, "indexed", r.File, render.Count(*r.ChunksCreated, "chunk"))
	}
}
