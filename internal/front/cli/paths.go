package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

// isPath reports whether the argument names a file or folder.
func isPath(arg call.Arg) bool {
	return slices.Contains([]string{"path", "paths", "path_prefix", "file"}, arg.Name) ||
		strings.HasSuffix(arg.Name, "_path") || strings.HasSuffix(arg.Name, "_paths")
}

// locate pairs the working directory with the root that the host would choose.
func locate(host *call.Host, named string) render.Place {
	root, err := host.Root(named)
	if err != nil {
		return render.Place{} // The call reports it.
	}
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil || dir == root {
		return render.Place{}
	}
	return render.Place{Root: root, Dir: dir}
}
