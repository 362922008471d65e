// Package lang outlines source files.
package lang

// Class is the broad sort of a file.
type Class uint8

// The classes of file.
const (
	Code Class = iota
	Docs
	Data
	Plain // text in no known language
)

// A Language is the table that drives the scanner for one kind of file.
type Language struct {
	Name       string
	Class      Class
	Family     string
	Extensions []string
}

// Text is the language of any file that no other claims.
var Text = &Language{Name: "text", Class: Plain}

func Detect(path string, text []byte) *Language { return Text }
func ByName(name string) *Language              { return nil }
func All() []*Language                          { return []*Language{Text} }
func (l *Language) IsTest(path string) bool     { return false }

type Scanner struct{}

func (s *Scanner) Outline(l *Language, text []byte) Outline                  { return Outline{} }
func (s *Scanner) Mask(l *Language, text []byte) (code []byte, spans []Span) { return text, nil }
