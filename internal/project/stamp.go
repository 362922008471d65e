package project

import (
	"os"
	"time"

	"stele-context/internal/sys/osfile"
)

// How long after a write another one can still get the same timestamp.
const (
	fineWindow   = int64(20 * time.Millisecond)        // a tick of the kernel's clock
	coarseWindow = int64(2*time.Second) + 2*fineWindow // FAT counts in steps of two seconds
)

// A clock is the time at which a sweep began, in nanoseconds since 1970.
type clock int64

// racy reports whether a file could change again without changing its stamp.
func (c clock) racy(s osfile.Stamp) bool { return c.near(s.MTime) || c.near(s.CTime) }

func (c clock) near(t int64) bool {
	window := fineWindow
	if t%int64(time.Second) == 0 {
		window = coarseWindow
	}
	// A time well in the future is safe: a write now would replace it.
	return t > int64(c)-window && t < time.Now().UnixNano()+coarseWindow
}

// A fingerprint sums up the state of some files. It is never 0, and is the same
// in every process.
type fingerprint uint64

func (f fingerprint) add(n uint64) fingerprint {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	x := (uint64(f) ^ n) * odd
	x = (x ^ x>>32) * odd
	return fingerprint(x^x>>29) | 1<<63
}

func (f fingerprint) addText(s string) fingerprint {
	for i := range len(s) {
		f = f.add(uint64(s[i]))
	}
	return f.add(uint64(len(s)))
}

// ofStamp gives a racy stamp a fingerprint that no later sweep will match.
func (c clock) ofStamp(s osfile.Stamp) fingerprint {
	f := fingerprint(0).add(uint64(s.Size)).add(uint64(s.MTime)).add(uint64(s.CTime)).add(s.Inode)
	if c.racy(s) {
		f = f.add(uint64(c))
	}
	return f
}

// ofFiles stats paths, which need not exist.
func (c clock) ofFiles(paths ...string) fingerprint {
	const missing, directory = 1, 2
	f := fingerprint(0).add(0)
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case err != nil:
			f = f.add(missing)
		case !info.Mode().IsRegular(): // the times of .git and /dev/null mean nothing
			f = f.add(directory)
		default:
			f = f.add(uint64(c.ofStamp(osfile.StampOf(info))))
		}
	}
	return f
}
