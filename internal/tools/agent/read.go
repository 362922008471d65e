package agent

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/plain"
	"stele-context/internal/workspace"
)

var ReadTool = call.Declare(call.Tool{
	Name: "code_read", Command: "read", Group: "symbols", Mode: call.Lite, ReadOnly: true,
	Advice:      call.Advice{call.ForRead: 0, call.ForOutline: 0},
	Description: "Source of definitions, ranges, files or installed libraries.",
	Example:     "code-read Client.send src/retry.py:40-80",
}, read)

type readArgs struct {
	Target []string `json:"target" also:"symbol,name,targets" is:"positional" help:"name, Type.method, path, path:line or path:40-80."`
	All    bool     `json:"all" help:"Fold nothing."`
	narrowing
	fileHint
}

// Need lets the tool answer during a build.
func (args *readArgs) Need(*call.Call) (workspace.Need, error) {
	targets := args.Target
	if len(targets) == 0 {
		targets = args.Path
	}
	return call.NeedOfTargets(append([]string{args.File}, targets...)...), nil
}

// Reading is the result of code_read.
type Reading struct {
	plain.Text `json:"-"`
	Rows       []ReadRow `json:"rows"`
}

// A ReadRow is one part of a reading. Text is as the reply shows it.
type ReadRow struct {
	plain.Row
	EndLine int    `json:"end_line"`
	Text    string `json:"text"`
	// Package and Version are set for the code of an installed dependency.
	Package string `json:"package,omitempty"`
	Version string `json:"version,omitempty"`
}

const (
	maxTargets = 50
	// wholeBytes is the size up to which a file or a type is shown whole.
	wholeBytes = 6000
	// shownCandidates is how many bytes of source an ambiguous target may take.
	shownCandidates = 5000
)

// A reader makes the parts of one reading.
type reader struct {
	c      *call.Call
	args   *readArgs
	paths  plain.Paths
	source *plain.Source
	notes  *plain.Notes
	out    plain.Builder
	rows   []ReadRow
	// room is how many bytes the present target may take.
	room int
}

func read(c *call.Call, args *readArgs) (result Reading, err error) {
	targets := args.Target
	if len(targets) == 0 && args.File == "" {
		targets, args.Path = args.Path, nil // Other tools that read call it path.
	}
	if len(targets) <= 1 {
		targets = []string{args.apply(strings.Join(targets, ""))}
	}
	if len(targets) > maxTargets {
		return result, call.UsageError(fmt.Sprintf("There are %d targets; the limit is %d.", len(targets), maxTargets), "")
	}
	r := &reader{c: c, args: args, source: plain.NewSource(c), notes: plain.NewNotes(c), rows: []ReadRow{}}
	defer r.source.Close(&err)
	if r.paths, err = args.parse(c, args.narrowing); err != nil {
		return result, err
	}
	size := plain.Widen(c)
	for i, text := range targets {
		// What an early target leaves goes to the later ones.
		r.room = max((size-r.out.Len())/(len(targets)-i), (size-r.out.Len())-(len(targets)-i-1)*plain.UsualBytes)
		err := r.target(text)
		if _, isOurs := errors.AsType[*call.Error](err); err != nil && (len(targets) == 1 || !isOurs) {
			return result, err
		} else if err != nil {
			c.Notice("%s", plain.OneLine(err.Error(), 2*plain.LineBytes))
		}
	}
	return Reading{r.out.Text(""), r.rows}, nil
}

func (r *reader) target(text string) error {
	t, err := plain.ParseTarget(r.c, text)
	if found, err := r.installed(text, t); found || err != nil {
		return err
	}
	if err != nil {
		return err
	}
	const around = 10
	switch defs := narrowed(resolve.Principal(t.Defs), r.paths); {
	case t.IsRange():
		r.lines(*t.File, t.First, t.Last, "")
	case t.First > 0 && (len(defs) == 0 || defs[0].Line != t.First && r.isLargeHolder(defs[0])):
		r.lines(*t.File, max(1, t.First-around), t.First+around, "")
	case len(defs) > 0:
		r.definitions(t.Name, defs)
	case t.File != nil:
		r.file(*t.File)
	default:
		return plain.Undefined(r.c, t.Name)
	}
	return nil
}

func sizeOf(d resolve.Definition) int {
	return (d.End - d.Start + 1) * (d.File.Bytes()/max(1, d.File.Lines()) + 5)
}

func (r *reader) isLargeHolder(d resolve.Definition) bool {
	symbols := r.c.Code().Symbols(d.File)
	return !r.args.All && !d.Kind.Callable() && sizeOf(d) > wholeBytes && d.Index+1 < len(symbols) && symbols[d.Index+1].Parent == d.Index
}

func (r *reader) definitions(name string, defs []resolve.Definition) {
	best := plain.StandingOf(defs[0].File)
	shown := slices.DeleteFunc(slices.Clone(defs), func(d resolve.Definition) bool { return plain.StandingOf(d.File) > max(best, plain.Document) })
	size := 0
	for _, d := range shown {
		size += min(sizeOf(d), wholeBytes)
	}
	if len(shown) > 1 && size > min(shownCandidates, r.room) {
		r.out.Line("%s", plain.ListCandidates(r.c, r.source, name, defs, r.args.Offset).PlainText())
		for _, d := range defs {
			r.rows = append(r.rows, ReadRow{Row: plain.RowOf(d), EndLine: d.End})
		}
		return
	}
	for _, d := range shown {
		if r.isLargeHolder(d) {
			r.outline(d)
		} else {
			r.lines(d.File, d.Start, d.End, nameOf(d))
		}
	}
	if others := defs[len(shown):]; len(others) > 0 {
		r.out.Line("%s", plain.Listed("Also defined at ", others))
	}
}

func (r *reader) file(f index.File) {
	whole := resolve.Definition{File: f, Index: -1, Symbol: lang.Symbol{Start: 1, Line: 1, End: f.Lines()}}
	if !r.args.All && f.Bytes() > wholeBytes && len(r.c.Code().Symbols(f)) > 1 {
		r.outline(whole)
		return
	}
	if !r.args.All {
		r.room = min(r.room, plain.PageBytes)
	}
	r.lines(f, 1, f.Lines(), "")
}

// lines adds source under its place, and says where it had to stop.
func (r *reader) lines(f index.File, first, last int, name string) {
	var b plain.Builder
	last = min(last, f.Lines())
	r.notes.OnLines(&b, f, first, last)
	first = min(first+r.args.Offset, max(last, first))
	end := r.source.Numbered(&b, f, first, last, r.room-2*plain.LineBytes)
	head := strings.TrimSpace(fmt.Sprintf("%s:%s %s", f.Path(), call.LineRange(first, end), name))
	switch {
	case f.Lines() == 0:
		head = f.Path() + " is empty."
	case end < last:
		head += fmt.Sprintf(" (cut; the rest is %s:%s)", f.Path(), call.LineRange(end+1, last))
	}
	r.add(ReadRow{Row: plain.Row{Path: f.Path(), Line: first, Symbol: name}, EndLine: end}, b.Text(head))
}

func (r *reader) add(row ReadRow, text plain.Text) {
	row.Text = text.PlainText()
	r.rows, r.room = append(r.rows, row), r.room-len(row.Text)
	r.out.Line("%s", row.Text)
}
