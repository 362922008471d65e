package lang

import "bytes"

// A heredoc is a string that starts on the next line and runs to a line that starts with its tag.
type heredoc struct{ tag []byte }

// heredocs returns the literals for here-documents opened by open, such as "<<". The tag may follow
// a - or ~ and may be quoted. when, which may be nil, tells an opener from a shift operator.
func heredocs(open string, when func(m *masker, at int) bool) []literal {
	opener := func(m *masker, at int) int {
		i := at + len(open)
		if c := byteAt(m.text, i); c == '-' || c == '~' {
			i++
		}
		i = skipBlanks(m.text, i)
		quote := byteAt(m.text, i)
		if quote == '"' || quote == '\'' || quote == '\\' {
			i++
		}
		end := wordEnd(m.text, i)
		if end == i || isDigit(m.text[i]) {
			return at
		}
		m.heredocs = append(m.heredocs, heredoc{m.text[i:end]})
		if (quote == '"' || quote == '\'') && byteAt(m.text, end) == quote {
			end++
		}
		return m.str(at, end, end, end)
	}
	return []literal{{open: open, when: when, scan: opener}, {open: "\n", scan: heredocBodies}}
}

// heredocBodies masks the here-documents that wait at the newline at offset at.
func heredocBodies(m *masker, at int) int {
	for _, doc := range m.heredocs {
		if end := m.heredocEnd(doc, at); end > at {
			at = m.str(at, at, end, end)
		}
	}
	m.heredocs = m.heredocs[:0]
	return at
}

// heredocEnd returns the end of the closing tag, or 0 if there is none.
func (m *masker) heredocEnd(doc heredoc, at int) int {
	if m.fuel <= 0 {
		return 0
	}
	for i := at; i < len(m.text); i = lineEnd(m.text, i) {
		i = skipBlanks(m.text, i+1)
		if end := wordEnd(m.text, i); bytes.Equal(m.text[i:end], doc.tag) {
			return end
		}
	}
	m.fuel -= len(m.text) - at
	return 0
}
