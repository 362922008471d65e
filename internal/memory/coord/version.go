package coord

import (
	"crypto/sha256"
	"encoding/binary"
	"io"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/project"
)

// docVersion is the first 48 bits of a file's hash, which a JSON number holds exactly.
func docVersion(hash [sha256.Size]byte) int64 { return int64(binary.BigEndian.Uint64(hash[:]) >> 16) }

// IndexedVersion is nil for an image, a sound or a video, of which the index reads only the header.
func IndexedVersion(f index.File) *int64 {
	if extract.IsMedia(f.Path()) {
		return nil
	}
	return new(docVersion(f.Hash()))
}

// VersionOnDisk reads the file itself, so that a lock never waits for a build. It is nil if that fails.
func VersionOnDisk(p *project.Project, rel string) *int64 {
	f, err := p.Open(rel)
	if err != nil {
		return nil
	}
	defer f.Close()
	hash := sha256.New()
	if n, err := io.Copy(hash, io.LimitReader(f, extract.MaxFileBytes+1)); err != nil || n > extract.MaxFileBytes {
		return nil
	}
	return new(docVersion([sha256.Size]byte(hash.Sum(nil))))
}
