// Package render builds the text that people read on a terminal: a [Printer] with colours, source
// lines and tables, and the [Form] by which a tool says how its result looks.
package render

// A Form prints a result, and reports false if that is not of its type.
type Form func(p *Printer, result any) bool

// As returns the form that prints results of one type.
func As[R any](show func(*Printer, R)) Form {
	return func(p *Printer, result any) bool {
		r, ok := result.(R)
		if ok {
			show(p, r)
		}
		return ok
	}
}

// Or joins the forms of a tool that has several types of result.
func (f Form) Or(other Form) Form {
	return func(p *Printer, result any) bool { return f(p, result) || other(p, result) }
}
