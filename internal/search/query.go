package search

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"stele-context/internal/terms"
)

// maxConcepts bounds the work that a pasted page can cause, and lets a set of concepts be one word.
const maxConcepts = 64

// A conceptSet has a bit for each concept of a query.
type conceptSet uint64

// A concept is one thing that a query mentions, under all the spellings that count for it.
type concept struct {
	term   string
	weight float64
	// covers is the concept's own bit, or for a compound those of its parts.
	covers conceptSet
	// idf is set once the concept has been looked up; found says that the project has it.
	idf   float64
	found bool
}

func (c *concept) isCompound() bool { return c.term[0] == terms.CompoundMark }

// A Query is a question, taken apart.
type Query struct {
	concepts []concept
	// sequence has the concept of each plain word, in the order asked.
	sequence []int
	// identifiers are the words written as code, such as parseURL or max_size.
	identifiers []string
	// symbol and owner are set when the whole query is a name, such as Client.send.
	symbol, owner string
}

var stopWords = strings.Fields(`a an the and or of to in on at by for from with as is are was were be been it its
	this that these those how what where when which who why does do did can should would will there their they into
	we i you our your my me about via than then so such has have had used using`)

// IsStopWord reports whether a word is too common in questions to rank by.
func IsStopWord(word []byte) bool { return slices.Contains(stopWords, strings.ToLower(string(word))) }

var qualifiedName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\S*?([\pL_$][\pL\pN_$]*)(?:\.|::|#|->|\\|:))?([\pL_$][\pL\pN_$]*[?!']?)(?:\(\))?$`)
})

// Parse takes a question apart.
func Parse(text string) *Query {
	q := &Query{}
	text = strings.TrimSpace(text)
	if !strings.ContainsAny(text, " \n") {
		if m := qualifiedName().FindStringSubmatch(text); m != nil {
			q.owner, q.symbol = m[1], m[2]
		}
	}
	if q.addWords(text, true); len(q.concepts) == 0 {
		q.addWords(text, false)
	}
	return q
}

func (q *Query) addWords(text string, dropStopWords bool) {
	var previous []byte
	previousConcept := -1
	for _, word := range terms.Words([]byte(text)) {
		parts := terms.AppendParts(nil, word)
		spelled := len(parts) > 1 && word[0] < 0x80
		if spelled || string(word) == q.symbol {
			q.identifiers = append(q.identifiers, string(word))
		}
		var covered conceptSet
		for _, part := range parts {
			i := -1
			isStop := dropStopWords && q.symbol == "" && IsStopWord(part)
			if len(part) > 1 && !isStop && !terms.IsLongNumber(part) {
				i = q.add(string(terms.AppendTerm(nil, part)), 1, 0)
			}
			if i >= 0 {
				q.sequence = append(q.sequence, i)
				covered |= 1 << i
			}
			if !spelled && previous != nil && i >= 0 {
				pair := conceptSet(1) << i
				if previousConcept >= 0 {
					pair |= 1 << previousConcept
				}
				q.add(string(terms.AppendCompound(nil, [][]byte{previous, part})), looseShare, pair)
			}
			previous, previousConcept = part, i
		}
		if spelled {
			q.add(string(terms.AppendCompound(nil, parts)), 1, covered)
		}
	}
}

// add returns the number of the concept for a term, or -1 if there is no room for it.
func (q *Query) add(term string, weight float64, covers conceptSet) int {
	if i := slices.IndexFunc(q.concepts, func(c concept) bool { return c.term == term }); i >= 0 {
		q.concepts[i].weight = max(q.concepts[i].weight, weight)
		return i
	}
	if len(q.concepts) == maxConcepts {
		return -1
	}
	if term[0] != terms.CompoundMark {
		covers = 1 << len(q.concepts)
	}
	q.concepts = append(q.concepts, concept{term: term, weight: weight, covers: covers})
	return len(q.concepts) - 1
}

// mentions reports whether the query has one of the terms.
func (q *Query) mentions(stems ...string) bool {
	return slices.ContainsFunc(q.concepts, func(c concept) bool { return slices.Contains(stems, c.term) })
}

// share returns how much of the query a set of concepts is, with rare words counting for more.
func (q *Query) share(set conceptSet) float32 {
	var have, all float64
	for i := range q.concepts {
		if c := &q.concepts[i]; c.found && !c.isCompound() {
			all += c.idf
			if set&(1<<i) != 0 {
				have += c.idf
			}
		}
	}
	if all == 0 {
		return 0
	}
	return float32(have / all)
}
