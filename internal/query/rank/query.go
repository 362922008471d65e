package rank

import (
	"math/bits"
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
	"stele-context/internal/text/terms"
)

const (
	// maxConcepts bounds the work that a pasted page can cause, and lets a set of concepts be one word.
	maxConcepts = 64
	// A query of up to maxNameParts words may be one name, spelled out.
	maxNameParts = 8
)

// A conceptSet has a bit for each concept of a query.
type conceptSet uint64

// A concept is one thing that a query mentions, under all the spellings that count for it.
type concept struct {
	term string
	// relatives are its abbreviations, and words that code uses in its place.
	relatives []string
	weight    float64
	// covers is the concept's own bit, or for a compound those of its parts.
	covers conceptSet

	// The rest is set once the concept has been looked up. found says that the project has it, share
	// is its part of the query, and rarity is 1 if a single file has it in its name.
	idf           float64
	found         bool
	share, rarity float32
}

func (c *concept) isCompound() bool { return c.term[0] == terms.CompoundMark }

// A Query is a question, taken apart.
type Query struct {
	style    Style
	concepts []concept
	// parts are its words in lower case, split, with none left out.
	parts []string
	// mayBeValue says of each part that a program may have filled it in, so its source need not have it.
	mayBeValue []bool
	// sequence has the concept of each word that counts, in the order asked.
	sequence []int
	// identifiers are the words written as code, such as parseURL or max_size.
	identifiers []string
	// symbol and owner are set when the whole query is a name, such as Client.send.
	symbol, owner string
	// The rest is set once the concepts have been looked up. first is that of the first telling word.
	first   conceptSet
	weights [featureCount]float64
}

var qualifiedName = lazyregexp.New(`^(?:\S*?([\pL_$][\pL\pN_$]*)(?:\.|::|#|->|\\|:))?([\pL_$][\pL\pN_$]*[?!']?)(?:\(\))?$`)

// Parse takes a question apart.
func Parse(text string) *Query {
	q := &Query{}
	text = strings.TrimSpace(text)
	if !strings.ContainsAny(text, " \n") {
		if m := qualifiedName().FindStringSubmatch(text); m != nil {
			q.owner, q.symbol, q.identifiers = m[1], m[2], []string{m[2]}
		}
	}
	q.style, text = readStyle(text)
	var parts [][]byte
	for _, word := range terms.Words([]byte(text)) {
		parts = terms.AppendParts(parts, word)
		for len(q.mayBeValue) < len(parts) {
			q.mayBeValue = append(q.mayBeValue, q.style == Message && hasDigit(string(word)))
		}
	}
	for _, part := range parts {
		q.parts = append(q.parts, strings.ToLower(string(part)))
	}
	if q.addWords(text, q.symbol == "" && q.style != Message); len(q.concepts) == 0 {
		q.addWords(text, false)
	}
	if len(parts) > 1 && len(parts) <= maxNameParts {
		var all conceptSet
		for _, i := range q.sequence {
			all |= 1 << i
		}
		q.add(string(terms.AppendCompound(nil, parts)), joinedWeight, all)
	}
	return q
}

func (q *Query) addWords(text string, isProse bool) {
	var previous []byte
	var previousSet conceptSet
	for _, word := range terms.Words([]byte(text)) {
		parts := terms.AppendParts(nil, word)
		spelled := len(parts) > 1 && word[0] < 0x80
		if spelled && len(q.identifiers) < maxNameParts && !slices.Contains(q.identifiers, string(word)) && q.symbol == "" {
			q.identifiers = append(q.identifiers, string(word))
		}
		var covered conceptSet
		for _, part := range parts {
			set := q.addPart(part, isProse, spelled)
			if !spelled && previous != nil && set != 0 {
				q.add(string(terms.AppendCompound(nil, [][]byte{previous, part})), joinedWeight, set|previousSet)
			}
			previous, previousSet, covered = part, set, covered|set
		}
		if spelled {
			q.add(string(terms.AppendCompound(nil, parts)), 1, covered)
		}
	}
}

func (q *Query) addPart(part []byte, isProse, spelled bool) conceptSet {
	if len(part) < 2 || isProse && IsStopWord(part) || terms.IsLongNumber(part) {
		return 0
	}
	term, weight := string(terms.AppendTerm(nil, part)), 1.0
	if isProse && !spelled && weakTerms()[term] {
		weight = weakWeight
	} else if q.style == Message && hasDigit(term) {
		weight = numberWeight
	}
	i := q.add(term, weight, 0)
	if i < 0 {
		return 0
	}
	q.sequence = append(q.sequence, i)
	return 1 << i
}

// add returns the number of the concept for a term, or -1 if there is no room for it.
func (q *Query) add(term string, weight float64, covers conceptSet) int {
	if i := slices.IndexFunc(q.concepts, func(c concept) bool { return c.term == term }); i >= 0 {
		q.concepts[i].weight = max(q.concepts[i].weight, weight)
		return i
	}
	// Half the room is kept for plain words, so that those at the end of a long message count too.
	if len(q.concepts) == maxConcepts || weight == joinedWeight && len(q.concepts) >= maxConcepts/2 {
		return -1
	}
	if term[0] != terms.CompoundMark {
		covers = 1 << len(q.concepts)
	}
	c := concept{term: term, weight: weight, covers: covers}
	if q.style != Message {
		c.relatives = relatives()[term]
	}
	q.concepts = append(q.concepts, c)
	return len(q.concepts) - 1
}

// divide gives each concept that the project has its share of the query. Rare words get more.
func (q *Query) divide() {
	all := 0.0
	for _, c := range q.concepts {
		if c.found && !c.isCompound() {
			all += c.idf * c.weight
		}
	}
	for i := range q.concepts {
		if c := &q.concepts[i]; c.found && !c.isCompound() {
			c.share = float32(c.idf * c.weight / all)
		}
	}
	// A word with under half an even share, such as the project's own name, is not the subject.
	if at := slices.IndexFunc(q.sequence, func(i int) bool { return q.concepts[i].share*float32(len(q.sequence)) >= 0.5 }); at >= 0 {
		q.first = 1 << q.sequence[at]
	}
}

// share returns how much of the query a set of concepts is.
func (q *Query) share(set conceptSet) (share float32) {
	for ; set != 0; set &= set - 1 {
		share += q.concepts[bits.TrailingZeros64(uint64(set))].share
	}
	return share
}

// coverage is like share, but the words that the project lacks count against it.
func (q *Query) coverage(set conceptSet) float64 {
	have, all := 0.0, 0.0
	for i, c := range q.concepts {
		if !c.isCompound() {
			all += c.idf * c.weight
			have += c.idf * c.weight * float64(set>>i&1)
		}
	}
	return have / max(all, tiny)
}
