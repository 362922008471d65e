// Package gitrepo reads what decides a git checkout's file list (its
// settings and its index) without running git.
package gitrepo

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const maxTextFile = 1 << 20

// A Repo is one checkout. A missing or damaged part is read as empty.
type Repo struct {
	GitDir     string // holds this checkout's index
	CommonDir  string // shared by all worktrees; differs from GitDir in a linked one
	IgnoreCase bool

	// Foreign says that .git leads to a repository of which this is no checkout.
	Foreign bool

	// ExcludeFiles are the ignore files outside the checkout, weakest first.
	// They need not exist.
	ExcludeFiles []string

	// Inputs are the files, present or not, that the fields above came from.
	Inputs []string

	hashSize int
	// remoteURLs are those read so far, and asksForRemotes says that a condition depends on them.
	remoteURLs     []string
	asksForRemotes bool
}

// Locate finds the git folders of the checkout whose .git lies in top. It
// fills in GitDir, CommonDir, Foreign and Inputs only.
func Locate(top string) *Repo {
	r := &Repo{GitDir: filepath.Join(top, ".git")}
	if target, ok := strings.CutPrefix(r.read(r.GitDir), "gitdir: "); ok {
		r.GitDir = follow(top, target)
	}
	r.CommonDir = r.GitDir
	if target := r.read(filepath.Join(r.GitDir, "commondir")); target != "" {
		r.CommonDir = follow(r.GitDir, target)
	}
	if info, err := os.Lstat(r.CommonDir); err == nil {
		ordinary := info.IsDir() && r.CommonDir == filepath.Join(top, ".git")
		r.Foreign = !ordinary && !r.belongsTo(top)
	}
	return r
}

// Open locates the checkout in top and reads its settings.
func Open(top string) *Repo {
	r := Locate(top)
	located := len(r.Inputs)
	settings := r.readSettings()
	if r.asksForRemotes {
		// A condition also sees the remotes that are set after it.
		r.Inputs = r.Inputs[:located]
		settings = r.readSettings()
	}
	r.IgnoreCase = isTrue(settings["core.ignorecase"])
	r.hashSize = 20
	if settings["extensions.objectformat"] == "sha256" {
		r.hashSize = 32
	}
	global, set := settings["core.excludesfile"]
	if !set {
		global = xdgFile("ignore")
	}
	if global != "" {
		r.ExcludeFiles = append(r.ExcludeFiles, resolve(top, global))
	}
	r.ExcludeFiles = append(r.ExcludeFiles, filepath.Join(r.CommonDir, "info", "exclude"))
	return r
}

// IndexFile is the file that ReadIndex reads. Git replaces it on every change.
func (r *Repo) IndexFile() string { return filepath.Join(r.GitDir, "index") }

// read notes file as an input and returns its text, if it has any.
func (r *Repo) read(file string) string {
	r.Inputs = append(r.Inputs, file)
	data, _ := ReadFile(file, maxTextFile)
	return string(data)
}

// ReadFile reads one of git's files, which must be regular and at most limit
// bytes long. It does not block on a FIFO.
func ReadFile(name string, limit int64) ([]byte, error) {
	f, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.Mode()&os.ModeCharDevice != 0:
		return nil, nil // /dev/null is the usual way to turn a file off
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is larger than %d bytes", name, limit)
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(f, data)
	return data, err
}

// follow returns the canonical folder that a pointer file in dir names.
func follow(dir, target string) string {
	target = resolve(dir, strings.TrimRight(target, "\r\n"))
	if real, err := filepath.EvalSymlinks(target); err == nil {
		return real
	}
	return target
}

// resolve makes a path from a git file absolute.
func resolve(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(home(), rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// home follows git, which prefers HOME on Windows too.
func home() string {
	if dir := os.Getenv("HOME"); dir != "" {
		return dir
	}
	dir, _ := os.UserHomeDir()
	return dir
}

func xdgFile(name string) string {
	if dir := os.Getenv("XDG_CONFIG_HOME"); dir != "" {
		return filepath.Join(dir, "git", name)
	}
	if dir := home(); dir != "" {
		return filepath.Join(dir, ".config", "git", name)
	}
	return ""
}
