// Package facts is what the code graph knows of one file: what its definitions look like from
// outside, which names it binds, and which names its code uses.
//
// Facts are a function of the file's path and bytes alone. Package bind collects them, the index
// stores them, and package resolve joins those of several files when a question needs it.
package facts

import (
	"iter"
	"slices"
	"strings"
)

// MaxNameBytes bounds a name. A longer one is cut.
const MaxNameBytes = 1000

// A File holds the facts of one file. The zero value has none.
type File struct {
	Names []string
	Nodes []Node
	Lists []Expr
	// Details has an entry for each symbol of the file's outline.
	Details  []Detail
	Bindings []Binding
	// Refs are in the order of the text.
	Refs []Ref
}

// List returns the expressions of a list.
func (f *File) List(l List) []Expr { return f.Lists[l.Start : l.Start+l.Len] }

// Subject returns the Name or Member that an expression calls, or else the expression itself.
func (f *File) Subject(e Expr) Expr {
	if n := &f.Nodes[e]; n.Op == Call || n.Op == New {
		e = n.X
	}
	if n := &f.Nodes[e]; n.Op == Apply || n.Op == Homonym {
		e = n.X
	}
	return e
}

// NameOf returns the name that ends an expression's subject, or "".
func (f *File) NameOf(e Expr) string { return f.Names[f.Nodes[f.Subject(e)].Name] }

// RefsTo yields the references whose subject has a name.
func (f *File) RefsTo(name string, foldCase bool) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		matches := func(other string) bool { return other == name || foldCase && strings.EqualFold(other, name) }
		if !slices.ContainsFunc(f.Names, matches) {
			return
		}
		for _, ref := range f.Refs {
			if matches(f.NameOf(ref.Expr)) && !yield(ref) {
				return
			}
		}
	}
}

// A Ref is a name in code that is neither a local nor being declared. Its Expr is a Name or a
// Member, or a Call or New of one. A call of a constructor may have no name, as in base(1).
type Ref struct {
	Line int32
	Expr Expr
	Role Role
}

// Fits reports whether the reference can stand in a text of that many lines.
func (r Ref) Fits(lines int) bool { return r.Expr != Unknown && 1 <= r.Line && int(r.Line) <= lines }

// A Role is what a reference is for, where its expression does not show that.
type Role uint8

// The roles. Stored indexes hold these numbers.
const (
	Use Role = iota
	// Import is a name in an import or export statement.
	Import
	// Base is a type that a definition extends or implements.
	Base
	// Implementation is a member that is given a body here without being a symbol, as by the key
	// of an object literal.
	Implementation
)

// A Detail is what other code needs to know of a symbol.
type Detail struct {
	Flags Flags
	// Type is the value of a variable, the result of a function, or what an alias stands for.
	Type Expr
	// Receiver is the type that a member belongs to, when it is declared outside that type. On a
	// block of such members it holds for all of them.
	Receiver Expr
	// Bases are the types whose members a type has too. On a member, see [Explicit].
	Bases List
	// TypeParams are TypeParam nodes. Params leaves out the receiver.
	TypeParams, Params List
	// Required counts the parameters that have no default.
	Required int32
	// Shape is a hash of the signature, in languages that implement interfaces by it. 0 fits any.
	Shape uint16
}

// Takes reports whether a function can be called with that many arguments. An unknown count fits.
func (d Detail) Takes(count int) bool {
	return count < 0 || d.Flags&Counted == 0 || count >= int(d.Required) && (count <= int(d.Params.Len) || d.Flags&Variadic != 0)
}

// Flags describe a symbol.
type Flags uint32

// The flags. Stored indexes hold these bits, so the most common come first.
const (
	// Counted says that Params and Required are known. On a type they are its primary constructor's.
	Counted Flags = 1 << iota
	// Private is out of reach for other files, unless a Binding exports it.
	Private
	// Class marks a member of the type itself, and not of its values.
	Class
	// Variadic says that the last parameter takes any number of arguments, each of its type.
	Variadic
	// Alias marks a type that is another name for Type, or a field that is named after its Type.
	Alias
	// Explicit marks a member that implements only the members of its own Bases, whatever its type
	// extends. Without Bases it implements none.
	Explicit
	Constructor
	// Getter marks a function that is called by naming it, or a field that is a method too, as a
	// record's component is.
	Getter
	// Detached marks a member of an anonymous class or a literal. The symbol around it does not have it.
	// Where bare names mean members, those of one class share a Shape, by which they find each other.
	Detached
	// Partial marks a type whose other declarations of the same full name add to it.
	Partial
	// Extension marks a function, or a block of them, that any value of Receiver has as a member.
	Extension
	// Transparent marks a symbol whose members are also named in the scope around it, as C's enums are.
	Transparent
	// Abstract marks a method with no body.
	Abstract
	// Converting marks a type that declares implicit conversions to or from others.
	Converting
	// Hiding marks a member that overrides none of a class. It implements those of the interfaces that
	// its own type names. If it is Explicit too, its name does not lead to it.
	Hiding
	// Final marks a member that those of subtypes only hide, unless it overrides one itself.
	Final
	// Fixture marks a function whose result is given to the parameters of its name.
	Fixture
	// These mark a member for which accessors are generated. A [Convention] gives their names.
	HasGet
	HasIs
	HasSet
	HasWith
	HasBuilder
)

// A Binding gives a name the meaning of an expression, as imports and exports do.
type Binding struct {
	// Name is a position in the file's names. The name may be [All] or [Declared].
	Name int32
	// Scope is the symbol in which it holds, or -1 for the file.
	Scope int32
	Expr  Expr
	Seen  Seen
}

// Names that a binding may have instead of one of its own.
const (
	// All binds every member of the expression.
	All = "*"
	// Declared binds a module by the package name that its files declare.
	Declared = "="
	// Host binds the file whose top-level scope this one shares, as a part shares its library's: a
	// Module, or a Namespace that the file declares.
	Host = "^"
	// Default is what a module offers to an import that names nothing in it.
	Default = "default"
)

// Seen says who sees a binding.
type Seen uint8

// A binding is seen by the code of its scope, by those who import that scope, or by both.
const (
	Inside Seen = 1 << iota
	Outside
)
