package workspace

import (
	"context"
	"errors"
	"sync/atomic"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/project"
)

// maxPreviewBytes is how much text a preview may index, which takes a few seconds.
const maxPreviewBytes = 48 << 20

var errTooMuchNeeded = errors.New("the question needs too much of the index")

// A Need says which files can bear on a question. Either test may be nil, and both run concurrently.
type Need struct {
	Path func(name string) bool
	Text func(text []byte) bool
}

// Preview is Read for a question that cannot wait for a build. Its view is as fresh, and lists every
// file, but those that are not needed are empty. So nothing may be stored from it.
func (w *Workspace) Preview(ctx context.Context, need Need, fn func(*View) error) error {
	overrides, err := w.readOverrides()
	if err != nil {
		return err
	}
	tree, err := w.Project.Sweep(ctx, w.listed.Load(), project.Sweep{All: true, Overrides: overrides})
	if err != nil {
		return err
	}
	files, _ := project.Diff(nil, tree)
	b := build{project: w.Project, config: tree.Config(), need: &need, done: new(atomic.Int64)}
	w.previewing.RLock()
	segments, err := b.run(ctx, files)
	w.previewing.RUnlock()
	if err != nil {
		return err
	}
	v := &View{View: index.Empty().With(segments, nil), Tree: tree, Project: w.Project}
	defer v.Release()
	return index.Guard(func() error { return fn(v) })
}

func (w *Workspace) awaitPreview() {
	w.previewing.Lock()
	defer w.previewing.Unlock()
}

// addIfNeeded indexes a file for a preview, or lists it as empty.
func (w *worker) addIfNeeded(f project.File) error {
	isNeeded := w.need.Path != nil && w.need.Path(f.Path)
	var skip string
	if !isNeeded && w.need.Text != nil {
		// What cannot be judged by its bytes is left to the extractor.
		if isNeeded = extract.IsDerived(f.Path); !isNeeded {
			raw, err := w.reader.Read(f.Path, w.buf[:0], extract.MaxFileBytes)
			var text []byte
			text, _, skip = w.extractor.Decode(f.Path, raw)
			w.buf, isNeeded = raw, err != nil || skip == "" && w.need.Text(text)
		}
	}
	if !isNeeded {
		w.builder.Add(&extract.Facts{Path: f.Path, Skip: skip, Language: lang.Text}, [32]byte{})
		return nil
	}
	if f.Size <= extract.MaxFileBytes && !extract.IsMedia(f.Path) && w.neededBytes.Add(f.Size) > maxPreviewBytes {
		return errTooMuchNeeded
	}
	w.add(f.Path)
	return nil
}
