package usage

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"stele-context/internal/sys/osfile"
	"stele-context/internal/text/textfile"
)

// A position is how far a transcript has been read, with what is needed to go on from there.
type position struct {
	bookmark
	Skipped int `json:"skipped,omitempty"`
	// The latest prompts. Older versions of Claude Code mix a subagent's lines with its parent's.
	Prompt          promptClass `json:"prompt,omitempty"`
	SidechainPrompt promptClass `json:"sidechain_prompt,omitempty"`
}

// A transcript gathers the responses of one file.
type transcript struct {
	position
	// An advisor's reply follows the response that asked for it.
	entries []entry
	// session stands in where a line names none.
	session string
	line    transcriptLine
}

// readTranscript reads a file from a position, or from its start if it has not simply grown.
func readTranscript(ctx context.Context, lines *lineReader, path string, from position) (position, []entry, error) {
	f, err := os.Open(path)
	if err != nil {
		return from, nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return from, nil, err
	}
	stamp := osfile.StampOf(info)
	t := transcript{session: sessionOfPath(path)}
	if from.continues(f, stamp) {
		t.position = from
	}
	if head := make([]byte, 2); t.Offset == 0 {
		if n, _ := f.ReadAt(head, 0); string(head[:n]) == "\xff\xfe" || string(head[:n]) == "\xfe\xff" {
			return from, nil, errors.New("it is in UTF-16; save it as UTF-8")
		}
	}
	if err := t.read(ctx, lines, io.NewSectionReader(f, t.Offset, stamp.Size-t.Offset)); err != nil {
		return from, nil, err
	}
	t.bookmark, err = bookmarkAt(f, stamp, t.Offset)
	return t.position, t.entries, err
}

func sessionOfPath(path string) string {
	if parent, _, ok := strings.Cut(filepath.ToSlash(path), "/subagents/"); ok {
		path = parent
	}
	return strings.ToValidUTF8(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), string(utf8.RuneError))
}

func (t *transcript) read(ctx context.Context, lines *lineReader, r io.Reader) error {
	for lines.reset(r); ctx.Err() == nil; {
		text, size, err := lines.next()
		if err == io.EOF {
			// A last line without its newline counts if it is whole, and is read again next time.
			t.add(text)
			return nil
		}
		if err != nil {
			return err
		}
		if size > maxLineBytes || !t.add(text) {
			t.Skipped++
		}
		t.Offset += size
	}
	return ctx.Err()
}

// add takes in one line, and reports whether it is well-formed.
func (t *transcript) add(text []byte) bool {
	if len(text) > 0 && text[0] != '{' {
		text = textfile.Decode(text)
	}
	text = bytes.TrimSpace(text)
	l := &t.line
	if !l.parse(text) {
		return false
	}
	prompt := &t.Prompt
	if l.sidechain {
		prompt = &t.SidechainPrompt
	}
	switch {
	case l.kind.is("user"):
		if class := l.prompt(); class != 0 {
			*prompt = class
		}
	case l.kind.is("progress") && l.wrapped != nil:
		session, folder, wrapped := l.session, l.folder, l.wrapped
		l.parse(wrapped)
		// As a sidechain line, a partial copy here cannot displace the subagent's own final line.
		l.session, l.folder, l.sidechain = session, folder, true
		return t.addResponse(wrapped, 0)
	default:
		return t.addResponse(text, *prompt)
	}
	return true
}

func (t *transcript) addResponse(text []byte, prompt promptClass) bool {
	if !t.line.billed() {
		return true
	}
	e, ok := t.line.entry(text)
	if !ok {
		return false
	}
	e.origin, e.prompt = t.line.origin(t.session), prompt
	if last := len(t.entries) - 1; last >= 0 && t.entries[last].id == e.id {
		t.entries[last].absorb(e)
	} else {
		t.entries = append(t.entries, e)
	}
	for n := range t.line.advice {
		t.entries = append(t.entries, t.line.adviceEntry(n, &e))
	}
	return true
}
