package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/sys/version"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

const hookName = "hook"

// maxEventBytes is generous, as an event holds the text that was written, often twice.
const maxEventBytes = 64 << 20

func hookCommand() *command {
	return &command{
		name:  hookName,
		group: ownGroup,
		description: "Index an edited file from an agent's PostToolUse hook. Optional: edits are noticed without it. " +
			"It leaves a project without an index alone, prints nothing on stdout and always exits with 0.",
		example: "hook src/main.go",
		args: fixedArgs(call.Arg{
			Name: "file", Type: "string", Positional: true, Help: "The edited file. Without it, the hook's JSON on stdin names one.",
		}),
		run: runHook,
	}
}

func runHook(ctx context.Context, in *invocation) (err error) {
	file := in.value("file")
	if file == "" {
		if file, err = in.editedFile(); file == "" {
			return err
		}
	}
	if file, err = filepath.Abs(file); err != nil {
		return err
	}
	options := call.Options{Project: indexedProject(file, in.value("storage_dir")), StorageDir: in.value("storage_dir")}
	if options.Project == "" {
		return nil
	}
	host := tools.NewHost(options)
	defer host.Close()
	_, err = host.Call(ctx, call.Request{Tool: "reindex_file", Args: map[string]json.RawMessage{"file": call.Encode(file)}})
	return err
}

// excuseHook reports a hook's failure without failing: a client reads stdout as a reply, and shows
// any exit code but 0 to the user or the model.
func (in *invocation) excuseHook(err error) int {
	fmt.Fprintf(in.stderr, "%s %s: %s\n", version.Name, hookName, render.Visible(call.AsError(err).Message))
	return exitOK
}

// A hookEvent is what a client tells a hook after a tool has run.
type hookEvent struct {
	Dir   string `json:"cwd"`
	Input struct {
		File     string `json:"file_path"`
		Notebook string `json:"notebook_path"`
	} `json:"tool_input"`
	CamelInput struct {
		File string `json:"file_path"`
	} `json:"toolInput"`
}

// editedFile returns the file that the event on stdin names, or "" if its tool has none.
func (in *invocation) editedFile() (string, error) {
	if isDevice(in.stdin) {
		return "", in.usageError("Name a file, or pipe in the hook's JSON.")
	}
	text, err := io.ReadAll(io.LimitReader(in.stdin, maxEventBytes+1))
	if err != nil {
		return "", fmt.Errorf("cannot read stdin: %w", err)
	}
	if len(text) > maxEventBytes {
		return "", in.usageError("The JSON on stdin takes more than %d MiB.", maxEventBytes>>20)
	}
	var event hookEvent
	if err := json.Unmarshal(textfile.Decode(text), &event); err != nil {
		return "", in.usageError("Stdin does not hold a hook's JSON: %v.", err)
	}
	file := cmp.Or(event.Input.File, event.Input.Notebook, event.CamelInput.File)
	if file == "" || filepath.IsAbs(file) {
		return file, nil
	}
	return filepath.Join(event.Dir, file), nil
}

// isDevice is true of a terminal, where reading would wait for a person.
func isDevice(r io.Reader) bool {
	file, ok := r.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// indexedProject returns the root of the project around path, or "" if none there has a saved index.
func indexedProject(path, storageDir string) string {
	// The file may be gone, and its folder with it.
	for !render.Exists(path) && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	root, err := project.Find(path, false)
	if err != nil {
		return ""
	}
	p, err := project.Open(root, project.Options{StorageDir: storageDir})
	if err != nil {
		return ""
	}
	defer p.Close()
	// Opening the store would create it.
	if !render.Exists(filepath.Join(p.StorageDir(), "index", index.Version)) {
		return ""
	}
	store, err := index.OpenStore(p)
	if err != nil {
		return ""
	}
	defer store.Close()
	if store.CurrentID() == "" {
		return ""
	}
	return root
}
