package imports

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/text/lazyregexp"
)

// A cDatabase has the include folders that compile_commands.json gives to each source file.
type cDatabase map[string]cSearchPath

type cSearchPath struct{ quoted, angled []string }

func (d cDatabase) searchPath(file string, angled bool) []string {
	if angled {
		return d[file].angled
	}
	return d[file].quoted
}

// database returns the nearest compilation database.
func (c *cIncludes) database(dir string) cDatabase {
	return c.databases.Get(dir, func() cDatabase {
		for _, f := range c.First(dir, "/compile_commands.json", "/build/compile_commands.json").Files {
			return c.readDatabase(f.Path())
		}
		if dir == "." {
			return nil
		}
		return c.database(path.Dir(dir))
	})
}

var cArgument = lazyregexp.New(`(?:"[^"]*"|[^\s"])+`)

func (c *cIncludes) readDatabase(name string) cDatabase {
	text, _ := c.Config(name)
	root := filepath.ToSlash(c.Project.Root)
	database := cDatabase{}
	for _, entry := range c.ParseJSON(name, text).Values() {
		workDir := lookup.Locate(path.Join(root, path.Dir(name)), entry.Get("directory").String())
		inProject := func(name string) (string, bool) { return lookup.Within(lookup.Locate(workDir, name), root) }
		arguments := entry.Get("arguments").Strings()
		if arguments == nil {
			arguments = cArgument().FindAllString(entry.Get("command").String(), -1)
		}
		folders := func(option string) (dirs []string) {
			for _, value := range cOptionValues(arguments, option) {
				if dir, ok := inProject(value); ok {
					dirs = append(dirs, dir)
				}
			}
			return dirs
		}
		if file, ok := inProject(entry.Get("file").String()); ok {
			angled := slices.Concat(folders("-I"), folders("-isystem"), folders("-idirafter"))
			database[file] = cSearchPath{slices.Concat(folders("-iquote"), angled), angled}
		}
	}
	return database
}

// cOptionValues reads both "-Ivalue" and "-I value".
func cOptionValues(arguments []string, option string) []string {
	var values []string
	for i, argument := range arguments {
		if value, ok := strings.CutPrefix(strings.Trim(argument, `"`), option); ok {
			if value == "" && i+1 < len(arguments) {
				value = arguments[i+1]
			}
			values = append(values, strings.Trim(value, `"`))
		}
	}
	return values
}
