package follow

import (
	"fmt"

	"stele-context/bench/history"
)

// A placedNote is a row of get_annotations.
type placedNote struct {
	ID       int
	Target   string
	Path     string `json:"document_path"`
	Line     int
	Orphaned bool
}

func (n placedNote) isOn(d *history.Definition) bool {
	return d != nil && !n.Orphaned && n.Path == d.Path && n.Line == d.StartLine
}

// An outcome is what became of one note and of its function.
type outcome struct {
	first, last *history.Definition
	note        placedNote
	// wrong describes the first time that the note was on other code.
	wrong string
}

// see records where the note and its function are at a commit.
func (o *outcome) see(commit string, n placedNote, d *history.Definition) {
	if o.note, o.last = n, d; o.wrong == "" && !n.Orphaned && !n.isOn(d) {
		o.wrong = fmt.Sprintf("at %.8s on %s:%d %s, while its code is %s", commit, n.Path, n.Line, n.Target, describe(d))
	}
}

func (o outcome) miss() string {
	switch {
	case o.wrong != "":
		return fmt.Sprintf("wrong: %s is %s", describe(o.first), o.wrong)
	case o.last != nil && o.note.Orphaned:
		return fmt.Sprintf("orphaned: %s became %s", describe(o.first), describe(o.last))
	}
	return ""
}

func describe(d *history.Definition) string {
	if d == nil {
		return "gone"
	}
	return fmt.Sprintf("%s:%d %s.%s", d.Path, d.StartLine, d.Owner, d.Symbol)
}

type score struct{ survive, followed, moved, movedFollowed, deleted, wrong int }

func (s *score) add(o outcome) {
	if o.wrong != "" {
		s.wrong++
	}
	if o.last == nil {
		s.deleted++
		return
	}
	followed := 0
	if o.note.isOn(o.last) {
		followed = 1
	}
	s.survive, s.followed = s.survive+1, s.followed+followed
	if !o.last.HasNameOf(o.first) {
		s.moved, s.movedFollowed = s.moved+1, s.movedFollowed+followed
	}
}

func (s score) row(name string) []string {
	row := []string{name}
	for _, n := range []int{s.survive, s.followed, s.moved, s.movedFollowed, s.deleted, s.wrong} {
		row = append(row, fmt.Sprint(n))
	}
	return row
}
