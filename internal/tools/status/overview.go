package status

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/memory/notes"
	"stele-context/internal/sys/order"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

var MapTool = call.Declare(call.Tool{
	Name: "map", Group: "core", Mode: call.Lite, ReadOnly: true,
	InWorktrees: true, Advice: call.Advice{call.ForLayout: 2}, BatchName: "get_map",
	Description: "The project's files, largest first, with sizes in tokens. Use to see where the bulk of the code is.",
	Example:     "map --path-prefix src --max-documents 20",
	Text:        render.As(printFileMap),
}, runMap)

var FileTreeTool = call.Declare(call.Tool{
	Name: "get_file_tree", Group: "core", Mode: call.Standard, ReadOnly: true,
	AlsoIn: []call.Mode{call.Stellaris}, Advice: call.Advice{call.ForLayout: 1},
	Description: "Folders and their files, shallowest first, without ignored ones. Use to learn the layout instead of ls or find.",
	Example:     "get-file-tree --path-prefix internal",
	Text:        render.As(printFileTree),
}, fileTree)

type mapArgs struct {
	MaxDocuments       int    `json:"max_documents" default:"50" cli:"0" is:"limit" alias:"limit" help:"How many files; 0 for all."`
	Offset             int    `json:"offset" help:"Files to skip."`
	PathPrefix         string `json:"path_prefix" help:"List only paths that start with this."`
	Compact            bool   `json:"compact" help:"Leave out when each file was indexed."`
	MaxAnnotationChars int    `json:"max_annotation_chars" default:"200" help:"Cut each note to this many characters; 0 for whole notes."`
}

// Map is the result of map.
type Map struct {
	Documents        []MapDocument `json:"documents"`
	TotalDocuments   int           `json:"total_documents"`
	TotalTokens      int           `json:"total_tokens"`
	IndexHealth      IndexHealth   `json:"index_health"`
	Compact          bool          `json:"compact"`
	ProjectRoot      string        `json:"project_root"`
	DocumentsOmitted int           `json:"documents_omitted,omitempty"`
}

// A Document is one indexed file.
type Document struct {
	Path        string  `json:"path"`
	ChunkCount  int     `json:"chunk_count"`
	TotalTokens int     `json:"total_tokens"`
	IndexedAt   float64 `json:"indexed_at,omitempty"`
}

// A MapDocument is a file with the newest notes on it and on what it holds.
type MapDocument struct {
	Document
	Annotations        []MapNote `json:"annotations"`
	AnnotationsOmitted int       `json:"annotations_omitted,omitempty"`
}

// notesPerDocument is how many of a file's newest notes map shows.
const notesPerDocument = 10

// A MapNote is a note as map shows it.
type MapNote struct {
	ID      int      `json:"id"`
	Content string   `json:"content"`
	Tags    []string `json:"tags"`
	// Stale says that the code has changed since the note was written, and Orphaned that it is gone.
	Stale    bool `json:"stale,omitempty"`
	Orphaned bool `json:"orphaned,omitempty"`
}

// mapNotes gives the first few notes, each cut to so many characters unless that is 0.
func mapNotes(found []notes.Placed, chars int) []MapNote {
	rows := []MapNote{}
	for _, n := range found[:min(len(found), notesPerDocument)] {
		if runes := []rune(n.Content); chars > 0 && len(runes) > chars {
			n.Content = string(runes[:chars]) + "…"
		}
		rows = append(rows, MapNote{n.ID, n.Content, append([]string{}, n.Tags...), n.Stale, n.Orphaned})
	}
	return rows
}

func document(f index.File) Document {
	return Document{f.Path(), f.Chunks(), textfile.Tokens(f.Bytes()), unixSeconds(f.IndexedAt())}
}

func largestFirst(view *index.View, prefix string) []index.File {
	return order.Sorted(view.Under(prefix), func(a, b index.File) int {
		if a.Bytes() != b.Bytes() {
			return cmp.Compare(b.Bytes(), a.Bytes())
		}
		return index.ByPath(a, b)
	})
}

func runMap(c *call.Call, args *mapArgs) (Map, error) {
	prefix, err := c.Prefix(args.PathPrefix)
	if err != nil {
		return Map{}, err
	}
	files := largestFirst(c.View.View, prefix)
	m := Map{TotalDocuments: len(files), IndexHealth: Health(c), Compact: args.Compact, ProjectRoot: c.View.Project.Root}
	for _, f := range files {
		m.TotalTokens += textfile.Tokens(f.Bytes())
	}
	c.Reserve(m)
	catalog := call.NoteCatalog(c)
	m.Documents, err = call.Page(c, "documents", len(files), args.Offset, args.MaxDocuments, func(i int) (MapDocument, error) {
		found := catalog.InFile(files[i])
		d := MapDocument{Document: document(files[i]), Annotations: mapNotes(found, args.MaxAnnotationChars)}
		d.AnnotationsOmitted = notes.Count(found) - len(d.Annotations)
		if args.Compact {
			d.IndexedAt = 0
		}
		return d, nil
	})
	m.DocumentsOmitted = len(files) - len(m.Documents)
	return m, err
}

type fileTreeArgs struct {
	Path       string `json:"path" is:"positional" help:"The project's folder."`
	PathPrefix string `json:"path_prefix" help:"List only paths that start with this."`
	Limit      int    `json:"limit" is:"limit" help:"How many files; as many as fit unless set."`
	Offset     int    `json:"offset" help:"Files to skip."`
}

func (a *fileTreeArgs) ProjectPath() string { return a.Path }

// FileTree is the result of get_file_tree.
type FileTree struct {
	Project    string `json:"project"`
	TotalFiles int    `json:"total_files"`
	CodeFiles  int    `json:"code_files"`
	DocFiles   int    `json:"doc_files"`
	// Languages lists the files' extensions.
	Languages []string `json:"languages"`
	// Tree maps each folder, "." for the root, to the names of its files.
	Tree map[string][]string `json:"tree"`
}

func fileTree(c *call.Call, args *fileTreeArgs) (FileTree, error) {
	prefix, err := c.Prefix(args.PathPrefix)
	if err != nil {
		return FileTree{}, err
	}
	t := FileTree{Project: c.View.Project.Root, Tree: map[string][]string{}}
	type entry struct {
		depth     int
		dir, name string
	}
	var entries []entry
	extensions := map[string]bool{}
	for f := range c.View.Under(prefix) {
		name := f.Path()
		entries = append(entries, entry{strings.Count(name, "/"), path.Dir(name), path.Base(name)})
		switch class := f.Language().Class; {
		case class == lang.Docs:
			t.DocFiles++
		case class != lang.Plain:
			t.CodeFiles++
		}
		if ext := strings.ToLower(path.Ext(name)); ext != "" && f.Language() != lang.Text {
			extensions[ext] = true
		}
	}
	order.Sort(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.dir, b.dir), cmp.Compare(a.name, b.name))
	})
	t.TotalFiles, t.Languages = len(entries), append([]string{}, slices.Sorted(maps.Keys(extensions))...)
	c.Reserve(t)
	names, err := call.Page(c, "files", len(entries), args.Offset, args.Limit, func(i int) (string, error) {
		if i == args.Offset || entries[i].dir != entries[i-1].dir {
			c.Reserve([]string{entries[i].dir})
		}
		return entries[i].name, nil
	})
	for i, name := range names {
		dir := entries[args.Offset+i].dir
		t.Tree[dir] = append(t.Tree[dir], name)
	}
	return t, err
}
