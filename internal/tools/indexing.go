package tools

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/textfile"
)

var indexTool = declare(Tool{
	Name: "index", Group: "index", Mode: Lite, ownView: true,
	Description: "Report what is indexed under paths. Not needed before searching: the index keeps itself current.",
	Example:     "index src",
}, runIndex)

var reindexTool = declare(Tool{
	Name: "reindex", Group: "index", Mode: Full, ownView: true,
	Description: "Check every file again; force rebuilds the index from nothing. Rarely needed: it keeps itself current.",
	Example:     "reindex --force",
}, reindex)

var reindexFileTool = declare(Tool{
	Name: "reindex_file", Group: "index", Mode: Full, ownView: true,
	Description: "Index one file again. Rarely needed: edits are seen without it.",
	Example:     "reindex-file src/main.go",
}, reindexFile)

// compactRows is how many rows a list of index has unless all are asked for.
const compactRows = 20

type indexArgs struct {
	Paths []string `json:"paths" is:"required" cli:"." help:"Files and folders."`
	Force bool     `json:"force_reindex" alias:"force" help:"Read them again even if unchanged."`
	Full  bool     `json:"full" cli:"true" is:"limit" help:"List every file, unchanged ones too."`
}

// IndexResult is the result of index.
type IndexResult struct {
	Indexed   []IndexedFile `json:"indexed"`
	Skipped   []SkippedFile `json:"skipped"`
	Errors    []PathError   `json:"errors"`
	Conflicts []PathError   `json:"conflicts"`
	// The totals are those of the files just indexed.
	TotalChunks    int `json:"total_chunks"`
	TotalTokens    int `json:"total_tokens"`
	IndexedCount   int `json:"indexed_count"`
	SkippedCount   int `json:"skipped_count"`
	UnchangedCount int `json:"unchanged_count"`
	// Hint is set when a list was cut.
	Hint string `json:"hint,omitempty"`
}

// An IndexedFile was read into the index by this call.
type IndexedFile struct {
	Path        string `json:"path"`
	ChunkCount  int    `json:"chunk_count"`
	TotalTokens int    `json:"total_tokens"`
	Modality    string `json:"modality"`
}

// A SkippedFile was unchanged, or is left out of the index.
type SkippedFile struct {
	Path       string `json:"path"`
	Reason     string `json:"reason"`
	ChunkCount int    `json:"chunk_count"`
}

// A PathError is a path that could not be dealt with.
type PathError struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

func runIndex(c *call, args *indexArgs) (result IndexResult, err error) {
	since := c.workspace.Recheck()
	if args.Force {
		err = c.read(func() error {
			files, _, _ := c.named(args.Paths)
			for _, f := range files {
				if f.IndexedAt().Before(since) {
					c.workspace.Suspect(f.Path())
				}
			}
			return nil
		})
	}
	if err == nil {
		err = c.read(func() error { result = c.indexReport(args, since); return nil })
	}
	return result, err
}

// named returns the files at or under the paths, sorted, what the walk left out there, and the bad paths.
func (c *call) named(paths []string) (files []index.File, skipped []SkippedFile, errs []PathError) {
	found, leftOut := map[index.FileID]index.File{}, map[string]project.Skip{}
	for _, arg := range paths {
		rel, err := c.rel(arg)
		if err != nil {
			errs = append(errs, PathError{arg, err.Error()})
			continue
		}
		for f := range c.view.At(rel) {
			found[f.ID] = f
		}
		for skip := range c.view.Tree.Skipped() {
			if rel == "" || strings.HasPrefix(skip.Path, rel+"/") {
				leftOut[skip.Path] = skip
			}
		}
		if skip, ok := c.view.Tree.Why(rel); ok {
			leftOut[rel] = skip
		} else if _, err := os.Lstat(filepath.Join(c.view.Project.Root, rel)); err != nil {
			errs = append(errs, PathError{rel, "no such file or folder"})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(leftOut)) {
		skipped = append(skipped, SkippedFile{Path: name, Reason: leftOut[name].Reason + ": " + leftOut[name].Rule})
	}
	return slices.SortedFunc(maps.Values(found), index.ByPath), skipped, errs
}

func (c *call) indexReport(args *indexArgs, since time.Time) IndexResult {
	files, skipped, errs := c.named(args.Paths)
	r := IndexResult{Errors: append([]PathError{}, errs...), Conflicts: []PathError{}, SkippedCount: len(skipped)}
	for _, f := range files {
		switch {
		case f.Skip() != "":
			r.SkippedCount++
			skipped = append(skipped, SkippedFile{Path: f.Path(), Reason: f.Skip()})
		case f.IndexedAt().Before(since):
			r.UnchangedCount++
			if args.Full {
				skipped = append(skipped, SkippedFile{f.Path(), "Unchanged", f.Chunks()})
			}
		default:
			row := IndexedFile{f.Path(), f.Chunks(), textfile.Tokens(f.Bytes()), extract.Modality(f.Language())}
			r.Indexed = append(r.Indexed, row)
			r.TotalChunks += row.ChunkCount
			r.TotalTokens += row.TotalTokens
		}
	}
	r.IndexedCount = len(r.Indexed)
	limit := compactRows
	if args.Full {
		limit = 0
	}
	r.Indexed, r.Skipped = pageOf(c, "indexed", r.Indexed, 0, limit), pageOf(c, "skipped", skipped, 0, limit)
	if t := c.notes.Truncated; t != nil {
		r.Hint = fmt.Sprintf("%d rows are not shown: pass full=true, or page through the files with map.", t.Items)
		t.Hint, t.NextOffset = r.Hint, 0
	}
	return r
}

type reindexArgs struct {
	Path      string `json:"path" is:"positional" help:"The project's folder."`
	Force     *bool  `json:"force" help:"Build from nothing. True unless set in the kalpana mode."`
	AutoIndex bool   `json:"enable_auto_index" help:"No longer needed: indexing is always automatic."`
}

func (a *reindexArgs) projectPath() string { return a.Path }

// ReindexResult is the result of reindex.
type ReindexResult struct {
	Success        bool   `json:"success"`
	Project        string `json:"project"`
	FilesProcessed int    `json:"files_processed"`
	ChunksCreated  int    `json:"chunks_created"`
	FilesDeleted   int    `json:"files_deleted"`
	AutoIndex      bool   `json:"auto_index"`
	Message        string `json:"message"`
}

func reindex(c *call, args *reindexArgs) (result ReindexResult, err error) {
	since, removedBefore := c.workspace.Recheck(), c.workspace.Removed()
	if args.Force != nil && *args.Force || args.Force == nil && c.host.options.Mode == Kalpana {
		c.workspace.Discard()
	}
	err = c.read(func() error {
		result = ReindexResult{
			Success: true, Project: c.view.Project.Root, AutoIndex: true, FilesDeleted: c.workspace.Removed() - removedBefore,
			Message: fmt.Sprintf("The index is current: %d files, %d chunks.", c.view.Files, c.view.Chunks),
		}
		for f := range c.view.Under("") {
			if !f.IndexedAt().Before(since) {
				result.FilesProcessed++
				result.ChunksCreated += f.Chunks()
			}
		}
		return nil
	})
	return result, err
}

type reindexFileArgs struct {
	File string `json:"file" is:"required" help:"The file's path."`
}

// ReindexFileResult is the result of reindex_file. A file that is gone has the action "deleted".
type ReindexFileResult struct {
	Success       bool   `json:"success"`
	Action        string `json:"action,omitempty"`
	File          string `json:"file"`
	ChunksCreated *int   `json:"chunks_created,omitempty"`
}

func reindexFile(c *call, args *reindexFileArgs) (result ReindexFileResult, err error) {
	rel, err := c.rel(args.File)
	if err != nil {
		return result, err
	}
	c.workspace.Suspect(rel)
	result = ReindexFileResult{Success: true, File: rel}
	err = c.read(func() error {
		if _, err := os.Lstat(filepath.Join(c.view.Project.Root, rel)); os.IsNotExist(err) {
			result.Action = "deleted"
			return nil
		}
		f, err := c.file(rel)
		if err == nil {
			result.ChunksCreated = new(f.Chunks())
		}
		return err
	})
	return result, err
}
