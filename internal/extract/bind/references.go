package bind

import "stele-context/internal/extract/facts"

// Name reads the next word. A local gives its value, and any other name is a reference.
func (r *Reader) Name(space facts.Space) Expr {
	t := r.Token()
	l := r.local(t)
	if l == nil {
		return r.Global(space)
	}
	r.Take()
	if r.pending = -1; l.refers {
		return r.addRef(t, l.value)
	}
	return l.value
}

// Global is Name for a word that no local can hide, such as a called name in Java.
func (r *Reader) Global(space facts.Space) Expr {
	t := r.Token()
	if t.Kind != Word {
		return facts.Unknown
	}
	r.Take()
	return r.addRef(t, r.bare(t.name, space))
}

// Member reads the next word as a reference to a member of x.
func (r *Reader) Member(x Expr, space facts.Space) Expr {
	t := r.Token()
	if t.Kind != Word {
		return facts.Unknown
	}
	r.Take()
	return r.addRef(t, r.node(facts.Node{Op: facts.Member, Space: space, Name: t.name, X: x}))
}

// Case reads the next word as a label in a switch on x.
func (r *Reader) Case(x Expr) Expr {
	t := r.Take()
	return r.addRef(t, r.node(facts.Node{Op: facts.Case, Space: facts.Data, Name: t.name, X: x, N: r.lookupScope()}))
}

// Label reads the next word as the name of an argument in a call of x.
func (r *Reader) Label(x Expr) {
	t := r.Take()
	r.addRef(t, r.node(facts.Node{Op: facts.Label, Name: t.name, X: x}))
}

// Refer adds a reference that is not a word of its own, such as a name inside a string. x must be a
// Name or a Member.
func (r *Reader) Refer(line int32, x Expr) Expr {
	if op := r.Node(x).Op; op == facts.Name || op == facts.Member || op == facts.Implicit {
		r.addRef(&Token{Line: line}, x)
	}
	return x
}

// Guess adds a reference for a string that may be the name of a function.
func (r *Reader) Guess(line int32, name string) {
	r.addRef(&Token{Line: line}, r.node(facts.Node{Op: facts.Unplaced, Space: facts.Code, Name: r.names.internString(name)}))
}

func (r *Reader) addRef(t *Token, x Expr) Expr {
	if r.Node(x).Name != 0 {
		r.pending = len(r.file.Refs)
		r.file.Refs = append(r.file.Refs, facts.Ref{Line: t.Line, Expr: x})
	}
	return x
}

// latest returns the position of the latest reference to x's subject, or -1. Only the references in
// its type arguments can have come since.
func (r *Reader) latest(x Expr) int {
	const reach = 32
	subject := r.file.Subject(x)
	for i := r.pending; i >= max(0, r.pending-reach); i-- {
		if r.file.Refs[i].Expr == subject || r.file.Refs[i].Expr == x {
			return i
		}
		if r.Node(x).Op != facts.Apply {
			break
		}
	}
	return -1
}

// SetRole gives a role to the reference that was just read as x, and returns x.
func (r *Reader) SetRole(x Expr, role facts.Role) Expr {
	if r.Node(x).Op == facts.Apply {
		r.pending = len(r.file.Refs) - 1
	}
	if i := r.latest(x); i >= 0 {
		r.file.Refs[i].Role = role
	}
	return x
}

// Refine makes x the expression of the reference that was just read as its subject, and returns x.
// It is for what changes a name's meaning, as type arguments do where List and List<T> are two types.
func (r *Reader) Refine(x Expr) Expr {
	if r.Node(x).Op == facts.Apply {
		r.pending = len(r.file.Refs) - 1
	}
	if i := r.latest(x); i >= 0 {
		r.file.Refs[i].Expr = x
	}
	return x
}

// Construct reads the next group as the arguments of a constructor that the code does not name, as
// in base(1). t is a Static or a Super.
func (r *Reader) Construct(t Expr) {
	line := r.Token().Line
	if x := r.Call(facts.Call, t); x != facts.Unknown {
		r.file.Refs = append(r.file.Refs, facts.Ref{Line: line, Expr: x})
	}
}
