package imports

import (
	"path"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

func init() {
	register("protobuf", func(r *Resolver) resolveFunc { return r.protobufImport })
}

// protobufImport looks for the root that protoc would be given: most often a folder above the file.
func (r *Resolver) protobufImport(from index.File, imp lang.Import) Target {
	dir := path.Dir(from.Path())
	if t := r.above(dir, imp.Path, ".", "proto", "protos"); t.Status == Resolved && t.Files[0] != from {
		return t
	}
	folder := path.Dir(imp.Path)
	if folder == "." {
		return unresolved
	}
	switch files := r.pathEnds().endingIn(imp.Path); {
	case len(files) == 1 && files[0] != from:
		return resolved(files...)
	case strings.HasPrefix(imp.Path, "google/protobuf/"):
		return external
	case len(files) > 1:
		return unresolved
	}
	for at := range upward(dir) {
		if r.isDir(path.Join(at, folder)) {
			return unresolved
		}
	}
	return external
}
