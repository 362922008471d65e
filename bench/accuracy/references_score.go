package accuracy

import (
	"slices"

	"stele-context/bench/harness"
)

// A referenceScore compares listings with what an oracle knows.
type referenceScore struct {
	// answered are the sampled symbols that the oracle could rename, and complete those whose list
	// lacks no line.
	answered, complete       harness.Share
	unoutlined, wrongGuesses int
	listed, right, resolved  harness.Share
	implementations, callees setScore
}

// A setScore compares two sets of lines.
type setScore struct{ recall, precision harness.Share }

func (s *referenceScore) add(other referenceScore) {
	s.answered.Add(other.answered)
	s.complete.Add(other.complete)
	s.unoutlined += other.unoutlined
	s.wrongGuesses += other.wrongGuesses
	s.listed.Add(other.listed)
	s.right.Add(other.right)
	s.resolved.Add(other.resolved)
	s.implementations.add(other.implementations)
	s.callees.add(other.callees)
}

func (s *setScore) add(other setScore) {
	s.recall.Add(other.recall)
	s.precision.Add(other.precision)
}

// A comparison judges the lines given for one symbol, and collects the misses.
type comparison struct {
	symbol   candidate
	analysed map[string]bool
	// unanalysed are lines of those files.
	unanalysed map[site]bool
	misses     []miss
}

// judged returns, in order, the lines that count: not the symbol's own, nor any that the oracle did not see.
func (c *comparison) judged(lines map[site]bool) (judged []site) {
	for _, at := range sortedSites(lines) {
		if at != c.symbol.site() && c.analysed[at.File] && !c.unanalysed[at] {
			judged = append(judged, at)
		}
	}
	return judged
}

func (c *comparison) note(kind string, at site, remark string) {
	c.misses = append(c.misses, miss{kind, at, c.symbol.String() + remark})
}

// compare scores one symbol.
func (s *referenceScore) compare(t truth, l listing, analysed map[string]bool) []miss {
	c := &comparison{symbol: t.candidate, analysed: analysed}
	if !l.outlined {
		s.unoutlined++
		c.note("unoutlined", t.site(), "")
	}
	c.unanalysed = setOf(t.Unanalysed)
	for _, at := range slices.Concat(t.Rename, t.Implementations) {
		delete(c.unanalysed, at)
	}
	s.compareRows(c, t, l.rows)
	s.implementations.compare(c, "implementation", t.Implementations, l.implementations)
	if t.isCallable() {
		want, got := t.unifyCallees(t.Callees), t.unifyCallees(l.callees)
		if t.CalleesPartial {
			got = slices.DeleteFunc(got, func(at site) bool { return !slices.Contains(want, at) })
		}
		s.callees.compare(c, "callee", want, got)
	}
	return c.misses
}

func (s *referenceScore) compareRows(c *comparison, t truth, rows map[site]bool) {
	renamed, aliased, implementations := setOf(t.Rename), setOf(t.Aliased), setOf(t.Implementations)
	complete := true
	for _, at := range c.judged(renamed) {
		resolved, listed := rows[at]
		s.listed.Count(listed)
		s.resolved.Count(resolved)
		if !listed {
			complete = false
			c.note("unlisted", at, "")
		} else if !resolved {
			c.note("unresolved", at, "")
		}
	}
	s.complete.Count(complete)
	for _, at := range c.judged(rows) {
		switch {
		case !renamed[at] && (aliased[at] || implementations[at]):
			// True, though a rename leaves it alone, as it does a subtype of a subtype.
		case rows[at]:
			if s.right.Count(renamed[at]); !renamed[at] {
				c.note("wrong", at, "")
			}
		case !renamed[at]:
			s.wrongGuesses++
		}
	}
}

func (s *setScore) compare(c *comparison, kind string, want, got []site) {
	wanted, given := setOf(want), setOf(got)
	for _, at := range c.judged(wanted) {
		if s.recall.Count(given[at]); !given[at] {
			c.note(kind, at, " (missing)")
		}
	}
	for _, at := range c.judged(given) {
		if s.precision.Count(wanted[at]); !wanted[at] {
			c.note(kind, at, " (extra)")
		}
	}
}

// unifyCallees replaces each line that declares a callee by the first of its group.
func (t truth) unifyCallees(lines []site) (unified []site) {
	first := map[site]site{}
	for _, group := range t.CalleeAliases {
		for _, at := range group {
			first[at] = group[0]
		}
	}
	for _, at := range lines {
		if other, grouped := first[at]; grouped {
			at = other
		}
		unified = append(unified, at)
	}
	return unified
}
