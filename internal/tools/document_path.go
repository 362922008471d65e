package tools

import (
	"fmt"
	"os"
	"path/filepath"
)

// documentPath confines the path of one file, which need not exist.
func (c *call) documentPath(arg string) (string, error) {
	if arg == "" {
		return "", usageError(`Missing argument "document_path".`, "Name a file, relative to the project's root.")
	}
	rel, err := c.rel(arg)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(filepath.Join(c.workspace.Project.Root, rel)); err == nil && info.IsDir() {
		return "", usageError(fmt.Sprintf("%q is a folder.", arg), "Name one file.")
	}
	return rel, nil
}
