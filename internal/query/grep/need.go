package grep

import (
	"cmp"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// Each spelling costs a lookup and a pass over the text, so large sets are not listed.
const (
	maxSpellings  = 16
	maxClassRunes = 4
)

// A need is what every match of a pattern holds, letter case aside: a literal, each of some
// needs, or one of them. The zero value asks for nothing.
type need struct {
	literal     string
	each, oneOf []need
}

func needOf(re *syntax.Regexp) need {
	if all := spellings(re); all != nil {
		return oneOfLiterals(all)
	}
	switch re.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return needOf(re.Sub[0])
	case syntax.OpRepeat:
		if re.Min > 0 {
			return needOf(re.Sub[0])
		}
	case syntax.OpConcat:
		return needOfSequence(re.Sub)
	case syntax.OpAlternate:
		var n need
		for _, sub := range re.Sub {
			n.oneOf = append(n.oneOf, needOf(sub))
		}
		return n
	}
	return need{}
}

// needOfSequence joins neighbours into the longest literals it can: the parser has turned
// getUser|getName into get(?:User|Name).
func needOfSequence(parts []*syntax.Regexp) need {
	var n need
	run := []string{""}
	for _, part := range parts {
		own := spellings(part)
		if longer := product(run, own); longer != nil {
			run = longer
			continue
		}
		n.each = append(n.each, oneOfLiterals(run))
		if run = own; own == nil {
			n.each = append(n.each, needOf(part))
			run = []string{""}
		}
	}
	n.each = append(n.each, oneOfLiterals(run))
	return n
}

func oneOfLiterals(literals []string) need {
	if len(literals) == 1 {
		return need{literal: literals[0]}
	}
	var n need
	for _, literal := range literals {
		n.oneOf = append(n.oneOf, need{literal: literal})
	}
	return n
}

// spellings lists every string that re can match, letter case aside, or returns nil if there are
// too many. U+FFFD has too many: it matches any invalid byte.
func spellings(re *syntax.Regexp) []string {
	var all []string
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText,
		syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		all = []string{""}
	case syntax.OpLiteral:
		if !slices.Contains(re.Rune, utf8.RuneError) {
			all = []string{string(re.Rune)}
		}
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			for r := bounds[0]; r <= bounds[1]; r++ {
				if len(all) == maxClassRunes || r == utf8.RuneError {
					return nil
				}
				all = append(all, string(r))
			}
		}
	case syntax.OpCapture:
		all = spellings(re.Sub[0])
	case syntax.OpConcat:
		all = []string{""}
		for _, sub := range re.Sub {
			all = product(all, spellings(sub))
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			own := spellings(sub)
			if all = append(all, own...); own == nil || len(all) > maxSpellings {
				return nil
			}
		}
	}
	return all
}

// product returns each head followed by each tail, or nil if those are too many or unknown.
func product(heads, tails []string) []string {
	if len(heads)*len(tails) > maxSpellings {
		return nil
	}
	var all []string
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}

// needles returns literals of which every match holds at least one, or nil.
func (n need) needles() []string {
	if n.literal != "" {
		return []string{n.literal}
	}
	var best []string
	for _, option := range n.oneOf {
		own := option.needles()
		if own == nil {
			return nil
		}
		best = append(best, own...)
	}
	for _, part := range n.each {
		if own := part.needles(); own != nil && (best == nil || rarer(own, best)) {
			best = own
		}
	}
	return best
}

// rarer guesses that a set is rarer if its shortest literal is longer, or else if it is smaller.
func rarer(a, b []string) bool {
	shortest := func(set []string) int {
		return len(slices.MinFunc(set, func(x, y string) int { return len(x) - len(y) }))
	}
	return cmp.Or(shortest(a)-shortest(b), len(b)-len(a)) > 0
}
