package exact

import (
	"cmp"
	"slices"

	"stele-context/internal/query/grep"
	"stele-context/internal/tools/call"
)

const (
	// contextBytes is shared among the lines of one row, so that a single row fits a reply.
	contextBytes = 4000
	// MaxRepeats ends a page of repeated lines, which cost time but hardly any room.
	MaxRepeats     = 1000
	maxAlsoInFiles = 5
	// groupFrameBytes covers the keys around one group's rows.
	groupFrameBytes = 40
)

// A grepPage turns consecutive matches into the rows of agent_grep until its room is used up.
type grepPage struct {
	args *agentGrepArgs
	room int

	rows []*GrepRow
	// alike holds the one or two rows that have each excerpt.
	alike map[string][]*GrepRow
	keys  map[string]bool
	// shown counts the matches taken, and repeats those among them without a row.
	shown, repeats int

	source grep.Source
}

// add takes a match if it fits, and reports whether to go on. The first always fits, so that
// paging advances.
func (p *grepPage) add(m grep.Match) bool {
	row := &GrepRow{Page: m.Chunk.Page(), Cell: m.Chunk.Cell(), Line: m.Line, path: m.Chunk.File.Path()}
	if n := p.args.ContextLines; n > 0 {
		row.Excerpt, row.ExcerptLine = m.Context(n, min(call.ExcerptBytes, contextBytes/(2*n+1)))
	} else {
		row.Excerpt = m.Excerpt(call.ExcerptBytes)
	}
	p.describe(row, m)

	earlier := p.alike[p.likeness(row)]
	if p.args.Deduplicate && len(earlier) == 2 {
		return p.collapse(earlier[0], earlier[1], row) && p.repeats < MaxRepeats
	}
	size := row.size()
	if !p.keys[row.key] {
		size += len(call.Encode(row.key)) + groupFrameBytes
	}
	if !p.take(size) {
		return false
	}
	p.rows, p.keys[row.key] = append(p.rows, row), true
	p.alike[p.likeness(row)] = append(earlier, row)
	return true
}

// likeness is what repeats share. They may lie in other files, but a scope or class keeps its own.
func (p *grepPage) likeness(row *GrepRow) string {
	if p.args.GroupBy == "file" {
		return row.Excerpt
	}
	return row.key + "\n" + row.Excerpt
}

func (p *grepPage) take(size int) bool {
	if size > p.room && p.shown > 0 {
		return false
	}
	p.room -= size
	p.shown++
	return true
}

// describe fills in what the arguments ask to know about a match, and its group.
func (p *grepPage) describe(row *GrepRow, m grep.Match) {
	if p.args.IncludeScope {
		row.Scope = new(p.source.Scope(m))
	}
	if p.args.Classify {
		row.Classification = p.source.Classify(m)
	}
	switch p.args.GroupBy {
	case "scope":
		row.key, row.File = cmp.Or(p.source.Scope(m), "(top level)"), row.path
	case "classification":
		row.key, row.File = string(p.source.Classify(m)), row.path
	default:
		row.key = row.path
	}
}

// collapse makes first stand for the repeat, and for second if it does not yet.
func (p *grepPage) collapse(first, second, repeat *GrepRow) bool {
	merged, freed := *first, 0
	if !second.absorbed {
		merged.absorb(second)
		freed = second.size()
	}
	merged.absorb(repeat)
	if !p.take(merged.size() - first.size() - freed) {
		return false
	}
	p.repeats += merged.AlsoIn - first.AlsoIn
	*first, second.absorbed = merged, true
	return true
}

func (r *GrepRow) absorb(repeat *GrepRow) {
	r.AlsoIn++
	if repeat.path != r.path && len(r.AlsoInFiles) < maxAlsoInFiles && !slices.Contains(r.AlsoInFiles, repeat.path) {
		r.AlsoInFiles = append(r.AlsoInFiles, repeat.path)
	}
}

func (r *GrepRow) size() int { return len(call.Encode(r)) + 1 }

// groups returns the rows by key, in order of first appearance.
func (p *grepPage) groups(found *grep.Result) []GrepGroup {
	groups, place := []GrepGroup{}, map[string]int{}
	for _, row := range p.rows {
		if row.absorbed {
			continue
		}
		if _, ok := place[row.key]; !ok {
			place[row.key] = len(groups)
			groups = append(groups, GrepGroup{Key: row.key})
		}
		g := &groups[place[row.key]]
		g.Count += 1 + row.AlsoIn
		g.Matches = append(g.Matches, row)
	}
	if p.args.GroupBy == "file" {
		for _, f := range found.Files {
			if i, ok := place[f.File.Path()]; ok {
				groups[i].Count = f.Matches
			}
		}
	}
	return groups
}
