package rank

import (
	"slices"

	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

// occurrences are where the project has one concept.
type occurrences struct {
	// The first exact postings are those of its own term, and the rest those of its other spellings.
	postings []index.Posting
	exact    int
	covers   conceptSet
	// chunks and files are the counts that decide its rarity.
	chunks, files int
}

// lookUp finds the occurrences of every concept.
func (g *gathering) lookUp() error {
	q := g.query
	return index.Parallel(len(q.concepts), func(_, i int) error {
		c, o := &q.concepts[i], &g.found[i]
		// A weak word is too common to be worth counting anywhere but in the heads of definitions.
		const heads = index.InName | index.InSignature
		fields := index.Anywhere
		if c.weight == weakWeight && len(q.sequence) > 2 {
			fields = heads
		}
		o.postings = g.view.AppendPostings(o.postings[:0], c.term, fields)
		o.exact, o.covers = len(o.postings), c.covers
		if c.mayGoOn() {
			o.postings = g.view.AppendLongerPostings(o.postings, c.term, func(term []byte) index.Hit {
				if slices.Contains(c.relatives, string(term)) {
					return 0
				}
				return fields
			})
		}
		for _, term := range c.otherForms() {
			if slices.Contains(c.relatives, term) {
				o.postings = g.view.AppendPostings(o.postings, term, heads)
			} else {
				o.postings = g.view.AppendPostings(o.postings, term, fields)
			}
		}
		// Rarity is that of the term itself, unless its other forms are far more common.
		own, all := o.countFiles(g.view.FileIDs)
		o.chunks = min(g.view.Chunks, max(o.exact, len(o.postings)/2))
		o.files = max(own, all/2)
		return nil
	})
}

// countFiles returns how many files have the term itself, and how many have any spelling.
func (o *occurrences) countFiles(fileIDs int) (own, all int) {
	seen := make([]bool, fileIDs)
	for i := range o.postings {
		if file := o.postings[i].File; !seen[file] {
			seen[file] = true
			if all++; i < o.exact {
				own++
			}
		}
	}
	return own, all
}

// otherForms lists the spellings of a concept that are split, joined or cut short, and its relatives.
func (c *concept) otherForms() []string {
	if c.isCompound() {
		return []string{c.term[1:]}
	}
	forms := append([]string{string(terms.CompoundMark) + c.term}, c.relatives...)
	for n := minPrefix; n < len(c.term) && c.term[n] < 0x80; n++ {
		forms = append(forms, c.term[:n])
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

// mayGoOn reports whether longer terms that start with the concept count for it.
func (c *concept) mayGoOn() bool {
	return !c.isCompound() && (len(c.term) >= minPrefix || c.term[0] >= 0x80)
}
