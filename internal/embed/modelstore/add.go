package modelstore

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"stele-context/internal/embed/model"
	"stele-context/internal/text/textfile"
)

// lfsPointer starts the file that git checks out in place of one that Git LFS keeps.
const lfsPointer = "version https://git-lfs.github.com/spec/"

// A source is a folder of model files, with what its surroundings tell about it.
type source struct {
	dir, name, commit string
	// sums are known for a copy of an installed model.
	sums map[string]string
}

// Add installs a copy of the model in dir. Without a name, it takes one from the folder.
func Add(dir, name string) (Model, error) {
	m, err := add(dir, name)
	if err != nil {
		return Model{}, fmt.Errorf("nothing was installed from %s: %w", dir, err)
	}
	return m, nil
}

func add(dir, name string) (Model, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Model{}, err
	}
	if info, err := os.Stat(dir); err != nil {
		return Model{}, errors.Unwrap(err)
	} else if !info.IsDir() {
		return Model{}, errors.New("it is a file; name the folder that holds the model's files")
	}
	src := sourceAt(dir)
	name = cmp.Or(name, src.name)
	if err := checkName(name); err != nil {
		return Model{}, fmt.Errorf("%w; choose one with --name", err)
	}
	files, err := src.files()
	if err != nil {
		return Model{}, err
	}
	d, err := newDraft()
	if err != nil {
		return Model{}, err
	}
	defer d.close()
	for _, file := range files {
		if err := src.copy(file, d); err != nil {
			return Model{}, err
		}
	}
	for file, sum := range src.sums {
		if d.sums[file] != sum {
			return Model{}, fmt.Errorf("%s is missing or differs from its checksum in %s; copy the folder again", file, recordName)
		}
	}
	return d.install(name, src.commit)
}

// sourceAt recognises a model's folder from another store, and those of Hugging Face's cache:
// models--OWNER--NAME holds snapshots/COMMIT, and refs/main names the commit.
func sourceAt(dir string) source {
	if r, err := readRecord(dir); err == nil {
		return source{dir: r.at(dir).Dir, name: r.Name, commit: r.Commit, sums: r.Files}
	}
	if ref, err := os.ReadFile(filepath.Join(dir, "refs", mainBranch)); err == nil {
		if commit := strings.TrimSpace(string(textfile.Decode(ref))); isDigest(commit) {
			dir = filepath.Join(dir, "snapshots", commit)
		}
	}
	parent := filepath.Dir(dir)
	if name, ok := strings.CutPrefix(filepath.Base(filepath.Dir(parent)), "models--"); ok && filepath.Base(parent) == "snapshots" {
		return source{dir: dir, name: strings.ReplaceAll(name, "--", "/")}
	}
	return source{dir: dir, name: filepath.Base(dir)}
}

// files lists those of a model's possible files that the folder has.
func (s source) files() (files []string, err error) {
	var total int64
	for _, file := range model.Candidates {
		path := filepath.Join(s.dir, filepath.FromSlash(file))
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			if target, err := os.Readlink(path); err == nil {
				return nil, fmt.Errorf("%s is a link to %s, which is missing; copy the files that links point to, as `cp -RL` does", file, target)
			}
			continue
		}
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a regular file", file)
		}
		if total += info.Size(); total > maxBytes {
			return nil, errTooLarge
		}
		files = append(files, file)
	}
	if len(files) == 0 {
		return nil, errors.New("it holds no model; name the folder that has model.safetensors and tokenizer.json")
	}
	return files, nil
}

func (s source) copy(file string, d *draft) error {
	f, err := os.Open(filepath.Join(s.dir, filepath.FromSlash(file)))
	if err != nil {
		return err
	}
	defer f.Close()
	content := bufio.NewReader(f)
	if start, _ := content.Peek(len(lfsPointer)); string(start) == lfsPointer {
		return fmt.Errorf("%s is a Git LFS pointer, not the file itself; run `git lfs pull` in the clone", file)
	}
	_, err = d.write(file, content)
	return err
}
