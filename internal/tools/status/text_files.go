package status

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/sys/order"
	"stele-context/internal/tools/render"
)

func printFileMap(p *render.Printer, m Map) {
	if len(m.Documents) > 0 {
		p.Line(render.Faint, "    tokens  chunks  path")
	}
	for _, d := range m.Documents {
		p.Put(render.Plain, fmt.Sprintf("%10s%8s  ", render.Thousands(d.TotalTokens), render.Thousands(d.ChunkCount)))
		p.Line(render.Plain, p.Place.Shown(d.Path))
	}
	p.Gap()
	p.Line(render.Faint, render.Count(m.TotalDocuments, "file")+", about "+render.Count(m.TotalTokens, "token")+".")
}

// printFileTree prints each folder with its files in columns.
func printFileTree(p *render.Printer, t FileTree) {
	// Name by name, so that a folder's subfolders follow it directly.
	folders := order.Sorted(maps.Keys(t.Tree), func(a, b string) int {
		return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/"))
	})
	for _, folder := range folders {
		p.Line(render.PathStyle, p.Place.Shown(folder)+"/")
		printInColumns(p, t.Tree[folder])
	}
	p.Gap()
	p.Line(render.Faint, fmt.Sprintf("%s: %s of code, %s of documentation.",
		render.Count(t.TotalFiles, "file"), render.Thousands(t.CodeFiles), render.Thousands(t.DocFiles)))
}

// printInColumns lays names out as ls does, reading downwards.
func printInColumns(p *render.Printer, names []string) {
	width := 0
	for _, name := range names {
		width = max(width, render.Columns(render.Visible(name))+2)
	}
	across := max(1, p.Screen.Width/max(1, width))
	rows := (len(names) + across - 1) / across
	for row := range rows {
		for i := row; i < len(names); i += rows {
			p.PadTo(2 + i/rows*width)
			p.Put(render.Plain, names[i])
		}
		p.Newline()
	}
}
