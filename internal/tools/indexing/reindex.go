package indexing

import (
	"fmt"
	"os"
	"path/filepath"

	"stele-context/internal/embed"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

var ReindexTool = call.Declare(call.Tool{
	Name: "reindex", Group: "index", Mode: call.Full, Additive: true, Idempotent: true, OpenWorld: true, OwnView: true,
	AlsoIn:      []call.Mode{call.Stellaris, call.Kalpana},
	Description: "Not needed before searching: the index keeps itself current. Checks every file (force rebuilds), and starts embedding, which sends code to a provider if the user named one.",
	Example:     "reindex --force",
	Text:        render.As(printReindexResult),
}, reindex)

var ReindexFileTool = call.Declare(call.Tool{
	Name: "reindex_file", Group: "index", Mode: call.Full, Additive: true, Idempotent: true, OwnView: true,
	AlsoIn:      []call.Mode{call.Stellaris},
	Description: "Index one file again. Rarely needed: edits are seen without it.",
	Example:     "reindex-file src/main.go",
	Text:        render.As(printReindexFileResult),
}, reindexFile)

type reindexArgs struct {
	Path      string `json:"path" is:"positional" help:"The project's folder."`
	Force     *bool  `json:"force" help:"Build from nothing. True unless set in the kalpana mode."`
	AutoIndex bool   `json:"enable_auto_index" help:"No longer needed: indexing is always automatic."`
}

func (a *reindexArgs) ProjectPath() string { return a.Path }

// ReindexResult is the result of reindex.
type ReindexResult struct {
	Success        bool          `json:"success"`
	Project        string        `json:"project"`
	FilesProcessed int           `json:"files_processed"`
	ChunksCreated  int           `json:"chunks_created"`
	FilesDeleted   int           `json:"files_deleted"`
	AutoIndex      bool          `json:"auto_index"`
	Message        string        `json:"message"`
	Embeddings     *embed.Status `json:"embeddings,omitempty"`
}

func reindex(c *call.Call, args *reindexArgs) (result ReindexResult, err error) {
	since, removedBefore := c.Workspace.Recheck(), c.Workspace.Removed()
	if args.Force != nil && *args.Force || args.Force == nil && c.Host.Options.Mode == call.Kalpana {
		c.Workspace.Discard()
	}
	err = c.Read(func() error {
		result = ReindexResult{
			Success: true, Project: c.View.Project.Root, AutoIndex: true, FilesDeleted: c.Workspace.Removed() - removedBefore,
			Message: fmt.Sprintf("The index is current: %d files, %d chunks.", c.View.Files, c.View.Chunks),
		}
		for f := range c.View.Under("") {
			if !f.IndexedAt().Before(since) {
				result.FilesProcessed++
				result.ChunksCreated += f.Chunks()
			}
		}
		return nil
	})
	if err == nil && !c.Request.IndexOnly {
		result.Embeddings, err = c.EmbedNow()
	}
	if result.Embeddings != nil {
		result.Message += " " + call.DescribeEmbeddings(result.Embeddings)
	}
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

func reindexFile(c *call.Call, args *reindexFileArgs) (result ReindexFileResult, err error) {
	rel, err := c.Rel(args.File)
	if err != nil {
		return result, err
	}
	c.Workspace.Suspect(rel)
	result = ReindexFileResult{Success: true, File: rel}
	err = c.Read(func() error {
		if _, err := os.Lstat(filepath.Join(c.View.Project.Root, rel)); os.IsNotExist(err) {
			result.Action = "deleted"
			return nil
		}
		f, err := c.File(rel)
		if err == nil {
			result.ChunksCreated = new(f.Chunks())
		}
		return err
	})
	return result, err
}
