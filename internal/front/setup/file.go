package setup

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/project"
	"stele-context/internal/sys/osfile"
)

// maxFileBytes leaves room for Claude Code's file, which also holds its history.
const maxFileBytes = 64 << 20

// A file is name inside the project at root, or with an empty root a path of the user's.
type file struct{ root, name string }

func (f file) path() string { return filepath.Join(f.root, f.name) }

// resolve follows links, as replacing one would cut a dotfile off from its repository.
// It returns a folder that no access may leave, and the real file's name in it.
func (f file) resolve() (dir, name string, err error) {
	existing, missing := f.path(), ""
	for !exists(existing) && existing != filepath.Dir(existing) {
		existing, missing = filepath.Dir(existing), filepath.Join(filepath.Base(existing), missing)
	}
	if existing, err = filepath.EvalSymlinks(existing); err != nil {
		return "", "", fmt.Errorf("a link on its path leads nowhere: %w", err)
	}
	target := filepath.Join(existing, missing)
	switch {
	case f.root == "" && missing == "":
		return filepath.Dir(target), filepath.Base(target), nil
	case f.root == "":
		return existing, missing, nil
	}
	name, err = filepath.Rel(f.root, target)
	if err != nil || !filepath.IsLocal(name) || slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(name)), "/"), ".git") {
		return "", "", errors.New("a link on its path leads out of the project's files")
	}
	if project.IsSecret(filepath.ToSlash(name)) {
		return "", "", errors.New("a link on its path leads to a secret file")
	}
	return f.root, name, nil
}

func (f file) open() (dir *os.Root, name string, err error) {
	path, name, err := f.resolve()
	if err != nil {
		return nil, "", err
	}
	dir, err = os.OpenRoot(path)
	return dir, name, err
}

// read returns the file's text, or nil if there is no file.
func (f file) read() (*string, error) {
	dir, name, err := f.open()
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	info, err := dir.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)
	}
	data, err := dir.ReadFile(name)
	if err != nil {
		return nil, err
	}
	if slices.Contains(data, 0) {
		return nil, errors.New("it is UTF-16 or not text; save it as UTF-8")
	}
	return new(string(data)), nil
}

// write replaces the file in one step, and keeps its mode.
func (f file) write(text string) error {
	dir, name, err := f.open()
	if err != nil {
		return err
	}
	defer dir.Close()
	// Other servers' keys will go into the user's files.
	mode := fs.FileMode(0o600)
	if f.root != "" {
		mode = 0o644
	}
	if info, err := dir.Stat(name); err == nil {
		mode = info.Mode().Perm()
	}
	if mode&0o200 == 0 {
		return errors.New("it is read-only")
	}
	if err := dir.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	temporary := name + ".tmp" + rand.Text()
	out, err := dir.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer dir.Remove(temporary)
	_, err = out.WriteString(text)
	if err := errors.Join(err, out.Chmod(mode), out.Sync(), out.Close()); err != nil {
		return err
	}
	return osfile.Rename(dir, temporary, name)
}

// delete removes the file, and in a project the folder that held nothing else.
func (f file) delete() error {
	dir, name, err := f.open()
	if err != nil {
		return err
	}
	defer dir.Close()
	if err := dir.Remove(name); err != nil {
		return err
	}
	if f.root != "" && name == f.name && filepath.Dir(name) != "." {
		_ = dir.Remove(filepath.Dir(name)) // It fails, as it should, unless the folder is empty.
	}
	return nil
}

func (f file) isLink() bool {
	info, err := os.Lstat(f.path())
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}
