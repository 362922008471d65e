package deps

import (
	"fmt"

	"stele-context/internal/graph"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/project/gitdiff"
	"stele-context/internal/text/plural"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/symbols"
)

// impactOrigins returns the definitions that a trace starts from, and a name for them.
func impactOrigins(c *call.Call, args *impactArgs) (string, []*graph.Reach, error) {
	var defs []resolve.Definition
	var name string
	switch named := args.Symbol != "" || args.DocumentPath != ""; {
	case args.Base != "" && (named || args.ChunkID != ""), args.ChunkID != "" && named:
		return "", nil, call.UsageError("impact_radius was given more than one place to start.", "Give one of symbol, document_path, chunk_id and base.")
	case args.Base != "":
		origins, err := originsSince(c, args.Base)
		return args.Base, origins, err
	case args.Symbol != "":
		found, err := symbols.Picked(c, symbols.Pick{Symbol: args.Symbol, DocumentPath: args.DocumentPath, Line: args.Line})
		if err != nil {
			return "", nil, err
		}
		if name, defs = args.Symbol, resolve.Principal(found); len(defs) == 0 {
			return "", nil, &call.Error{Message: symbols.NotDefined(c, args.Symbol)}
		} else if len(defs) > 1 {
			c.Notice("This starts from all %d definitions; Type.name or document_path picks one.", len(defs))
		}
	case args.ChunkID != "":
		chunk, ok := c.View.FindChunk(args.ChunkID)
		if !ok {
			return "", nil, &call.Error{Message: fmt.Sprintf("No chunk has the id %q.", args.ChunkID), Hint: "An id changes with its text: search again."}
		}
		name, defs = args.ChunkID, graph.Within(chunk.File, chunk.StartLine, chunk.EndLine)
	case args.DocumentPath != "":
		f, err := c.File(args.DocumentPath)
		if err != nil {
			return "", nil, err
		}
		name, defs = f.Path(), graph.Within(f, 1, f.Lines())
		if args.Line > 0 {
			defs = graph.Within(f, args.Line, args.Line)
		}
	default:
		return "", nil, call.UsageError("impact_radius needs a place to start.", `Give symbol, document_path or chunk_id, or base="HEAD" for the uncommitted changes.`)
	}
	return name, graph.Origins(defs), nil
}

// originsSince returns the definitions that were edited, added or removed since a git revision.
func originsSince(c *call.Call, base string) ([]*graph.Reach, error) {
	diff, err := gitdiff.Since(c.Ctx, c.View.Project.Root, base, false)
	if err != nil {
		return nil, &call.Error{Message: err.Error(), Hint: "base is a commit, branch or tag of the project's repository, such as HEAD, main or main...HEAD. It needs git."}
	}
	reader := index.NewTextReader(c.View.Project)
	defer reader.Close()
	origins, err := graph.OriginsOfDiff(c.Ctx, c.View.View, reader, c.View.Tree.Config(), diff)
	if err == nil && len(origins) == 0 {
		c.Notice("No definition differs from %s; %s did.", base, plural.Count(len(diff.Changes), "file", "files"))
	}
	return origins, err
}
