package anchor

import (
	"path"

	"stele-context/internal/index"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/terms"
)

// fileByLandmarks follows an anchor that has no fingerprint: to the one file with its old content, or
// else to the one that alone defines minLandmarks of its landmarks.
func (f *Finder) fileByLandmarks(a store.Anchor) (index.File, bool) {
	const minLandmarks = 3
	if f.byHash == nil {
		f.byHash = map[string][]index.File{}
		for file := range f.view.Under("") {
			if file.Bytes() > 0 {
				f.byHash[file.Version()] = append(f.byHash[file.Version()], file)
			}
		}
	}
	// A file with no name of its own may have had a copy, which would keep the base name.
	if same := f.byHash[a.FileHash]; len(same) == 1 && (a.Landmarks != nil || path.Base(same[0].Path()) != path.Base(a.Path)) {
		return same[0], true
	}
	votes := map[index.FileID]int{}
	for _, name := range a.Landmarks {
		var definers []index.FileID
		f.view.FilesWithWord(string(terms.AppendFold(nil, []byte(name))), func(id index.FileID, hit index.Hit) {
			if hit&index.InName != 0 {
				definers = append(definers, id)
			}
		})
		if len(definers) == 1 {
			if votes[definers[0]]++; votes[definers[0]] == minLandmarks {
				return f.view.File(definers[0]), true
			}
		}
	}
	return index.File{}, false
}
