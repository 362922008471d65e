package dashboard

import (
	"maps"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/tools/call"
)

var DashboardFileTool = call.Declare(call.Tool{
	Name: "dashboard_file", ReadOnly: true,
	Description: "An indexed file as coloured lines with its outline, or what a folder holds.",
}, dashboardFile)

// linesPerPart keeps a file below the greatest height that browsers give an element.
const linesPerPart = 50_000

type dashboardFileArgs struct {
	Path string `json:"path" help:"A file or a folder; the root unless set."`
	Line int    `json:"line" help:"A line that must be among those returned."`
}

// A FileView is a file, or a folder if Path is empty or ends in a slash.
type FileView struct {
	Path string `json:"path"`
	// Entries are the names in a folder. Those of folders come first, and end in a slash.
	Entries  []string `json:"entries,omitempty"`
	Language string   `json:"language,omitempty"`
	// Lines start at line First of the file's Total.
	Lines   [][]Token    `json:"lines,omitempty"`
	First   int          `json:"first"`
	Total   int          `json:"total"`
	Outline []OutlineRow `json:"outline,omitempty"`
}

// An OutlineRow is a definition, inside Depth others.
type OutlineRow struct {
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	Line  int    `json:"line"`
	Depth int    `json:"depth"`
}

func dashboardFile(c *call.Call, args *dashboardFileArgs) (FileView, error) {
	if prefix, err := c.Prefix(args.Path); err == nil && (prefix == "" || strings.HasSuffix(prefix, "/")) {
		return FileView{Path: prefix, Entries: entries(c, prefix)}, nil
	}
	f, err := c.File(args.Path)
	if err != nil {
		return FileView{}, err
	}
	reader := index.NewTextReader(c.View.Project)
	defer reader.Close()
	text, err := reader.Text(f)
	if err != nil {
		return FileView{}, err
	}
	view := FileView{Path: f.Path(), Language: f.Language().Name, Total: f.Lines()}
	if args.Line > view.Total {
		c.Notice("The file has no line %d.", args.Line)
	}
	view.First = max(0, min(args.Line, view.Total)-1)/linesPerPart*linesPerPart + 1
	view.Lines = colour(c, f, text, view.First, min(view.Total, view.First+linesPerPart-1))
	for _, s := range c.Code().Symbols(f) {
		row := OutlineRow{Name: s.QualifiedName(), Kind: s.Kind.String(), Line: s.Line}
		if s.Parent >= 0 {
			row.Name, row.Depth = s.Name, view.Outline[s.Parent].Depth+1
		}
		view.Outline = append(view.Outline, row)
	}
	return view, nil
}

func entries(c *call.Call, folder string) []string {
	folders, files := map[string]bool{}, map[string]bool{}
	for f := range c.View.Under(folder) {
		if name, _, isFolder := strings.Cut(f.Path()[len(folder):], "/"); isFolder {
			folders[name+"/"] = true
		} else {
			files[name] = true
		}
	}
	return append(slices.Sorted(maps.Keys(folders)), slices.Sorted(maps.Keys(files))...)
}
