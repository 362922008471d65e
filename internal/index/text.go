package index

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"stele-context/internal/extract"
	"stele-context/internal/project"
	"stele-context/internal/text/textfile"
)

// A StaleError says that a file is no longer what the view holds. The index keeps no copy of the
// source, so the caller needs a newer view.
type StaleError struct{ Path string }

func (e *StaleError) Error() string {
	return fmt.Sprintf("%s keeps changing while it is read: try again when it is saved", e.Path)
}

// A TextReader reads the text of indexed files. It is not safe for concurrent use.
type TextReader struct {
	project *project.Project
	reader  *project.Reader
	buf     []byte
}

// NewTextReader returns a reader that the caller must close.
func NewTextReader(p *project.Project) *TextReader {
	return &TextReader{project: p, reader: p.NewReader()}
}

// Another returns a second reader of the same project, for another goroutine.
func (r *TextReader) Another() *TextReader { return NewTextReader(r.project) }

// Close releases the reader's open folder.
func (r *TextReader) Close() { r.reader.Close() }

// Text returns a file's text, valid until the next call. If the file has changed, the error is a
// *StaleError.
func (r *TextReader) Text(f File) ([]byte, error) {
	if f.Traits()&extract.Derived != 0 {
		r.buf = f.derivedText(r.buf[:0], 0, f.Bytes())
		return withLines(r.buf, f.Lines()), nil
	}
	name := f.Path()
	raw, err := r.reader.Read(name, r.buf[:0], extract.MaxFileBytes)
	if err != nil {
		return nil, &StaleError{name}
	}
	r.buf = raw
	text := textfile.Decode(raw)
	// A file that has only grown, as a log does all the time, still holds what the view knows of it.
	if len(text) < f.Bytes() || checksum(text[:f.Bytes()]) != le.Uint32(f.record()[fileCRC:]) {
		return nil, &StaleError{name}
	}
	return withLines(text[:f.Bytes()], f.Lines()), nil
}

// ChunkText returns a copy of a chunk's text, reading no more of the file than it must.
func (r *TextReader) ChunkText(c Chunk) (string, error) {
	text, err := r.chunkBytes(c)
	return string(withLines(text, c.EndLine-c.StartLine+1)), err
}

func (r *TextReader) chunkBytes(c Chunk) ([]byte, error) {
	if c.File.Traits()&extract.Derived != 0 {
		return c.File.derivedText(nil, c.Start, c.End), nil
	}
	if c.File.Traits()&extract.Verbatim == 0 {
		text, err := r.Text(c.File)
		if err != nil {
			return nil, err
		}
		return text[c.Start:c.End], nil
	}
	name := c.File.Path()
	text := make([]byte, min(c.End-c.Start, extract.MaxFileBytes))
	if r.reader.ReadAt(name, text, int64(c.Start)) != nil || checksum(text) != c.Checksum() {
		return nil, &StaleError{name}
	}
	return text, nil
}

// Checksum changes when the chunk's text does.
func (c Chunk) Checksum() uint32 { return le.Uint32(c.place()[placeCRC:]) }

// Key returns the id by which agents know the chunk: 32 hex digits that survive edits elsewhere in
// its file. The first 12 come from the path, and the rest from the text and from how many earlier
// chunks have the same text.
func (c Chunk) Key() string {
	earlier := 0
	p, first, sum := c.File.part, c.File.firstChunk(), c.Checksum()
	places := p.read(placesSection, first*placeRecord, c.Number()*placeRecord)
	for at := 0; at < len(places); at += placeRecord {
		if le.Uint32(places[at+placeCRC:]) == sum {
			earlier++
		}
	}
	return c.File.keyPrefix() + c.keySuffix(earlier)
}

// Keys returns the Key of each chunk. Asking them one by one would take quadratic time.
func (f File) Keys() []string {
	keys, prefix, earlier := make([]string, f.Chunks()), f.keyPrefix(), map[uint32]int{}
	for i := range keys {
		c := f.Chunk(i)
		keys[i] = prefix + c.keySuffix(earlier[c.Checksum()])
		earlier[c.Checksum()]++
	}
	return keys
}

func (c Chunk) keySuffix(earlier int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d:%d:%d", c.Checksum(), c.End-c.Start, earlier))
	return hex.EncodeToString(sum[:10])
}

// keyPathBytes is how much of the hash of a path starts the keys of its chunks.
const keyPathBytes = 6

func (f File) keyPrefix() string {
	sum := sha256.Sum256(f.part.path(f.n))
	return hex.EncodeToString(sum[:keyPathBytes])
}

// FindChunk returns the chunk with that key.
func (v *View) FindChunk(key string) (Chunk, bool) {
	for _, f := range v.filesByKeyPrefix()[key[:min(len(key), 2*keyPathBytes)]] {
		earlier := map[uint32]int{}
		for i := range f.Chunks() {
			c := f.Chunk(i)
			if c.keySuffix(earlier[c.Checksum()]) == key[2*keyPathBytes:] {
				return c, true
			}
			earlier[c.Checksum()]++
		}
	}
	return Chunk{}, false
}

// filesByKeyPrefix hashes the view's paths once, so that a bulk call does not do it for every key.
func (v *View) filesByKeyPrefix() map[string][]File {
	if known := v.byKeyPrefix.Load(); known != nil {
		return *known
	}
	files := make(map[string][]File, v.Files)
	for f := range v.Under("") {
		prefix := f.keyPrefix()
		files[prefix] = append(files[prefix], f)
	}
	v.byKeyPrefix.Store(&files)
	return files
}
