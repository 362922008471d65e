package setup

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/project"
	"stele-context/internal/text/toml"
)

// claudeCodeFiles puts first the file of early versions, which is read instead for as long as it exists.
func (m Machine) claudeCodeFiles(folder string) []string {
	usual := filepath.Join(m.folder("CLAUDE_CONFIG_DIR"), ".claude.json")
	if old := filepath.Join(folder, ".config.json"); exists(old) {
		return []string{old, usual}
	}
	return []string{usual}
}

// claudeDesktopFiles puts first the file of the MSIX package. Windows gives the package that private
// copy if there is one, and otherwise the usual file.
func (m Machine) claudeDesktopFiles(apps string) (files []string) {
	const name = "Claude/claude_desktop_config.json"
	if m.OS == "windows" {
		packages := filepath.Join(m.folder("LOCALAPPDATA", "AppData", "Local"), "Packages")
		installed, _ := os.ReadDir(packages) // Without the folder there is no package.
		for _, p := range installed {
			if strings.HasPrefix(p.Name(), "Claude_") {
				files = append(files, filepath.Join(packages, p.Name(), "LocalCache", "Roaming", name))
			}
		}
	}
	return append(files, filepath.Join(apps, name))
}

// Shadowed returns the client with its usual file, if that exists but another is read instead.
func (c Client) Shadowed() (usual Client, ok bool) {
	read, _ := c.file("")
	c.userFiles = c.userFiles[len(c.userFiles)-1:]
	return c, c.readsOneFile && read.path() != c.userFiles[0] && exists(c.userFiles[0])
}

// Caveat says which file the client ignores, and why, in the project at root or else among the user's.
func (c Client) Caveat(root string) string {
	read, _ := c.file("")
	if usual, ok := c.Shadowed(); ok && root == "" {
		return c.Title + " ignores " + usual.userFiles[0] + " while " + read.path() + " exists"
	}
	if c.needsTrust && root != "" && !codexTrusts(read, root) {
		return c.Title + " ignores the project's file until you start it there and trust the project"
	}
	return ""
}

// codexTrusts reads the user's settings as Codex does: trust in a repository covers its folders and
// worktrees, and trust in a folder above it does not.
func codexTrusts(settings file, root string) bool {
	text, _ := settings.read() // A broken file trusts nothing, and has a check of its own.
	parts, _ := toml.Outline(orEmpty(text))
	for _, folder := range []string{root, project.MainCheckout(root)} {
		i := slices.IndexFunc(parts, func(p toml.Part) bool {
			return len(p.Key) == 3 && p.Key[0] == "projects" && p.Key[2] == "trust_level" && sameFile(p.Key[1], folder)
		})
		if i >= 0 {
			return parts[i].Value == "trusted"
		}
	}
	return false
}
