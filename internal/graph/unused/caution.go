package unused

import (
	"slices"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
)

var (
	// call finds a call in the value of a variable, and not in the body of a function that it holds.
	call = lazy(`=[^=>][^>{]*[\w>\]]\(`)
	// counted finds a constant whose value comes from its place among others.
	counted = lazy(`\biota\b|^[^=(]*$`)
)

// caution gives a reason to look before deleting a definition that has no sign of use.
func (j *Judge) caution(d resolve.Definition) string {
	c, s, rules := conventionsOf(d.File), j.source(d.File), &d.File.Language().Rules
	code, isValue := s.lines(s.code, d.Head, d.End), d.Kind == lang.Variable || d.Kind == lang.Constant
	mayBeLoaded := func(f index.File) bool { return len(j.importersOf(f)) == 0 && !c.script.matches(j.source(f).code) }
	switch {
	case c == otherFamilies:
		return "the conventions of its language are not known"
	case isValue && call.matches(code):
		return "its value comes from a call, which may have effects"
	case rules.Preprocessed && (d.Kind == lang.Macro || d.Kind == lang.Constant):
		return "a library's header may read it"
	case d.Kind == lang.Constant && counted.matches(code):
		return "the constants after it may take their values from its place"
	case j.sharesLines(d):
		return "its lines also define other names"
	case d.IsMember() && rules.DuckTyped && !j.isPrivate(d):
		return "a library that is handed the object may call it"
	case j.isModuleMember(d) && j.exportedAs(d) == facts.Default:
		return "a default export is what a loader takes from a file"
	case j.isModuleMember(d) && slices.ContainsFunc(j.offering(d), mayBeLoaded):
		return "nothing imports the file that offers it, so a tool may load that"
	}
	return ""
}

// sharesLines reports whether deleting a definition would delete names that are used without it, as
// those of a C enum are, or the typedef around a struct.
func (j *Judge) sharesLines(d resolve.Definition) bool {
	return j.code.Resolver().Detail(d).Flags&facts.Transparent != 0 || slices.ContainsFunc(j.code.Symbols(d.File), func(s lang.Symbol) bool {
		return s.Parent == d.Parent && s != d.Symbol && s.Head <= d.End && d.Head <= s.End
	})
}
