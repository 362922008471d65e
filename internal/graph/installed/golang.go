package installed

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"stele-context/internal/graph/imports"
	"stele-context/internal/sys/order"
	"stele-context/internal/text/lazyregexp"
)

// goSetting reads a setting as the go command does: from the environment, then from what go env -w wrote.
func goSetting(key string) string {
	file := os.Getenv("GOENV")
	if folder, err := os.UserConfigDir(); file == "" && err == nil {
		file = filepath.Join(folder, "go", "env")
	}
	if value := os.Getenv(key); value != "" || !filepath.IsAbs(file) {
		return value
	}
	text, _ := os.ReadFile(file) // Most users have none.
	for line := range strings.Lines(string(text)) {
		if value, ok := strings.CutPrefix(strings.TrimSpace(line), key+"="); ok {
			return value
		}
	}
	return ""
}

func goCache() string {
	home, _ := os.UserHomeDir()
	first, _, _ := strings.Cut(goSetting("GOPATH"), string(filepath.ListSeparator))
	return userFolder(cmp.Or(goSetting("GOMODCACHE"), filepath.Join(cmp.Or(first, filepath.Join(home, "go")), "pkg", "mod")))
}

var (
	goVersion = lazyregexp.New(`^v\d[\w.+-]*$`)
	capital   = lazyregexp.New(`[A-Z]`)
)

// goPackages returns the installed modules that a folder's go.mod requires, the longest name first.
func (f Finder) goPackages(folder string) (all []Package) {
	cache := goCache()
	for name, m := range imports.GoRequirements(read(f.Project, path.Join(folder, "go.mod"))) {
		// The cache writes a capital as ! and its small letter.
		cached := strings.ToLower(capital().ReplaceAllString(m.Path+"@"+m.Version, "!$0"))
		switch vendored := path.Join(folder, "vendor", name); {
		case !fs.ValidPath(name) || !fs.ValidPath(m.Path) || !goVersion().MatchString(m.Version):
		case exists(f.Project.Root, vendored):
			all = append(all, Package{name, m.Version, f.Project.Root, vendored})
		case cache != "" && exists(cache, cached):
			all = append(all, Package{name, m.Version, cache, cached})
		}
	}
	order.Sort(all, func(a, b Package) int { return cmp.Or(len(b.Name)-len(a.Name), strings.Compare(a.Name, b.Name)) })
	return all
}

func (f Finder) goModules(from, importPath string) []Module {
	for folder := range upward(from) {
		for _, p := range f.goPackages(folder) {
			if isUnder(importPath, p.Name) {
				return []Module{{p, []string{p.Path + importPath[len(p.Name):] + "/"}}}
			}
		}
	}
	return nil
}
