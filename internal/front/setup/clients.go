// Package setup registers the MCP server with the agent clients on a machine, takes it out again,
// and examines what they have. Their files belong to others: an edit touches the server's entry only.
package setup

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"stele-context/internal/embed/provider"
)

// A Machine is what decides where the clients keep their files.
type Machine struct {
	OS, Home string
	Getenv   func(string) string
	LookPath func(string) (string, error)
	// UsesProvider says that the user chose a service, so that its variables matter.
	UsesProvider bool
}

// ThisMachine describes the machine that the program runs on.
func ThisMachine() (Machine, error) {
	home, err := os.UserHomeDir()
	return Machine{OS: runtime.GOOS, Home: home, Getenv: os.Getenv, LookPath: exec.LookPath}, err
}

// A Client is a program that starts MCP servers for an agent.
type Client struct {
	Name, Title string
	// Advice is what the user should know once the server is added.
	Advice string

	// folder and program each show that the client is installed.
	folder, program string
	// The files are alternatives, of which the first that exists is used, or else the first.
	// Those of a project are relative to its root.
	userFiles, projectFiles []string
	format                  format
	// args tell the server its project, where the client does not do so itself.
	args []string
	// loadKey is the key of an entry that keeps its tools before the model, where the client would defer them.
	loadKey string
	// strips are the variables that reach the server only if its entry names them.
	strips []string
	// readsOneFile says that the user's files are not merged, and needsTrust that a project's file
	// counts only if the user's file trusts the project.
	readsOneFile, needsTrust bool

	userInstructions, projectInstructions instructionFiles
}

// Clients returns every client that is known, installed or not.
func (m Machine) Clients() []Client {
	join := filepath.Join
	xdg := m.folder("XDG_CONFIG_HOME", ".config")
	apps, zed := xdg, join(xdg, "zed")
	switch m.OS {
	case "darwin":
		apps, zed = join(m.Home, "Library", "Application Support"), join(m.Home, ".config", "zed")
	case "windows":
		apps = m.folder("APPDATA", "AppData", "Roaming")
		zed = join(apps, "Zed")
	}
	codex, gemini := m.folder("CODEX_HOME", ".codex"), join(m.folder("GEMINI_CLI_HOME"), ".gemini")
	windsurf, opencode := join(m.Home, ".codeium", "windsurf"), join(xdg, "opencode")
	claude := m.folder("CLAUDE_CONFIG_DIR", ".claude")
	desktop := m.claudeDesktopFiles(apps)
	agents := instructionFiles{own: agentsFile}
	usual := jsonFormat{servers: "mcpServers"}
	const namesProject = "may start the server outside your project. The agent then names the folder in each tool's project argument."
	return []Client{{
		Name: "claude-code", Title: "Claude Code", program: "claude", folder: claude, format: usual, loadKey: "alwaysLoad",
		userFiles: m.claudeCodeFiles(claude), readsOneFile: true, projectFiles: []string{".mcp.json"},
		userInstructions:    instructionFiles{own: join(claude, "CLAUDE.md")},
		projectInstructions: instructionFiles{own: "CLAUDE.md", fallbacks: []string{".claude/CLAUDE.md", agentsFile}},
	}, {
		Name: "claude-desktop", Title: "Claude Desktop", folder: filepath.Dir(desktop[0]), format: usual,
		userFiles: desktop, readsOneFile: true,
		Advice: "Claude Desktop has no project: tell it your project's folder, which it passes to each tool.",
	}, {
		Name: "cursor", Title: "Cursor", program: "cursor", folder: join(m.Home, ".cursor"), format: usual,
		userFiles: []string{join(m.Home, ".cursor", "mcp.json")}, projectFiles: []string{".cursor/mcp.json"},
		projectInstructions: agents,
		// Cursor starts servers in the home folder, and its list of roots is not dependable.
		args: []string{"--project", "${workspaceFolder}"},
	}, {
		Name: "vscode", Title: "VS Code", program: "code", folder: join(apps, "Code"), format: jsonFormat{servers: "servers", kind: "stdio"},
		userFiles: []string{join(apps, "Code", "User", "mcp.json")}, projectFiles: []string{".vscode/mcp.json"},
		projectInstructions: agents,
	}, {
		Name: "codex", Title: "Codex", program: "codex", folder: codex, format: tomlFormat{}, strips: allVariables, needsTrust: true,
		userFiles: []string{join(codex, "config.toml")}, projectFiles: []string{".codex/config.toml"},
		userInstructions:    instructionFiles{own: join(codex, agentsFile), override: join(codex, "AGENTS.override.md")},
		projectInstructions: instructionFiles{own: agentsFile, override: "AGENTS.override.md"},
		Advice:              "Codex's app or editor extension " + namesProject,
	}, {
		Name: "gemini", Title: "Gemini CLI", program: "gemini", folder: gemini, format: usual, strips: provider.SecretVariables,
		userFiles: []string{join(gemini, "settings.json")}, projectFiles: []string{".gemini/settings.json"},
		userInstructions: instructionFiles{own: join(gemini, "GEMINI.md")}, projectInstructions: instructionFiles{own: "GEMINI.md"},
		Advice: "Gemini CLI starts servers only in folders that you trust.",
	}, {
		Name: "windsurf", Title: "Windsurf", program: "windsurf", folder: windsurf, format: usual,
		userFiles: []string{join(windsurf, "mcp_config.json")},
		Advice:    "Windsurf " + namesProject,
	}, {
		// A program called zed may be the ZFS event daemon.
		Name: "zed", Title: "Zed", program: "zeditor", folder: zed, format: jsonFormat{servers: "context_servers"},
		userFiles: []string{join(zed, "settings.json")}, projectFiles: []string{".zed/settings.json"},
	}, {
		Name: "opencode", Title: "OpenCode", program: "opencode", folder: opencode, format: jsonFormat{servers: "mcp", kind: "local", oneList: true},
		userFiles:           []string{join(opencode, "opencode.json"), join(opencode, "opencode.jsonc")},
		projectFiles:        []string{"opencode.json", "opencode.jsonc"},
		userInstructions:    instructionFiles{own: join(opencode, agentsFile), fallbacks: []string{join(m.Home, ".claude", "CLAUDE.md")}},
		projectInstructions: instructionFiles{own: agentsFile, fallbacks: []string{"CLAUDE.md"}},
	}}
}

// folder returns the folder that a variable names, or else one below the home folder.
func (m Machine) folder(variable string, below ...string) string {
	return cmp.Or(strings.TrimSpace(m.Getenv(variable)), filepath.Join(m.Home, filepath.Join(below...)))
}

// Installed reports whether the client's folder, settings or program is there.
func (m Machine) Installed(c Client) bool {
	if exists(c.folder) || slices.ContainsFunc(c.userFiles, exists) {
		return true
	}
	_, err := m.LookPath(c.program)
	return c.program != "" && err == nil
}

// file returns the client's file in the project at root, or the user's if root is empty.
// ok is false if the client reads none there.
func (c Client) file(root string) (f file, ok bool) {
	names := c.userFiles
	if root != "" {
		names = c.projectFiles
	}
	if len(names) == 0 {
		return file{}, false
	}
	found := slices.IndexFunc(names, func(name string) bool { return exists(filepath.Join(root, name)) })
	return file{root, filepath.FromSlash(names[max(0, found)])}, true
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
