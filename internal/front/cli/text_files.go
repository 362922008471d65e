package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/tools"
)

func (p *printer) fileMap(m tools.Map) {
	if len(m.Documents) > 0 {
		p.line(faint, "    tokens  chunks  path")
	}
	for _, d := range m.Documents {
		p.put(plain, fmt.Sprintf("%10s%8s  ", thousands(d.TotalTokens), thousands(d.ChunkCount)))
		p.line(plain, p.place.shown(d.Path))
	}
	p.gap()
	p.line(faint, count(m.TotalDocuments, "file")+", about "+count(m.TotalTokens, "token")+".")
}

// fileTree prints each folder with its files in columns.
func (p *printer) fileTree(t tools.FileTree) {
	// Name by name, so that a folder's subfolders follow it directly.
	folders := slices.SortedFunc(maps.Keys(t.Tree), func(a, b string) int {
		return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/"))
	})
	for _, folder := range folders {
		p.line(pathStyle, p.place.shown(folder)+"/")
		p.inColumns(t.Tree[folder])
	}
	p.gap()
	p.line(faint, fmt.Sprintf("%s: %s of code, %s of documentation.",
		count(t.TotalFiles, "file"), thousands(t.CodeFiles), thousands(t.DocFiles)))
}

// inColumns lays names out as ls does, reading downwards.
func (p *printer) inColumns(names []string) {
	width := 0
	for _, name := range names {
		width = max(width, columns(visible(name))+2)
	}
	across := max(1, p.screen.width/max(1, width))
	rows := (len(names) + across - 1) / across
	for row := range rows {
		for i := row; i < len(names); i += rows {
			p.padTo(2 + i/rows*width)
			p.put(plain, names[i])
		}
		p.newline()
	}
}
