package javascript

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/text/braces"
	"stele-context/internal/text/lazyregexp"
)

// members returns, by name, the package folders of the nearest workspace. A name used twice has "".
func (js *Resolver) members(dir string) map[string]string {
	return js.workspaces.Get(dir, func() map[string]string {
		globs := js.expanded(dir, js.workspaceGlobs(dir))
		if globs == nil && dir == path.Dir(dir) {
			return nil
		} else if globs == nil {
			return js.members(path.Dir(dir))
		}
		members := map[string]string{}
		for _, member := range js.packageDirs() {
			if !isMember(dir, globs, member) {
				continue
			}
			name := js.manifest(member).Get("name").String()
			if _, taken := members[name]; taken {
				member = ""
			}
			members[name] = member
		}
		return members
	})
}

// workspaceGlobs returns the patterns by which pnpm, npm, Yarn, Bun or Lerna list packages in dir.
func (js *Resolver) workspaceGlobs(dir string) []string {
	if text, ok := js.Config(path.Join(dir, "pnpm-workspace.yaml")); ok {
		return pnpmPackages(text)
	}
	workspaces := js.manifest(dir).Get("workspaces")
	lerna := js.document(path.Join(dir, "lerna.json"))
	return slices.Concat(workspaces.Strings(), workspaces.Get("packages").Strings(), lerna.Get("packages").Strings())
}

// maxAlternatives bounds how many patterns the braces of one may stand for.
const maxAlternatives = 1000

// expanded spells out the braces in the patterns of the workspace in dir.
func (js *Resolver) expanded(dir string, globs []string) (all []string) {
	for _, glob := range globs {
		choices := braces.Expand(glob, braces.Options{Limit: maxAlternatives, Escapes: true})
		if choices == nil {
			js.Warn(path.Join(dir, "package.json"), fmt.Errorf("a workspace pattern has more than %d alternatives", maxAlternatives))
		}
		all = append(all, choices...)
	}
	return all
}

// yamlItem finds the items of a line. A comma within quotes or braces belongs to its pattern.
var yamlItem = lazyregexp.New(`(?:"[^"]*"|'[^']*'|\{[^}]*\}|[^,])+`)

// pnpmPackages reads the list under the top key "packages", in block or flow style.
func pnpmPackages(text string) []string {
	var globs []string
	inList := false
	for line := range strings.Lines(lookup.WithoutHashComments(text)) {
		if !strings.ContainsAny(line[:1], " \t\n-]") {
			var key string
			key, line, _ = strings.Cut(line, ":")
			inList = strings.Trim(key, `"' `) == "packages"
		}
		if !inList {
			continue
		}
		for _, item := range yamlItem().FindAllString(strings.TrimPrefix(strings.TrimSpace(line), "- "), -1) {
			if glob := strings.Trim(item, `"'[] `); glob != "" {
				globs = append(globs, glob)
			}
		}
	}
	return globs
}

func isMember(root string, globs []string, dir string) bool {
	if root != "." {
		var inside bool
		if dir, inside = lookup.Within(dir, root); !inside {
			return false
		}
	}
	member := false
	for _, glob := range globs {
		glob, negated := strings.CutPrefix(glob, "!")
		if matchFolders(strings.Split(path.Clean(glob), "/"), strings.Split(path.Clean(dir), "/")) {
			if negated {
				return false
			}
			member = true
		}
	}
	return member
}

// matchFolders matches a glob folder by folder, where ** stands for any number of them.
func matchFolders(glob, folders []string) bool {
	matched := make([]bool, len(folders)+1) // by how many folders the glob so far can cover
	matched[0] = true
	for _, part := range glob {
		next := make([]bool, len(matched))
		for n := range next {
			if part == "**" {
				next[n] = matched[n] || n > 0 && next[n-1]
			} else if n > 0 && matched[n-1] {
				next[n], _ = path.Match(part, folders[n-1])
			}
		}
		matched = next
	}
	return matched[len(folders)]
}
