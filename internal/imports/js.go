package imports

import (
	"path"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/lang"
)

func init() {
	register("js", func(r *Resolver) resolveFunc {
		return func(from index.File, imp lang.Import) Target {
			if !isRelative(imp.Path) {
				return external
			}
			return r.first(strings.TrimSuffix(path.Join(path.Dir(from.Path()), imp.Path), ".js"), "", ".ts", ".tsx", ".js", "/index.ts", "/index.js")
		}
	})
}
