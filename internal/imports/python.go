package imports

import (
	"path"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/lang"
)

func init() {
	register("python", func(r *Resolver) resolveFunc {
		return func(from index.File, imp lang.Import) Target {
			name := strings.TrimLeft(imp.Path, ".")
			roots := []string{path.Dir(from.Path()), ".", "src"}
			missing := external
			if dots := len(imp.Path) - len(name); dots > 0 {
				roots, missing = []string{path.Join(roots[0], strings.Repeat("../", dots-1))}, unresolved
			}
			for _, root := range roots {
				if t := r.first(path.Join(root, strings.ReplaceAll(name, ".", "/")), "/__init__.py", ".py"); t.Status == Resolved {
					return t
				}
			}
			return missing
		}
	})
}

// Submodule returns the import of the Python module that "from imp.Path import name" may mean.
func Submodule(imp lang.Import, name string) lang.Import {
	if !strings.HasSuffix(imp.Path, ".") { // one more dot would go up a package
		name = "." + name
	}
	return lang.Import{Path: imp.Path + name, Line: imp.Line}
}
