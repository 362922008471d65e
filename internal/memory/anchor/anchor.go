// Package anchor ties stored records to code, and finds that code again after edits and renames.
package anchor

import (
	"fmt"
	"path"
	"slices"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/terms"
)

// Of a file's first landmarkTries symbols, up to maxLandmarks that no other file defines identify it.
const maxLandmarks, landmarkTries = 5, 40

// A Finder makes and follows anchors in one view. It is not safe for concurrent use.
type Finder struct {
	view *index.View
	// ofFile has the anchors made so far, and byHash the view's files once one has gone missing.
	ofFile map[index.FileID]store.Anchor
	byHash map[string][]index.File
	// heirs has the outcome of each search for a missing file, as many records may share one.
	heirs map[string]heir
}

type heir struct {
	file  index.File
	found bool
}

// NewFinder returns a finder that is valid as long as the view.
func NewFinder(v *index.View) *Finder {
	return &Finder{view: v, ofFile: map[index.FileID]store.Anchor{}, heirs: map[string]heir{}}
}

// View returns the view that the finder works in.
func (f *Finder) View() *index.View { return f.view }

// Name returns the name by which an anchor knows a symbol.
func Name(s lang.Symbol) string {
	if s.Owner == "" {
		return s.Name
	}
	return s.Owner + "." + s.Name
}

// definers returns the files whose definitions' names hold every word of a name, which may be a heading.
func (f *Finder) definers(name string) (files []index.FileID) {
	words, held := 0, map[index.FileID]int{}
	for _, word := range terms.Words([]byte(name)) {
		files = nil
		f.view.FilesWithWord(string(terms.AppendFold(nil, word)), func(id index.FileID, hit index.Hit) {
			if hit&index.InName != 0 && held[id] == words {
				held[id], files = words+1, append(files, id)
			}
		})
		words++
	}
	return files
}

// ToFile returns an anchor to a whole file.
func (f *Finder) ToFile(file index.File) store.Anchor {
	a, ok := f.ofFile[file.ID]
	if ok {
		return a
	}
	a = store.Anchor{Path: file.Path(), FileHash: file.Version()}
	symbols := file.Outline().Symbols
	for _, s := range symbols[:min(len(symbols), landmarkTries)] {
		if len(a.Landmarks) < maxLandmarks && len(f.definers(s.Name)) == 1 && !slices.Contains(a.Landmarks, s.Name) {
			a.Landmarks = append(a.Landmarks, s.Name)
		}
	}
	f.ofFile[file.ID] = a
	return a
}

// ToSymbol returns an anchor to a definition.
func (f *Finder) ToSymbol(file index.File, s lang.Symbol) store.Anchor {
	a := f.ToFile(file)
	a.Symbol, a.Line, a.ChunkSum = Name(s), s.Line, file.ChunkAt(s.Line).Checksum()
	return a
}

// ToChunk returns an anchor to a chunk.
func (f *Finder) ToChunk(c index.Chunk) store.Anchor {
	a := f.ToFile(c.File)
	a.ChunkID, a.ChunkSum, a.Line = c.Key(), c.Checksum(), c.StartLine
	if symbols := c.Symbols(); symbols != nil {
		a.Symbol = Name(symbols[0])
	}
	return a
}

// A Place is where an anchor points today.
type Place struct {
	File index.File
	// Chunk and Line are set, and InChunk is true, for an anchor to a chunk or a symbol.
	InChunk bool
	Chunk   index.Chunk
	Line    int
	// Stale says that the text there has changed since the anchor was made.
	Stale bool
}

// Find returns where an anchor points, or false if its target is gone.
func (f *Finder) Find(a store.Anchor) (Place, bool) {
	file, ok := f.File(a)
	if !ok {
		return Place{}, false
	}
	if a.Symbol == "" && a.ChunkID == "" {
		return Place{File: file, Stale: file.Version() != a.FileHash}, true
	}
	var places []Place
	if a.ChunkID != "" {
		for i := range file.Chunks() {
			if c := file.Chunk(i); c.Checksum() == a.ChunkSum {
				places = append(places, Place{file, true, c, c.StartLine, false})
			}
		}
	}
	if places == nil {
		for _, s := range file.Outline().Symbols {
			if a.Symbol != "" && Name(s) == a.Symbol && s.Kind != lang.Impl {
				c := file.ChunkAt(s.Line)
				places = append(places, Place{file, true, c, s.Line, c.Checksum() != a.ChunkSum})
			}
		}
	}
	if places == nil && a.Symbol == "" && a.ChunkSum != 0 && a.Line <= file.Lines() && file.Chunks() > 0 {
		// Text outside any definition has only its position.
		if c := file.ChunkAt(a.Line); c.Kind == 0 || c.Marks&extract.Inside != 0 {
			places = []Place{{file, true, c, c.StartLine, true}}
		}
	}
	if places == nil {
		return Place{}, false
	}
	distance := func(p Place) int { return max(p.Line-a.Line, a.Line-p.Line) }
	return slices.MinFunc(places, func(x, y Place) int { return distance(x) - distance(y) }), true
}

// File returns the file that an anchor is in: the one with its path, or else the one with its old
// content, or else the one that defines most of its landmarks.
func (f *Finder) File(a store.Anchor) (index.File, bool) {
	if file, ok := f.view.Find(a.Path); ok || a.FileHash == "" {
		return file, ok
	}
	key := fmt.Sprintf("%q %s %q", a.Path, a.FileHash, a.Landmarks)
	h, ok := f.heirs[key]
	if !ok {
		h.file, h.found = f.renamed(a)
		f.heirs[key] = h
	}
	return h.file, h.found
}

func (f *Finder) renamed(a store.Anchor) (index.File, bool) {
	if f.byHash == nil {
		f.byHash = map[string][]index.File{}
		for file := range f.view.Under("") {
			if file.Bytes() > 0 {
				f.byHash[file.Version()] = append(f.byHash[file.Version()], file)
			}
		}
	}
	same := f.byHash[a.FileHash]
	if len(same) > 1 {
		same = slices.DeleteFunc(slices.Clone(same), func(file index.File) bool { return path.Base(file.Path()) != path.Base(a.Path) })
	}
	if len(same) == 1 {
		return same[0], true
	}
	votes := map[index.FileID]int{}
	for _, name := range a.Landmarks {
		if definers := f.definers(name); len(definers) == 1 {
			if votes[definers[0]]++; 2*votes[definers[0]] > len(a.Landmarks) {
				return f.view.File(definers[0]), true
			}
		}
	}
	return index.File{}, false
}
