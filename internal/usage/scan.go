package usage

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"runtime"
	"slices"
	"unique"

	"stele-context/internal/sys/osfile"
	"stele-context/internal/sys/parallel"
)

// ScanResult describes the transcripts after a scan.
type ScanResult struct {
	Roots        []string // the folders searched, whether or not they exist
	Files        int      // the transcripts in them
	SkippedLines int      // their lines that are malformed or too long
	Notices      []string // problems that did not stop the scan
	Version      uint64   // changes whenever the responses do
}

const (
	// batchBytes of transcripts are read between two writes to the store.
	batchBytes = 128 << 20
	// maxReaders bounds memory, since each may hold a line of maxLineBytes.
	maxReaders = 4
	// unsavedBytes may be read before the positions are saved again. They take a write that
	// grows with the number of transcripts, too much for each new line of a live session.
	unsavedBytes = 1 << 20
)

// Scan reads what the transcripts have gained, and what other processes have stored.
// When nothing has changed, it opens no file and takes no lock.
func (h *History) Scan(ctx context.Context) (ScanResult, error) {
	select {
	case h.turn <- struct{}{}:
		defer func() { <-h.turn }()
	case <-ctx.Done():
		return ScanResult{}, ctx.Err()
	}
	roots := transcriptRoots(h.configured, h.configHome, h.home)
	found := listTranscripts(roots)
	if h.store.changed() || len(h.unread(found)) > 0 {
		if err := h.update(ctx, found); err != nil {
			return ScanResult{}, fmt.Errorf("cannot update the usage history in %s: %w", h.store.folder, err)
		}
	}
	result := ScanResult{Roots: roots, Files: len(found.files), Version: h.table.publish()}
	for _, file := range found.files {
		result.SkippedLines += h.positions[file.path].Skipped
	}
	result.Notices = slices.Concat(h.store.notices, found.problems)
	return result, nil
}

// unread returns the files that have changed since they were read.
func (h *History) unread(found *listing) []transcriptFile {
	var files []transcriptFile
	for _, file := range found.files {
		if h.positions[file.path].Stamp != file.stamp {
			files = append(files, file)
		}
	}
	return files
}

// sortByAge puts the oldest file first, so that a response belongs to the session it began in.
// A session that forks it repeats its lines with their times, and either may be written to last.
func sortByAge(files []transcriptFile) {
	for i, file := range files {
		// A file restored from a backup was made after its last change.
		files[i].began = min(cmp.Or(osfile.Created(file.path), file.stamp.MTime), file.stamp.MTime)
	}
	slices.SortStableFunc(files, func(a, b transcriptFile) int { return cmp.Compare(a.began, b.began) })
}

func (h *History) update(ctx context.Context, found *listing) error {
	unlock, err := h.store.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	anew, err := h.store.catchUp(&h.table)
	if err == nil && anew {
		h.positions, err = h.store.loadPositions()
	}
	if err != nil {
		h.startOver()
		return err
	}
	files := h.unread(found)
	sortByAge(files)
	readers := make([]lineReader, min(runtime.GOMAXPROCS(0), maxReaders))
	save := anew && len(files) > 0
	for len(files) > 0 && err == nil {
		count, size := 0, int64(0)
		for ; count < len(files) && size < batchBytes; count++ {
			size += max(files[count].stamp.Size-h.positions[files[count].path].Offset, 0)
		}
		err = h.readBatch(ctx, readers, files[:count], found)
		files, h.unsaved = files[count:], h.unsaved+size
	}
	// A scan that was cancelled keeps its progress too.
	if h.positions != nil && (save || h.unsaved >= unsavedBytes) {
		h.savePositions(found)
	}
	return err
}

// startOver makes the next scan trust nothing but the store.
func (h *History) startOver() { h.store.read, h.positions = bookmark{}, nil }

// readBatch stores what some files hold, and only then moves their positions.
func (h *History) readBatch(ctx context.Context, readers []lineReader, files []transcriptFile, found *listing) error {
	results := make([]struct {
		position position
		entries  []entry
		err      error
	}, len(files))
	err := parallel.Run(ctx, len(readers), len(files), func(ctx context.Context, worker int, jobs iter.Seq[int]) error {
		for i := range jobs {
			r, path := &results[i], files[i].path
			r.position, r.entries, r.err = readTranscript(ctx, &readers[worker], path, h.positions[path])
		}
		return nil
	})
	if err != nil {
		return ctx.Err() // Only its end stops the workers: a file's error is reported below.
	}
	var rows []uint32
	for _, r := range results {
		var asker uint32
		for _, e := range r.entries {
			if e.flags&flagAdvice != 0 {
				// The response that asked may be on record for another session, whose transcript is gone.
				from := h.table.at(asker).origin.Value()
				from.model = e.origin.Value().model
				e.origin = unique.Make(from)
			}
			row, changed := h.table.merge(e)
			if asker = row; changed {
				rows = append(rows, row)
			}
		}
	}
	slices.Sort(rows)
	lines, err := encodeEntries(&h.table, slices.Compact(rows))
	if err == nil && len(lines) > 0 {
		err = h.store.append(lines)
	}
	if err != nil {
		h.startOver()
		return err
	}
	for i, r := range results {
		if r.err != nil {
			found.report(files[i].path, r.err)
		} else {
			h.positions[files[i].path] = r.position
		}
	}
	return nil
}

func (h *History) savePositions(found *listing) {
	listed := make(map[string]bool, len(found.files))
	for _, file := range found.files {
		listed[file.path] = true
	}
	// A file that is not listed may belong to a process with other roots.
	maps.DeleteFunc(h.positions, func(path string, _ position) bool { return !listed[path] && !exists(path) })
	h.unsaved = 0
	if err := h.store.savePositions(h.positions); err != nil {
		found.problems = append(found.problems, fmt.Sprintf("the next run will read the transcripts again: %v", err))
	}
}
