package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/tools"
)

const (
	// fewFiles is how many rows of a list index shows unless asked for all.
	fewFiles = 10
	// labelColumns is the width of the labels in a report.
	labelColumns = 11
)

func (p *printer) indexResult(r tools.IndexResult, full bool) {
	hidden := 0
	for _, f := range r.Indexed {
		if full || len(r.Indexed) <= fewFiles {
			p.fileOutcome(numberStyle, "indexed", f.Path, count(f.ChunkCount, "chunk"))
		}
	}
	for _, f := range r.Skipped {
		switch unchanged := f.Reason == "Unchanged"; {
		case unchanged && full:
			p.fileOutcome(faint, "unchanged", f.Path, "")
		case unchanged:
		case full || r.SkippedCount <= fewFiles:
			p.fileOutcome(noteStyle, "skipped", f.Path, f.Reason)
		default:
			hidden++
		}
	}
	for _, e := range slices.Concat(r.Errors, r.Conflicts) {
		p.fileOutcome(errorStyle, "failed", e.Path, e.Error)
	}
	p.gap()
	p.line(plain, fmt.Sprintf("Indexed %s (%s); %s unchanged, %s skipped.",
		count(r.IndexedCount, "file"), count(r.TotalChunks, "chunk"), thousands(r.UnchangedCount), thousands(r.SkippedCount)))
	if hidden > 0 {
		p.line(faint, "--full lists each file, and why it was skipped.")
	}
}

func (p *printer) fileOutcome(s style, outcome, path, detail string) {
	p.put(s, outcome)
	p.padTo(labelColumns)
	p.put(plain, p.place.shown(path))
	p.tag(faint, detail)
	p.newline()
}

func (p *printer) reindexResult(r tools.ReindexResult) {
	p.line(plain, fmt.Sprintf("Indexed %s (%s); %s removed.",
		count(r.FilesProcessed, "file"), count(r.ChunksCreated, "chunk"), thousands(r.FilesDeleted)))
	p.line(faint, r.Message)
}

func (p *printer) reindexFileResult(r tools.ReindexFileResult) {
	if r.ChunksCreated == nil {
		p.fileOutcome(noteStyle, r.Action, r.File, "")
	} else {
		p.fileOutcome(numberStyle, "indexed", r.File, count(*r.ChunksCreated, "chunk"))
	}
}

func (p *printer) indexStatus(s tools.IndexStatus) {
	switch path := s.Path; {
	case path != nil && path.Indexed:
		p.fileOutcome(numberStyle, "indexed", path.Path, strings.TrimPrefix(path.Language+", "+count(path.Chunks, "chunk"), ", "))
		if path.Reason != "" {
			p.line(faint, path.Reason+": "+path.Rule)
		}
	case path != nil:
		p.fileOutcome(noteStyle, "skipped", path.Path, strings.TrimSuffix(path.Reason+": "+path.Rule, ": "))
	default:
		p.labelled("Project", s.ProjectRoot)
		p.labelled("Index", s.State+", "+count(s.Documents, "file")+", "+count(s.Chunks, "chunk"))
		p.labelled("Skipped", skipCounts(s.Skipped))
		if e := s.Embeddings; e != nil {
			p.labelled("Vectors", strings.TrimSuffix(fmt.Sprintf("%s, %s of %s; %s",
				e.State, thousands(e.Embedded), count(e.Total, "chunk"), cmp.Or(e.Problem, e.Model)), "; "))
		}
	}
}

func (p *printer) labelled(label, value string) {
	p.put(bold, label)
	p.padTo(labelColumns)
	p.line(plain, value)
}

func skipCounts(counts map[string]int) string {
	if len(counts) == 0 {
		return "nothing"
	}
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, thousands(counts[reason])+" "+reason)
	}
	return strings.Join(parts, ", ")
}
