package lang

// Kind says what sort of thing a symbol is.
type Kind uint8

// The kinds of symbol. Stored indexes hold these numbers: add new ones at the end.
const (
	Function Kind = iota + 1
	Method
	ClassKind
	Struct
	Interface
	Enum
	Trait
	Type
	Module
	Impl
	Constant
	Variable
	Field
	Macro
	Section
	EnumMember
	Union
	Component
	Hook
	Element
	Rule
	Mixin
	Keyframes
	Key
	Table
	View
	Index
	Trigger
	Sequence
	Fragment
	Resource
	DataSource
	Output
	Block
	Target
	Stage
)

var kindNames = [...]string{
	Function: "function", Method: "method", ClassKind: "class", Struct: "struct",
	Interface: "interface", Enum: "enum", Trait: "trait", Type: "type", Module: "module",
	Impl: "impl", Constant: "constant", Variable: "variable", Field: "field", Macro: "macro",
	Section: "section", EnumMember: "enum_member", Union: "union", Component: "component",
	Hook: "hook", Element: "element", Rule: "rule", Mixin: "mixin", Keyframes: "keyframes",
	Key: "key", Table: "table", View: "view", Index: "index", Trigger: "trigger",
	Sequence: "sequence", Fragment: "fragment", Resource: "resource", DataSource: "data_source",
	Output: "output", Block: "block", Target: "target", Stage: "stage",
}

func (k Kind) String() string {
	if k == 0 || int(k) >= len(kindNames) {
		return "unknown"
	}
	return kindNames[k]
}

// Callable reports whether symbols of this kind have a body that runs when called.
func (k Kind) Callable() bool {
	return k == Function || k == Method || k == Component || k == Hook || k == Mixin || k == Trigger
}

// IsType reports whether symbols of this kind declare a type.
func (k Kind) IsType() bool {
	switch k {
	case ClassKind, Struct, Interface, Enum, Trait, Type, Union, Table, View:
		return true
	}
	return false
}

// A Symbol is one definition. Names declared by one statement share its lines.
// Lines count from 1 and ranges include their last line:
// Start <= Head <= Line <= HeadEnd <= End.
type Symbol struct {
	Name      string
	Kind      Kind
	Owner     string // receiver, impl type or X:: qualifier, else the enclosing type's name
	Parent    int    // index of the enclosing symbol, or -1
	Start     int    // first line, with doc comment and decorators
	Head      int    // first line of the declaration proper
	Line      int    // the line that holds the name
	HeadEnd   int    // last line of the signature
	End       int    // last line of the body
	Prototype bool   // a bodiless declaration of something defined elsewhere
}

// QualifiedName returns the symbol's name after its owner's, such as Client.send.
func (s Symbol) QualifiedName() string {
	if s.Owner == "" || s.Kind == Section {
		return s.Name
	}
	return s.Owner + "." + s.Name
}

// Fits reports whether the symbol can follow that many others in a text of that many lines. A body
// that is never closed may end on the line after the last.
func (s *Symbol) Fits(before, lines int) bool {
	return s.Name != "" && s.Kind != 0 && -1 <= s.Parent && s.Parent < before && s.Line <= lines &&
		1 <= s.Start && s.Start <= s.Head && s.Head <= s.Line && s.Line <= s.HeadEnd && s.HeadEnd <= s.End && s.End <= lines+1
}

// An Import is one module named by an import statement.
type Import struct {
	Path     string // the specifier as written
	Line     int
	Alias    string // local name of the whole module, if the statement gives one
	Names    []Binding
	Reexport bool
	Required bool // by a call of require, for which a package may offer other files
}

// Fits reports whether the import can stand in a text of that many lines.
func (i *Import) Fits(lines int) bool { return i.Path != "" && 1 <= i.Line && i.Line <= lines }

// A Binding is one name taken from a module.
type Binding struct {
	Name  string // may be "*" or "default"
	Alias string // the local name, when it differs
}

// An Outline is what one file declares and imports. Symbols are in file order, parents first.
type Outline struct {
	Package string
	Symbols []Symbol
	Imports []Import
}

// A Span is a comment or a string literal, as byte offsets with End excluded.
type Span struct {
	Start, End int
	Comment    bool
}
