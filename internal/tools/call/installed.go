package call

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"stele-context/internal/embed"
	"stele-context/internal/graph/installed"
	"stele-context/internal/project"
)

// readsPackages reports whether a tool can answer from an installed package: it needs only the code,
// and no history or memory.
func (t *Tool) readsPackages() bool {
	return t.ReadOnly && t.Command != "impact" && (t.Group == "search" || t.Group == "symbols" || t.Command == "overview")
}

// Installed returns the finder of the project's dependencies.
func (c *Call) Installed() installed.Finder {
	finder := installed.Finder{Project: c.Workspace.Project, Folders: []string{"."}, Confined: c.Host.Options.Confined}
	if c.View == nil {
		return finder
	}
	for f := range c.View.Under("") {
		if name := f.Path(); installed.IsManifest(path.Base(name)) {
			finder.Folders = append(finder.Folders, path.Dir(name))
		}
	}
	slices.Sort(finder.Folders[1:])
	finder.Folders = slices.Compact(finder.Folders)
	return finder
}

// Describe names a package, and its place if its paths do not start at the project's root.
func (c *Call) Describe(p installed.Package) string {
	if p.Root != c.Workspace.Project.Root {
		return fmt.Sprintf("%s, installed in %s", p, p.Root)
	}
	return p.String() + ", installed"
}

// enter returns the same call, about a package. A package is never embedded or sent to a provider.
func (c *Call) enter(p installed.Package) (inner *Call, release func(), err error) {
	inner = new(*c)
	inner.base, inner.View, inner.chosen = nil, nil, new(embed.Choice)
	inner.Workspace, release, err = c.Host.Workspaces.OpenLibrary(p.Root, p.Path)
	return inner, release, err
}

// InPackage runs fn on a call whose view is one installed package. Like a tool, fn may run again.
func (c *Call) InPackage(p installed.Package, fn func(inner *Call) error) error {
	inner, release, err := c.enter(p)
	if err != nil {
		return err
	}
	defer release()
	err = inner.Read(func() error {
		inner.draft = c.draft
		return fn(inner)
	})
	c.draft, c.Wide = inner.draft, inner.Wide
	c.Notes.Notices = append(c.Notes.Notices, inner.Workspace.TakeNotices()...)
	return err
}

// namedPackage returns the installed package that the call gave as its project, or nil.
func (c *Call) namedPackage(t *Tool) (*installed.Package, error) {
	named := cmp.Or(c.Project, c.Host.Options.Project)
	if named == "" {
		return nil, nil
	}
	place, err := project.Place(project.From(c.Host.Options.workingDir, named))
	if rel, relErr := c.Workspace.Project.Rel(place); err != nil || relErr != nil || rel == "" {
		return nil, nil
	}
	p, _, err := c.Installed().Holding(place)
	switch {
	case err != nil:
		return nil, UsageError(err.Error()+".", "For the project around it, give "+c.Workspace.Project.Root+".")
	case p != nil && !t.readsPackages():
		message := fmt.Sprintf("%s is in the installed package %s, where only the tools that search and read code answer.", named, p)
		return nil, UsageError(message, "For the project around it, give "+c.Workspace.Project.Root+".")
	}
	return p, nil
}

func (c *Call) answerInPackage(p installed.Package, t *Tool, args any) (*Reply, error) {
	inner, release, err := c.enter(p)
	if err != nil {
		return nil, err
	}
	defer release()
	inner.lead = "(" + c.Describe(p) + ")"
	return inner.Answer(t, args)
}

// PackageAt returns the installed package that a path, glob or target lies in, or nil, and the
// argument as that package spells it. What the project indexes itself lies in none.
func (c *Call) PackageAt(arg string) (p *installed.Package, spelt string, err error) {
	name, suffix := strings.Trim(strings.TrimSpace(arg), "`"), ""
	volume := len(filepath.VolumeName(name))
	if i := strings.IndexAny(name[volume:], ":#"); i >= 0 {
		name, suffix = name[:volume+i], name[volume+i:]
	}
	if c.Workspace.Project.IsLibrary() || name == "" || name[0] == '!' || c.indexes(name) {
		return nil, arg, nil
	}
	p, rel, err := c.Installed().Holding(c.FromHere(name))
	if err != nil {
		return nil, arg, UsageError(err.Error()+".", "")
	} else if p == nil {
		return nil, arg, nil
	}
	return p, rel + suffix, nil
}

// indexes reports whether the project has files at a path, or in the folder where a glob starts.
func (c *Call) indexes(name string) bool {
	if i := strings.IndexAny(name, "*?[{"); i >= 0 {
		name = path.Dir(name[:i+1])
	}
	if rel, err := c.Rel(c.FromHere(name)); err == nil {
		for range c.View.At(rel) {
			return true
		}
		return rel == ""
	}
	return false
}

// runWherePathsLead runs a tool for agents in the installed package that its path or its one target
// lies in. Any other call runs in the project.
func (c *Call) runWherePathsLead(t *Tool, args any) (result any, err error) {
	if c.lead != "" {
		c.Notice("%s", c.lead)
	}
	if t.Command == "" || !t.readsPackages() || c.Workspace.Project.IsLibrary() {
		return c.runTool(t, args)
	}
	// The arguments are respelt in a copy, since the call may run again.
	copied := reflect.New(t.args)
	copied.Elem().Set(reflect.ValueOf(args).Elem())
	p, err := c.packageOfArgs(copied.Elem())
	if err != nil {
		return nil, err
	} else if p == nil {
		return c.runTool(t, args)
	}
	c.Notice("(%s)", c.Describe(*p))
	err = c.InPackage(*p, func(inner *Call) (err error) {
		result, err = inner.runTool(t, copied.Interface())
		return err
	})
	return result, err
}

func (c *Call) packageOfArgs(args reflect.Value) (p *installed.Package, err error) {
	if field := args.FieldByName("Path"); field.Kind() == reflect.Slice {
		paths := slices.Clone(field.Interface().([]string))
		field.Set(reflect.ValueOf(paths))
		if p, err = c.packageOfPaths(paths); err != nil {
			return nil, err
		}
	}
	if field := args.FieldByName("Target"); field.Kind() == reflect.String && strings.ContainsAny(field.String(), `/\`) {
		holder, spelt, err := c.PackageAt(field.String())
		field.SetString(spelt)
		return cmp.Or(holder, p), err
	}
	return p, nil
}

// packageOfPaths respells paths in place. A package's name stands for its folder.
func (c *Call) packageOfPaths(paths []string) (found *installed.Package, err error) {
	places := map[installed.Package]bool{}
	for i, arg := range paths {
		p, spelt, err := c.PackageAt(arg)
		isPlace := arg != "" && !strings.ContainsAny(arg, "!*?[{")
		if err != nil {
			return nil, err
		} else if p == nil && isPlace && c.lacks(arg) {
			if modules, _, _ := c.Installed().Named(arg); modules != nil && !strings.Contains(strings.TrimPrefix(arg, modules[0].Name), "/") {
				p, spelt = &modules[0].Package, modules[0].Path
			}
		}
		if p != nil {
			found, paths[i], places[*p] = p, spelt, true
		} else if isPlace {
			places[installed.Package{}] = true
		}
	}
	if len(places) > 1 {
		return nil, UsageError(fmt.Sprintf("path names the installed package %s and something outside it.", found), "Ask about each in a call of its own.")
	}
	return found, nil
}

// lacks reports whether a path argument means nothing in the project.
func (c *Call) lacks(arg string) bool {
	_, err := c.Prefix(arg)
	return err != nil
}
