package xref

import (
	"context"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

// maxTries bounds how many occurrences of one name in one file are resolved. The rest seldom mean
// anything new.
const maxTries = 8

// A Reading asks what some lines of a file use.
type Reading struct {
	File index.File
	// First and Last are the lines to read; zeros mean all.
	First, Last int
	// Wanted, if set, picks the names worth resolving. A qualified one follows a dot.
	Wanted func(name []byte, qualified bool) bool
}

// A Use is the first line at which a reading resolves to a definition.
type Use struct {
	Line   int
	Target Definition
}

// Uses returns, for each reading, the definitions outside its lines that it resolves to.
func (p *Project) Uses(ctx context.Context, readings []Reading) ([][]Use, error) {
	defer p.rest()
	uses := make([][]Use, len(readings))
	err := p.inParallel(ctx, len(readings), func(r *resolver, i int) { uses[i] = r.uses(readings[i]) })
	return uses, err
}

func (r *resolver) uses(reading Reading) (uses []Use) {
	f := reading.File
	if f.Language().Class != lang.Code || f.Traits()&(extract.Minified|extract.Derived) != 0 {
		return nil
	}
	if reading.Last == 0 {
		reading.Last = f.Lines()
	}
	type place struct {
		file  index.FileID
		index int
	}
	s, tries, seen := r.read(f), map[string]*int{}, map[place]bool{}
	for i := s.firstOn(reading.First); s.has(i) && s.line(i) <= reading.Last; i++ {
		if s.kind(i) != word || reading.Wanted != nil && !reading.Wanted(s.bytes(i), s.kind(i-1) == dot) {
			continue
		}
		n := tries[string(s.bytes(i))]
		if n == nil {
			n = new(int)
			tries[s.name(i)] = n
		}
		if _, isDeclaration := s.declared[i]; isDeclaration || *n == maxTries {
			continue
		}
		*n++
		m := r.resolve(s, i)
		for _, d := range m.defs {
			isOwn := d.File.ID == f.ID && reading.First <= d.Line && d.Line <= reading.Last
			if at := (place{d.File.ID, d.Index}); m.kind != foreign && !isOwn && !seen[at] {
				seen[at], uses = true, append(uses, Use{s.line(i), d})
			}
		}
	}
	return uses
}
