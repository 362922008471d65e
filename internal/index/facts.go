package index

import (
	"bytes"
	"encoding/json"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/routes"
	"stele-context/internal/text/terms"
)

// A factsWriter stores the facts of files, and each of their names once for the whole segment.
type factsWriter struct {
	data    []byte
	names   interner[struct{}]
	encoder facts.Encoder
	name    []byte
}

// write puts a file's routes first, as one line of JSON, if its traits say that it has any.
func (w *factsWriter) write(f *extract.Facts) {
	if f.Traits&webTraits != 0 {
		line, _ := json.Marshal(f.Routes) // Numbers and strings cannot fail.
		w.data = append(append(w.data, line...), '\n')
	}
	w.data = w.encoder.Append(w.data, &f.Code, w.nameID)
}

const webTraits = extract.Routes | extract.Requests

// storedFacts returns the two parts of a file's facts.
func (f File) storedFacts() (routes, code []byte) {
	code = f.part.span(factsSection, f.n, fileFacts)
	if f.Traits()&webTraits != 0 {
		routes, code, _ = bytes.Cut(code, []byte("\n"))
	}
	return routes, code
}

// Routes returns what the file says about URLs.
func (f File) Routes() (found []routes.Fact) {
	if stored, _ := f.storedFacts(); stored != nil {
		must(json.Unmarshal(stored, &found) == nil)
	}
	for _, fact := range found {
		must(1 <= fact.Line && fact.Line <= max(1, f.Lines()))
	}
	return found
}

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
	_, code := f.storedFacts()
	stored := facts.Stored{Data: code, Symbols: u32(f.record(), fileSymbols), Lines: f.Lines()}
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
