package tools_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"stele-context/internal/tools/call"
	"stele-context/internal/tools/tooltest"
)

func TestAServerFollowsANewCloneAtItsPath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a working directory cannot be moved or deleted there")
	}
	for _, named := range []string{"", "."} {
		for _, clear := range []func(string) error{os.RemoveAll, func(root string) error { return os.Rename(root, root+".old") }} {
			p := tooltest.New(t, map[string]string{"a.py": "def old(): pass\n"})
			t.Chdir(p.Root)
			p.Restart(func(o *call.Options) { *o = call.Options{Project: named, Server: true} })
			p.ReplyHas("find_definition", `"symbol": "old"`, `"count":1`)
			if err := clear(p.Root); err != nil {
				t.Fatal(err)
			}
			if _, err := p.Try("find_definition", `"symbol": "old"`); err == nil {
				t.Error("a project that is gone still answers")
			}
			p.Write(".stele-context.toml", "")
			for _, name := range []string{"cloned", "edited"} {
				p.Write("a.py", "def "+name+"(): pass\n")
				p.ReplyHas("find_definition", fmt.Sprintf(`"symbol": %q`, name), `"count":1`)
			}
			p.Host.Close()
		}
	}
}

func TestAnUnexpandedVariableCountsAsUnset(t *testing.T) {
	const literal = "${workspaceFolder}"
	p, other := tooltest.New(t, map[string]string{"a.py": "def here(): pass\n"}), t.TempDir()
	t.Chdir(p.Root)
	for _, name := range []string{"STELE_PROJECT", "KALPANA_PROJECT", "CLAUDE_PROJECT_DIR"} {
		t.Setenv(name, literal+"/src")
	}
	p.Restart(func(o *call.Options) { o.Project = literal })
	p.ReplyHas("find_definition", `"symbol": "here", "project": "`+literal+`"`, `"count":1`)
	if root, err := p.Host.RootFor("", []string{other}); filepath.Base(root) != filepath.Base(other) || !p.Host.UsesRoots(call.Request{}) {
		t.Errorf("the client's root is passed over for %q, %v", root, err)
	}
}

func TestAServerStartedAmongAClientsSettingsServesNothing(t *testing.T) {
	p, settings := tooltest.New(t, nil), filepath.Join(t.TempDir(), ".codex")
	if err := errors.Join(os.Mkdir(settings, 0o700), os.WriteFile(filepath.Join(settings, "auth.json"), []byte("token"), 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(settings)
	p.Restart(func(o *call.Options) { o.Project, o.Server = "", true })
	if _, err := p.Try("code_search", `"query": "token"`); err == nil || !strings.Contains(err.Error(), "--project") {
		t.Errorf("got the error %v", err)
	}
}
