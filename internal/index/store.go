package index

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/project"
	"stele-context/internal/sys/osfile"
)

const (
	snapshotFile = "snapshot.json"
	linksFile    = "links"
	lockFile     = "lock"
	progressFile = "progress"
	// maxSmallFile bounds the snapshot, the tree and the links, which are read whole.
	maxSmallFile = 1 << 30
)

// A Snapshot is a view with the listing of the project that it reflects.
type Snapshot struct {
	// ID changes with each save. It is "" for a snapshot that was never saved or loaded.
	ID   string
	View *View
	Tree *project.Tree
}

type manifest struct {
	ID       string          `json:"id"`
	Tree     string          `json:"tree"`
	Segments []manifestEntry `json:"segments"`
}

type manifestEntry struct {
	Name string `json:"name"`
	// Dead lists the numbers of the files that later segments replace, or that are gone.
	Dead []int `json:"dead,omitempty"`
}

type sealedManifest struct {
	Checksum uint32          `json:"crc32c"`
	Index    json.RawMessage `json:"index"`
}

// A Store is the folder that holds an index. Anyone may read it; only the holder of its lock writes.
type Store struct {
	dir  *os.Root
	path string
	lock *os.File
}

// OpenStore opens a project's index folder, creating it if need be.
func OpenStore(p *project.Project) (*Store, error) {
	dir, path, err := p.Store("index/" + Version)
	if err != nil {
		return nil, err
	}
	return &Store{dir: dir, path: path}, nil
}

// Close releases the lock, if held, and the folder.
func (s *Store) Close() {
	if s.lock != nil {
		s.lock.Close()
	}
	s.dir.Close()
}

// TryLock takes the right to write, unless someone else has it, and clears up after a writer that
// was killed: what that left may be all the room there is.
func (s *Store) TryLock() (bool, error) {
	f, err := s.dir.OpenFile(lockFile, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return false, err
	}
	locked, err := osfile.TryLock(f)
	if locked {
		s.lock = f
		s.removeUnused()
	} else {
		f.Close()
	}
	return locked, err
}

// removeUnused deletes the files that the saved snapshot does not name. The caller holds the lock.
func (s *Store) removeUnused() {
	m, err := s.manifest()
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, ErrDamaged) {
		return // It may be sound, and name any of them.
	}
	keep := []string{snapshotFile, linksFile, lockFile, m.Tree}
	for _, entry := range m.Segments {
		keep = append(keep, entry.Name)
	}
	entries, _ := fs.ReadDir(s.dir.FS(), ".")
	for _, e := range entries {
		if !slices.Contains(keep, e.Name()) {
			_ = s.dir.Remove(e.Name()) // On Windows a mapped file stays until a later save.
		}
	}
}

func (s *Store) readFile(name string) ([]byte, error) {
	f, size, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if size > maxSmallFile {
		return nil, damaged("%s is too large", name)
	}
	data := make([]byte, size)
	_, err = io.ReadFull(f, data)
	return data, err
}

// open refuses what is not a plain file of this folder: opening a planted pipe would wait for ever,
// and a planted name with a folder in it could lead take through a link.
func (s *Store) open(name string) (*os.File, int64, error) {
	if info, err := s.dir.Lstat(name); err == nil && !info.Mode().IsRegular() || filepath.Base(name) != name {
		return nil, 0, damaged("%s is not a plain file", name)
	}
	f, err := s.dir.Open(name)
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err != nil {
		f.Close()
		return nil, 0, err
	}
	return f, info.Size(), nil
}

func (s *Store) manifest() (manifest, error) {
	var sealed sealedManifest
	var m manifest
	data, err := s.readFile(snapshotFile)
	if err != nil {
		return m, err
	}
	if json.Unmarshal(data, &sealed) != nil || checksum(sealed.Index) != sealed.Checksum || json.Unmarshal(sealed.Index, &m) != nil {
		return manifest{}, damaged("%s fails its checksum", snapshotFile)
	}
	return m, nil
}

// CurrentID returns the id of the saved snapshot, or "" if there is no usable one.
func (s *Store) CurrentID() string {
	m, _ := s.manifest()
	return m.ID
}

// Load opens the saved snapshot. The error is fs.ErrNotExist if there is none.
func (s *Store) Load() (Snapshot, error) {
	for {
		m, err := s.manifest()
		if err != nil {
			return Snapshot{}, err
		}
		snapshot, err := s.load(m)
		if err == nil {
			return snapshot, nil
		}
		// A writer may have replaced the snapshot and deleted its files in the meantime.
		if s.CurrentID() == m.ID {
			if !errors.Is(err, ErrDamaged) {
				err = damaged("%v", err)
			}
			return Snapshot{ID: m.ID}, err
		}
	}
}

func (s *Store) load(m manifest) (Snapshot, error) {
	data, err := s.readFile(m.Tree)
	if err != nil {
		return Snapshot{}, err
	}
	tree, err := project.DecodeTree(data)
	if err != nil {
		return Snapshot{}, err
	}
	var parts []part
	for _, entry := range m.Segments {
		seg, err := s.mapSegment(entry.Name)
		if err == nil && slices.ContainsFunc(entry.Dead, func(f int) bool { return f < 0 || f >= seg.fileCount() }) {
			parts, err = append(parts, newPart(seg)), damaged("%s does not fit %s", snapshotFile, entry.Name)
		}
		if err != nil {
			newView(parts).Release()
			return Snapshot{}, err
		}
		parts = append(parts, newPart(seg).without(entry.Dead))
	}
	return Snapshot{m.ID, newView(parts), tree}, nil
}

func (s *Store) mapSegment(name string) (*Segment, error) {
	f, _, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, unmap, err := osfile.Map(f)
	if err != nil {
		return nil, err
	}
	seg, err := NewSegment(data)
	if err != nil {
		_ = unmap()
		return nil, err
	}
	seg.name, seg.folder, seg.unmap = name, s.path, unmap
	return seg, nil
}

// newName returns a name that was never used, so that a mapped file is never rewritten.
func newName(extension string) string { return strings.ToLower(rand.Text()[:16]) + extension }

// WriteSegment stores a segment and maps it. It is not synced: after a power cut its checksums
// fail, and it is built again.
func (s *Store) WriteSegment(pieces ...[]byte) (*Segment, error) {
	name := newName(".seg")
	f, err := s.dir.Create(name)
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(pieces) && err == nil; i++ {
		_, err = f.Write(pieces[i])
	}
	if err := cmp.Or(err, f.Close()); err != nil {
		_ = s.dir.Remove(name)
		return nil, err
	}
	return s.mapSegment(name)
}

// take puts a segment in the store. One from another checkout's store is linked, and costs no disk.
func (s *Store) take(seg *Segment) (*Segment, error) {
	if seg.name != "" && os.Link(filepath.Join(seg.folder, seg.name), filepath.Join(s.path, seg.name)) == nil {
		return s.mapSegment(seg.name)
	}
	return s.WriteSegment(seg.data)
}

// Save makes a view and its tree the store's snapshot, and deletes what that no longer needs. The
// result has the same files as v, all of them mapped from the store.
func (s *Store) Save(v *View, tree *project.Tree) (_ Snapshot, err error) {
	m := manifest{ID: newName(""), Tree: newName(".tree")}
	defer s.removeUnused() // After a failure too, so that a full disk gets its room back.
	parts := slices.Clone(v.parts)
	for i := range parts {
		p := &parts[i]
		if _, missing := s.dir.Lstat(p.name); missing != nil {
			if p.Segment, err = s.take(p.Segment); err != nil {
				newView(parts[:i]).Release()
				return Snapshot{}, err
			}
		}
		entry := manifestEntry{Name: p.name}
		for f, dead := range p.dead {
			if dead {
				entry.Dead = append(entry.Dead, f)
			}
		}
		m.Segments = append(m.Segments, entry)
	}
	saved := newView(parts)
	if err := s.publish(m, tree); err != nil {
		saved.Release()
		return Snapshot{}, err
	}
	return Snapshot{m.ID, saved, tree}, nil
}

func (s *Store) publish(m manifest, tree *project.Tree) error {
	listing, err := tree.MarshalBinary()
	if err != nil {
		return err
	}
	if err := s.dir.WriteFile(m.Tree, listing, 0o666); err != nil {
		_ = s.dir.Remove(m.Tree)
		return err
	}
	index, err := json.Marshal(m)
	if err != nil {
		return err
	}
	sealed, err := json.Marshal(sealedManifest{checksum(index), index})
	if err != nil {
		return err
	}
	return osfile.Replace(s.dir, snapshotFile, append(sealed, '\n'))
}

// Links returns the link file, which holds the file graph of some earlier snapshot. The store does
// not look inside it.
func (s *Store) Links() ([]byte, error) { return s.readFile(linksFile) }

// SaveLinks replaces the link file. The caller holds the lock.
func (s *Store) SaveLinks(data []byte) error { return osfile.Replace(s.dir, linksFile, data) }

// RemoveLinks deletes the link file, if there is one.
func (s *Store) RemoveLinks() { _ = s.dir.Remove(linksFile) }

// Announce tells other processes how far the lock holder's build is. A new beat shows that it lives.
func (s *Store) Announce(done, total, beat int) {
	_ = osfile.Replace(s.dir, progressFile, fmt.Appendf(nil, "%d %d %d\n", done, total, beat)) // Without it others build for themselves.
}

// Announced returns the last announcement, or zeros.
func (s *Store) Announced() (done, total, beat int) {
	data, _ := s.readFile(progressFile)
	_, _ = fmt.Sscan(string(data), &done, &total, &beat)
	return done, total, beat
}
