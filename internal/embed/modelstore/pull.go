package modelstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"

	"stele-context/internal/embed/model"
)

const mainBranch = "main"

// Pulled describes a finished download.
type Pulled struct {
	Model
	// Unverified lists the files for which the server stated no checksum.
	Unverified []string `json:"unverified,omitempty"`
}

// Pull downloads and installs a model, all from the commit that its main branch is at. It calls
// progress with the bytes received so far, and the total as far as the server has stated it.
func (h *Hub) Pull(ctx context.Context, name string, progress func(done, total int64)) (Pulled, error) {
	name = fullName(name)
	if err := checkName(name); err != nil {
		return Pulled{}, err
	}
	pulled, err := h.pull(ctx, name, progress)
	if err != nil {
		return Pulled{}, fmt.Errorf("%s was not installed: %w", name, err)
	}
	return pulled, nil
}

func (h *Hub) pull(ctx context.Context, name string, progress func(done, total int64)) (Pulled, error) {
	files, commit, err := h.survey(ctx, name)
	if err != nil {
		return Pulled{}, err
	}
	var done, total int64
	for _, file := range files {
		if file.size > maxBytes-total {
			return Pulled{}, errTooLarge
		}
		total += file.size
	}
	d, err := newDraft()
	if err != nil {
		return Pulled{}, err
	}
	defer d.close()

	received := counter(func(n int) {
		done += int64(n)
		progress(done, max(done, total))
	})
	for _, file := range files {
		err := h.request(ctx, http.MethodGet, name, cmp.Or(commit, mainBranch), file.path, func(_ *http.Response, body io.Reader) error {
			return receive(d, file, io.TeeReader(body, received))
		})
		if err != nil {
			return Pulled{}, fmt.Errorf("downloading %s: %w", file.path, err)
		}
	}
	var pulled Pulled
	pulled.Model, err = d.install(name, commit)
	for _, file := range files {
		if file.checksum == "" && d.sums[file.path] != "" {
			pulled.Unverified = append(pulled.Unverified, file.path)
		}
	}
	return pulled, err
}

// survey finds which of the files that a model may have are there. The first one pins the commit.
func (h *Hub) survey(ctx context.Context, name string) (files []remoteFile, commit string, err error) {
	for _, candidate := range model.Candidates {
		file, err := h.stat(ctx, name, cmp.Or(commit, mainBranch), candidate)
		if errors.Is(err, errNoSuchFile) {
			continue
		}
		if err != nil {
			return nil, "", err
		}
		files, commit = append(files, file), cmp.Or(commit, file.commit)
	}
	if len(files) == 0 {
		return nil, "", fmt.Errorf("%s has no such model; check the name, which looks like %s", h.endpoint.Host, Default)
	}
	if !slices.ContainsFunc(files, func(f remoteFile) bool { return path.Ext(f.path) == ".safetensors" }) {
		return nil, "", errors.New("it has no model.safetensors, and weights in other formats cannot be read")
	}
	return files, commit, nil
}

func receive(d *draft, file remoteFile, body io.Reader) error {
	size, err := d.write(file.path, body)
	if errors.Is(err, io.ErrUnexpectedEOF) || err == nil && size < file.size {
		return fmt.Errorf("the download was cut off after %d bytes; try again", size)
	}
	// The hub states the SHA-256 of a file kept in Git LFS, and git's id of any other.
	if err != nil || file.checksum == "" || file.checksum == d.sums[file.path] {
		return err
	}
	if ok, err := hasBlobID(d.path(file.path), file.checksum); ok || err != nil {
		return err
	}
	return fmt.Errorf("what arrived does not have the checksum %s that the server states; try again", file.checksum)
}
