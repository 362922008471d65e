package rank

import (
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/sys/number"
	"stele-context/internal/text/terms"
)

// sideTraits mark code that is beside a project's main code.
const sideTraits = extract.Test | extract.Example | extract.Generated | extract.Vendored | extract.Legacy

// An intent says which files beside the main code a query is open to.
type intent struct {
	// asked are wanted outright. mentioned may or may not be: "test runner" can be either.
	asked, mentioned extract.Traits
	docs             bool
	// yesOrNo says that the query describes a test of something, as in "reports whether".
	yesOrNo bool
}

func (q *Query) intent() (in intent) {
	if q.symbol != "" {
		if len(q.parts) > 1 && q.parts[0] == "test" {
			in.asked = extract.Test
		}
		return in
	}
	for i, word := range q.parts {
		// It is the subject in "tests for X", "unit test", "X tests" and "where is X tested".
		leads := i+1 < len(q.parts) && slices.Contains([]string{"for", "of", "that", "covering", "case", "cases", "on", "about"}, q.parts[i+1])
		isSubject := leads && i <= 3 || i == len(q.parts)-1 && i > 0
		var trait extract.Traits
		switch word {
		case "test", "tests", "tested", "specs":
			trait, isSubject = extract.Test, isSubject && (leads || word != "test") || i > 0 && q.parts[i-1] == "unit"
		case "example", "examples", "sample", "demo", "benchmark", "benchmarks":
			trait = extract.Example
		case "mock", "fake", "fixture", "fixtures", "testing":
			trait, isSubject = extract.Test, false
		case "compat", "compatibility", "legacy", "deprecated":
			trait, isSubject = extract.Legacy, false
		case "generated":
			trait, isSubject = extract.Generated, false
		case "docs", "documentation", "documented", "guide", "tutorial":
			in.docs = in.docs || isSubject || i == 0
		case "whether", "if", "true":
			in.yesOrNo = in.yesOrNo || i <= 2
		case "readme", "changelog":
			in.docs = true
		}
		in.mentioned |= trait
		if isSubject && q.style == Topic {
			in.asked |= trait
		}
	}
	return in
}

// judge returns how far code with those traits is beside the point, and whether it is what was asked for.
func (in intent) judge(traits extract.Traits) (side, asked float32) {
	unwanted := traits & sideTraits &^ in.asked
	switch {
	case unwanted&^in.mentioned != 0:
		side = 1
	case unwanted != 0:
		side = 0.5
	}
	return side + flag(traits&extract.Minified != 0), flag(traits&in.asked != 0)
}

// isPredicate reports whether a name is one that programmers give to a test of something.
func isPredicate(name string) bool {
	parts := terms.AppendParts(nil, []byte(name))
	return strings.HasSuffix(name, "?") ||
		len(parts) > 0 && slices.Contains([]string{"is", "has", "can", "should", "contains", "matches"}, strings.ToLower(string(parts[0])))
}

func flag(on bool) float32 { return number.If[float32](on, 1) }
