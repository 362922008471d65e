package installed

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/project"
	"stele-context/internal/text/lazyregexp"
)

// An environment is a virtual environment, by its slash path in a folder above it.
type environment struct {
	parent *project.Project
	name   string
}

// activeEnvironment returns the one that the user activated outside the project, or nil.
func (f Finder) activeEnvironment() *environment {
	folder := userFolder(os.Getenv("VIRTUAL_ENV"))
	if _, err := f.Project.Rel(folder); f.Confined || folder == "" || err == nil {
		return nil
	}
	return &environment{&project.Project{Root: filepath.Dir(folder)}, filepath.Base(folder)}
}

// environments lists those that a file may run in, the nearest first.
func (f Finder) environments(from string) (all []environment) {
	for folder := range upward(from) {
		for _, config := range glob(f.Project.Root, folder, "*/pyvenv.cfg") {
			all = append(all, environment{f.Project, path.Dir(config)})
		}
	}
	if active := f.activeEnvironment(); active != nil {
		all = append(all, *active)
	}
	return all
}

func (f Finder) pythonModules(from, dotted string) []Module {
	name := strings.ReplaceAll(dotted, ".", "/")
	if !fs.ValidPath(name) {
		return nil
	}
	for _, env := range f.environments(from) {
		for _, site := range slices.Concat(glob(env.parent.Root, env.name, "lib/*/site-packages"), glob(env.parent.Root, env.name, "Lib/site-packages")) {
			stem := site + "/" + name
			for _, ending := range []string{"", ".py", ".pyi"} {
				if p := pythonPackage(env.parent, stem+ending); p != nil {
					return []Module{{*p, []string{stem + "/__init__.py", stem + ".py", stem + "/__init__.pyi", stem + ".pyi"}}}
				}
			}
		}
	}
	return nil
}

var sitePackages = lazyregexp.New(`^(.+?)/(?:lib/[^/]+|Lib)/site-packages/`)

// pythonPackage returns the top-level package or module around a path. A namespace such as google is
// shared by many distributions, so there it is the package below.
func pythonPackage(parent *project.Project, rel string) *Package {
	m := sitePackages().FindStringSubmatch(rel)
	if m == nil || !exists(parent.Root, m[1]+"/pyvenv.cfg") {
		return nil
	}
	site, top := m[0], ""
	for segment := range strings.SplitSeq(rel[len(site):], "/") {
		if !exists(parent.Root, site+path.Join(top, segment)) {
			break
		}
		if top = path.Join(top, segment); exists(parent.Root, site+top+"/__init__.py") || exists(parent.Root, site+top+"/__init__.pyi") {
			break
		}
	}
	if top == "" {
		return nil
	}
	name, version := distribution(parent, site, top)
	return &Package{name, version, parent.Root, site + top}
}

// distribution finds who installed a path: yaml, for one, comes from PyYAML.
func distribution(parent *project.Project, site, top string) (name, version string) {
	all := glob(parent.Root, site, "*.dist-info")
	// Most are named as their package is, which spares reading the others' records.
	likely := slices.DeleteFunc(slices.Clone(all), func(folder string) bool {
		return !strings.HasPrefix(strings.ToLower(path.Base(folder)), strings.ToLower(top)+"-")
	})
	for _, folder := range slices.Concat(likely, all) {
		record := "\n" + read(parent, folder+"/RECORD")
		if strings.Contains(record, "\n"+top+"/") || strings.Contains(record, "\n"+top+",") {
			name, version, _ = strings.Cut(strings.TrimSuffix(path.Base(folder), ".dist-info"), "-")
			return name, version
		}
	}
	return top, ""
}
