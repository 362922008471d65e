package resolve

import (
	"slices"

	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

// FilesWith returns, by path, the files that hold every word of a name in one of some fields.
func FilesWith(v *index.View, name string, fields index.Hit) []index.File {
	ids := idsWith(v, name, fields)
	files := make([]index.File, len(ids))
	for i, id := range ids {
		files[i] = v.File(id)
	}
	slices.SortFunc(files, index.ByPath)
	return files
}

// idsWith is FilesWith in the order of ids.
func idsWith(v *index.View, name string, fields index.Hit) (ids []index.FileID) {
	hasWord := false
	for _, word := range terms.Words([]byte(name)) {
		if len(word) > terms.MaxWord || terms.IsLongNumber(word) {
			continue
		}
		var holders []index.FileID
		v.FilesWithWord(string(terms.AppendFold(nil, word)), func(id index.FileID, hit index.Hit) {
			if hit&fields != 0 {
				holders = append(holders, id)
			}
		})
		if hasWord {
			holders = intersect(ids, holders)
		}
		ids, hasWord = holders, true
	}
	if !hasWord { // An operator.
		for f := range v.Under("") {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

// intersect returns what two sorted lists share, at the cost of the shorter.
func intersect(a, b []index.FileID) (both []index.FileID) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, id := range a {
		if _, ok := slices.BinarySearch(b, id); ok {
			both = append(both, id)
		}
	}
	return both
}

type wordKey struct {
	name   string
	fields index.Hit
}

// holders is idsWith, remembered. The result must not be changed.
func (p *Project) holders(name string, fields index.Hit) []index.FileID {
	return p.words.Get(wordKey{name, fields}, func() []index.FileID { return idsWith(p.View, name, fields) })
}
