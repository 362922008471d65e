package call

import (
	"fmt"
	"os"
	"path/filepath"
)

// DocumentPath confines the path of one file, which need not exist.
func (c *Call) DocumentPath(arg string) (string, error) {
	if arg == "" {
		return "", UsageError(`Missing argument "document_path".`, "Name a file, relative to the project's root.")
	}
	rel, err := c.Rel(arg)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(filepath.Join(c.Workspace.Project.Root, rel)); err == nil && info.IsDir() {
		return "", UsageError(fmt.Sprintf("%q is a folder.", arg), "Name one file.")
	}
	return rel, nil
}
