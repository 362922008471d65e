package tools

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/sys/filecache"
)

const (
	defaultSession = "default"
	// lastIndex names the baseline of the latest call of index. No session has this name.
	lastIndex = ""

	maxBaselines     = 200
	maxBaselineBytes = 256 << 20
)

// A baseline is the project as a session last saw it, by path.
type baseline map[string]seenFile

// A seenFile is enough of a file to tell whether it changed, and in which chunks.
type seenFile struct {
	Hash      string
	ChunkSums []uint32
}

// versionOf returns the 16 hex digits by which a file's content is known.
func versionOf(f index.File) string {
	hash := f.Hash()
	return hex.EncodeToString(hash[:8])
}

func (b baseline) see(f index.File) {
	sums := make([]uint32, f.Chunks())
	for i := range sums {
		sums[i] = f.Chunk(i).Checksum()
	}
	b[f.Path()] = seenFile{versionOf(f), sums}
}

// present returns the baseline of the files as they are.
func (c *call) present() baseline {
	b := make(baseline, c.view.Files)
	for f := range c.view.Under("") {
		b.see(f)
	}
	return b
}

// inScope reports whether path is, or lies under, one of scope. An empty scope holds everything.
func inScope(path string, scope []string) bool {
	return len(scope) == 0 || slices.ContainsFunc(scope, func(s string) bool {
		return s == "" || s == path || strings.HasPrefix(path, s+"/")
	})
}

// markSeen makes the files as they are now a session's baseline, and that of sessions yet to start.
// Given paths, relative to the root, it leaves changes elsewhere to be reported.
func (c *call) markSeen(session string, paths ...string) error {
	now := c.present()
	for _, name := range []string{cmp.Or(session, defaultSession), lastIndex} {
		b := now
		if !inScope("", paths) {
			if old, ok := c.loadBaseline(name); ok {
				b = old
				maps.DeleteFunc(b, func(path string, _ seenFile) bool { return inScope(path, paths) })
				for path, f := range now {
					if inScope(path, paths) {
						b[path] = f
					}
				}
			}
		}
		if err := c.saveBaseline(name, b); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) baselines() (filecache.Cache, error) {
	dir, _, err := c.workspace.Project.Store("baselines")
	return filecache.Cache{Dir: dir, MaxFiles: maxBaselines, MaxBytes: maxBaselineBytes}, err
}

// baselineKey keeps apart the checkouts that share a store.
func (c *call) baselineKey(session string) string { return c.view.Project.Root + "\x00" + session }

func (c *call) loadBaseline(session string) (b baseline, ok bool) {
	cache, err := c.baselines()
	if err != nil {
		return nil, false
	}
	defer cache.Dir.Close()
	data, ok := cache.Get(c.baselineKey(session))
	b = baseline{}
	return b, ok && gob.NewDecoder(bytes.NewReader(data)).Decode(&b) == nil
}

func (c *call) saveBaseline(session string, b baseline) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(b); err != nil {
		return err
	}
	cache, err := c.baselines()
	if err == nil {
		defer cache.Dir.Close()
		err = cmp.Or(cache.Put(c.baselineKey(session), data.Bytes()), cache.Trim())
	}
	if err != nil {
		return fmt.Errorf("cannot record which files the session has seen: %w", err)
	}
	return nil
}
