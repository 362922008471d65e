package tools

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph"
	"stele-context/internal/graph/xref"
	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/project/gitdiff"
	"stele-context/internal/text/terms"
)

// origins returns the definitions that a trace starts from, and a name for them.
func (c *call) origins(args *impactArgs) (string, []*graph.Reach, error) {
	var defs []xref.Definition
	var name string
	switch named := args.Symbol != "" || args.DocumentPath != ""; {
	case args.Base != "" && (named || args.ChunkID != ""), args.ChunkID != "" && named:
		return "", nil, usageError("impact_radius was given more than one place to start.", "Give one of symbol, document_path, chunk_id and base.")
	case args.Base != "":
		origins, err := c.changedSince(args.Base)
		return args.Base, origins, err
	case args.Symbol != "":
		found, err := c.definitions(symbolPick{args.Symbol, args.DocumentPath, args.Line})
		if err != nil {
			return "", nil, err
		}
		if name, defs = args.Symbol, xref.Principal(found); len(defs) == 0 {
			return "", nil, &Error{Message: c.notDefined(args.Symbol)}
		} else if len(defs) > 1 {
			c.notice("This starts from all %d definitions; Type.name or document_path picks one.", len(defs))
		}
	case args.ChunkID != "":
		chunk, ok := c.view.FindChunk(args.ChunkID)
		if !ok {
			return "", nil, &Error{Message: fmt.Sprintf("No chunk has the id %q.", args.ChunkID), Hint: "An id changes with its text: search again."}
		}
		name, defs = args.ChunkID, graph.Within(chunk.File, chunk.StartLine, chunk.EndLine)
	case args.DocumentPath != "":
		f, err := c.file(args.DocumentPath)
		if err != nil {
			return "", nil, err
		}
		name, defs = f.Path(), graph.Within(f, 1, f.Lines())
		if args.Line > 0 {
			defs = graph.Within(f, args.Line, args.Line)
		}
	default:
		return "", nil, usageError("impact_radius needs a place to start.", `Give symbol, document_path or chunk_id, or base="HEAD" for the uncommitted changes.`)
	}
	return name, asOrigins(defs), nil
}

func asOrigins(defs []xref.Definition) (origins []*graph.Reach) {
	for _, d := range defs {
		origins = append(origins, &graph.Reach{Definition: d, At: d.Line})
	}
	return origins
}

// changedSince returns the definitions that were edited, added or removed since a git revision.
func (c *call) changedSince(base string) (origins []*graph.Reach, err error) {
	diff, err := gitdiff.Since(c.ctx, c.view.Project.Root, base)
	if err != nil {
		return nil, &Error{Message: err.Error(), Hint: "base is a commit, branch or tag of the project's repository, such as HEAD or main. It needs git."}
	}
	reader := index.NewTextReader(c.view.Project)
	defer reader.Close()
	var removed []*graph.Reach
	for _, change := range diff.Changes {
		f, indexed := c.view.Find(change.Path)
		if indexed && f.Language().Class == lang.Code {
			text, err := reader.Text(f)
			if err != nil {
				return nil, err
			}
			var defs []xref.Definition
			for _, lines := range change.Lines {
				defs = append(defs, graph.Within(f, lines.First, lines.Last)...)
			}
			origins = append(origins, asOrigins(distinct(append(defs, usersOfChangedImports(f, change.Lines, text)...)))...)
		}
		if !change.Added && (indexed || change.Deleted) && !project.IsSecret(change.Path) {
			gone, err := c.removedFrom(diff, change.Path, f, indexed)
			if err != nil {
				return nil, err
			}
			removed = append(removed, gone...)
		}
	}
	if len(origins)+len(removed) == 0 {
		c.notice("No definition differs from %s; %s did.", base, countOf(len(diff.Changes), "file", "files"))
	}
	// What is gone comes first, as its users are surely broken.
	return append(removed, origins...), nil
}

func distinct(defs []xref.Definition) []xref.Definition {
	slices.SortFunc(defs, func(a, b xref.Definition) int { return a.Index - b.Index })
	return slices.CompactFunc(defs, xref.Definition.Is)
}

// usersOfChangedImports returns the definitions that hold a name which a changed import brings in.
func usersOfChangedImports(f index.File, changed []gitdiff.Range, text []byte) (defs []xref.Definition) {
	outline, names := f.Outline(), map[string]bool{}
	for _, imp := range outline.Imports {
		if slices.ContainsFunc(changed, func(r gitdiff.Range) bool { return r.First <= imp.Line && imp.Line <= r.Last }) {
			if imp.Alias != "" || imp.Names == nil {
				names[cmp.Or(imp.Alias, xref.LastSegment(path.Base(imp.Path)))] = true
			}
			for _, b := range imp.Names {
				names[cmp.Or(b.Alias, b.Name)] = true
			}
		}
	}
	if len(names) == 0 {
		return nil
	}
	for n, line := range bytes.Split(text, []byte("\n")) {
		for _, word := range terms.Words(line) {
			if names[string(word)] {
				defs = append(defs, graph.Within(f, n+1, n+1)...)
				break
			}
		}
	}
	return defs
}

// removedFrom returns the definitions that a file had at the revision and has no longer.
func (c *call) removedFrom(diff *gitdiff.Diff, name string, now index.File, exists bool) (removed []*graph.Reach, err error) {
	extractor := extract.Extractor{Config: c.view.Tree.Config()}
	if extract.Language(extractor.Config, name, nil).Class != lang.Code {
		return nil, nil
	}
	before, err := diff.Before(c.ctx, name)
	if err != nil {
		return nil, err
	}
	kept := map[string]bool{}
	if exists {
		for _, s := range now.Outline().Symbols {
			kept[qualified(s)] = true
		}
	}
	symbols := extractor.Extract(name, before).Outline.Symbols
	for i, s := range symbols {
		if graph.Unit(now, symbols, i).Index == i && !kept[qualified(s)] {
			kept[qualified(s)] = true
			removed = append(removed, &graph.Reach{Definition: xref.Definition{Symbol: s}, Removed: true})
		}
	}
	return removed, nil
}
