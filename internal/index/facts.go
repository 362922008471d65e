package index

import (
	"strings"

	"stele-context/internal/extract/facts"
	"stele-context/internal/text/terms"
)

// A factsWriter stores the facts of files, and each of their names once for the whole segment.
type factsWriter struct {
	data    []byte
	names   interner[struct{}]
	encoder facts.Encoder
	name    []byte
}

func (w *factsWriter) write(f *facts.File) { w.data = w.encoder.Append(w.data, f, w.nameID) }

func (w *factsWriter) nameID(name string) uint32 {
	w.name = append(w.name[:0], name...)
	id, _, _ := w.names.intern(w.name)
	return id
}

// starts returns the offset of each name, and then their end.
func (w *factsWriter) starts() []byte {
	starts := make([]byte, 0, 4*len(w.names.entries)+4)
	for _, e := range w.names.entries {
		starts = le.AppendUint32(starts, e.start)
	}
	return le.AppendUint32(starts, uint32(len(w.names.keys)))
}

func (w *factsWriter) reset() {
	w.data = w.data[:0]
	w.names.reset()
}

// addBases marks the words that name base types, so that subtypes are found without reading every user.
func (b *Builder) addBases(f *facts.File) {
	for _, ref := range f.Refs {
		if ref.Role != facts.Base {
			continue
		}
		b.name = append(b.name[:0], f.NameOf(ref.Expr)...)
		for _, word := range terms.Words(b.name) {
			if len(word) <= terms.MaxWord {
				b.folded = terms.AppendFold(b.folded[:0], word)
				b.words.add(b.words.id(b.folded), 1, InBase)
			}
		}
	}
}

// Interface returns the file's facts without its references.
func (f File) Interface() *facts.File { return f.facts(false) }

// Facts returns the file's references and bindings, without the details of its symbols.
func (f File) Facts() *facts.File { return f.facts(true) }

func (f File) facts(withBody bool) *facts.File {
	// All the names of a file share a few blocks of memory.
	var names strings.Builder
	stored := facts.Stored{Data: f.part.span(factsSection, f.n, fileFacts), Symbols: u32(f.record(), fileSymbols), Lines: f.Lines()}
	stored.Name = func(id int) string {
		bounds := f.part.read(spellingStartsSection, 4*id, 8)
		name := f.part.read(spellingsSection, u32(bounds, 0), u32(bounds, 4)-u32(bounds, 0))
		must(len(name) <= facts.MaxNameBytes)
		if names.Cap()-names.Len() < len(name) {
			names.Reset()
			names.Grow(max(len(name), min(len(stored.Data), 4<<10)))
		}
		names.Write(name)
		return names.String()[names.Len()-len(name):]
	}
	decoded, err := stored.Decode(withBody)
	must(err == nil)
	return decoded
}
