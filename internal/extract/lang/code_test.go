package lang

import (
	"flag"
	"fmt"
	"os"
	"testing"
)

var showFacts = flag.String("facts", "", "print the facts of this `file`")

// TestShowFacts is for those who write a grammar: go test -run ShowFacts -v -facts FILE.
func TestShowFacts(t *testing.T) {
	if *showFacts == "" {
		t.Skip("no file was named")
	}
	text, err := os.ReadFile(*showFacts)
	if err != nil {
		t.Fatal(err)
	}
	var s Scanner
	l := Detect(*showFacts, text)
	outline := s.Outline(l, text)
	f := s.Facts(l, *showFacts, text)
	if len(f.Details) != len(outline.Symbols) {
		t.Fatalf("%s has no facts", l.Name)
	}
	for i, d := range f.Details {
		fmt.Printf("symbol %d, line %d: %s%s\n", i, outline.Symbols[i].Line, outline.Symbols[i].Name, f.FormatDetail(d))
	}
	for _, b := range f.Bindings {
		fmt.Printf("binding in %d, seen %d: %s = %s\n", b.Scope, b.Seen, f.Names[b.Name], f.Format(b.Expr))
	}
	for _, ref := range f.Refs {
		fmt.Printf("line %d, role %d: %s\n", ref.Line, ref.Role, f.Format(ref.Expr))
	}
}
