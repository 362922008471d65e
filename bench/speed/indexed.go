package speed

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"stele-context/bench/harness"
)

// mappedFiles reads the paths from a run of the map command, ours or Stele's.
func mappedFiles(printed harness.Outcome, err error) (map[string]bool, error) {
	if err != nil {
		return nil, err
	}
	type listing struct {
		Documents []struct{ Path string }
		Total     int `json:"total_documents"`
	}
	// Only ours has an envelope.
	var reply struct {
		listing
		Result listing
	}
	if err := json.Unmarshal([]byte(printed.Stdout), &reply); err != nil {
		return nil, fmt.Errorf("map: %w in %.500s", err, printed.Stdout)
	}
	files := map[string]bool{}
	for _, document := range append(reply.Documents, reply.Result.Documents...) {
		files[document.Path] = true
	}
	if total := reply.Total + reply.Result.Total; total == 0 || len(files) != total {
		return nil, fmt.Errorf("map listed %d of %d indexed files", len(files), total)
	}
	return files, nil
}

// keepOnly deletes the tree's other files, apart from git's and the store's.
func keepOnly(s *harness.Sandbox, files map[string]bool) error {
	return fs.WalkDir(os.DirFS(s.Tree), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (file == ".git" || file == harness.StoreFolder):
			return fs.SkipDir
		case entry.IsDir() || files[file]:
			return nil
		}
		return os.Remove(filepath.Join(s.Tree, file))
	})
}
