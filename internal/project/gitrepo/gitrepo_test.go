package gitrepo

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// newRepo returns a new repository, under a temporary home, and a way to run git in it.
func newRepo(t *testing.T, initFlags ...string) (string, func(...string) string) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	for _, v := range os.Environ() {
		if name, _, _ := strings.Cut(v, "="); strings.HasPrefix(name, "GIT_") || name == "XDG_CONFIG_HOME" {
			t.Setenv(name, "")
			os.Unsetenv(name)
		}
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	git := func(args ...string) string {
		t.Helper()
		out, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	git(append([]string{"init"}, initFlags...)...)
	return dir, git
}

func write(t *testing.T, path, text string) {
	t.Helper()
	os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestIndexEqualsLsFiles(t *testing.T) {
	for _, hash := range []string{"sha1", "sha256"} {
		for name, setup := range map[string]string{
			"v2 and v3": "update-index --index-version 2",
			"v4":        "update-index --index-version 4",
			"split":     "update-index --split-index",
			"split v4":  "update-index --index-version 4 --split-index",
			"sparse":    "sparse-checkout set --cone --sparse-index a b",
		} {
			t.Run(hash+" "+name, func(t *testing.T) {
				dir, git := newRepo(t, "--object-format="+hash)
				git("config", "core.ignoreCase", "false")
				git("config", "splitIndex.maxPercentChange", "100")
				for i := range 140 {
					write(t, filepath.Join(dir, "b", fmt.Sprint(i)), "")
				}
				for _, name := range []string{"a/" + strings.Repeat("n", 140), "a/x", "a/y", "c/d/e", "z"} {
					write(t, filepath.Join(dir, name), "")
				}
				git("add", ".")
				git("commit", "-m", "files")
				git(strings.Fields(setup)...)
				compare := func() {
					t.Helper()
					want := strings.Fields(git("ls-files", "--sparse"))
					if index, err := Open(dir).ReadIndex(); err != nil || !slices.Equal(index.paths, want) {
						t.Fatalf("got %v, %v\nwant %v", index, err, want)
					}
				}
				compare()
				write(t, filepath.Join(dir, "a/y"), "edited")
				write(t, filepath.Join(dir, "a/new"), "")
				git("add", "a/y")
				git("add", "--intent-to-add", "a/new")
				git("rm", "-r", "--cached", "a/x", "b")
				compare()
			})
		}
	}
}

func TestExcludesFileFollowsGitsConfiguration(t *testing.T) {
	dir, git := newRepo(t, "--initial-branch=work/one")
	git("remote", "add", "origin", "https://example.invalid/team/shop.git")
	home := os.Getenv("HOME")
	if got, want := Open(dir).ExcludeFiles[0], filepath.Join(home, ".config/git/ignore"); got != want {
		t.Errorf("default: got %s, want %s", got, want)
	}
	write(t, filepath.Join(home, "more"), "[core]\nexcludesfile = ~/included\n")
	for _, config := range []string{
		"\ufeff[Core]\r\n\tExcludesFile = ~/a b  # comment\r\n",
		"[core] excludesfile = \"~/a#\\\"b \" ; comment",
		"[core]\nbare\nexcludesfile = ~/a\\\nb\n[core \"sub\"]\nexcludesfile = ~/no",
		"[core]\nexcludesfile = ~/first\n[include]\npath = more",
		"[core]\nexcludesfile = ~/first\n[includeIf \"gitdir:" + filepath.ToSlash(dir) + "/\"]\npath = ~/more",
		"[core]\nexcludesfile = ~/first\n[includeIf \"gitdir:elsewhere/\"]\npath = ~/more",
		"[core]\nexcludesfile = ~/first\n[includeIf \"onbranch:work/\"]\npath = ~/more",
		"[core]\nexcludesfile = ~/first\n[includeIf \"onbranch:w*\"]\npath = ~/more",
		"[core]\nexcludesfile = ~/first\n[includeIf \"hasconfig:remote.*.url:https://example.invalid/**\"]\npath = ~/more",
		"[core]\nexcludesfile = ~/first\n[includeIf \"hasconfig:remote.*.url:https://example.invalid/*\"]\npath = ~/more",
	} {
		write(t, filepath.Join(home, ".gitconfig"), config)
		want := filepath.Clean(strings.TrimSuffix(git("config", "--type=path", "core.excludesFile"), "\n"))
		if got := Open(dir).ExcludeFiles[0]; got != want {
			t.Errorf("%q: got %q, want %q", config, got, want)
		}
	}
	write(t, filepath.Join(home, ".gitconfig"), "[include]\n"+strings.Repeat("path = .gitconfig\n", 50))
	if n := len(Open(dir).Inputs); n > 2*maxInputs {
		t.Errorf("a file that includes itself was read %d times", n)
	}
}

func TestTheEnvironmentOverridesEveryFile(t *testing.T) {
	dir, git := newRepo(t)
	git("config", "core.excludesFile", "local")
	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "Core.excludesFile")
	t.Setenv("GIT_CONFIG_VALUE_0", "given")
	if got := Open(dir).ExcludeFiles[0]; got != filepath.Join(dir, "given") {
		t.Errorf("got %s", got)
	}
}

func TestHeadIsReadInEachFormatOfReferences(t *testing.T) {
	for _, format := range []string{"files", "reftable"} {
		t.Run(format, func(t *testing.T) {
			t.Setenv("HOME", t.TempDir())
			var flags []string
			if format == "reftable" {
				flags = []string{"--ref-format=reftable"}
				if exec.Command("git", "init", flags[0], t.TempDir()).Run() != nil {
					t.Skip("this git has no reftables")
				}
			}
			dir, git := newRepo(t, flags...)
			long := "work/" + strings.Repeat("n", 140)
			for _, step := range [][2]string{
				{"checkout -b first", "refs/heads/first"},
				{"commit --allow-empty -m one", "refs/heads/first"},
				{"checkout -b " + long, "refs/heads/" + long},
				{"pack-refs --all", "refs/heads/" + long},
				{"checkout --detach", ""},
			} {
				git(strings.Fields(step[0])...)
				if got := Locate(dir).head(); got != step[1] {
					t.Errorf("after %s: got %q", step[0], got)
				}
			}
		})
	}
}

func FuzzIndex(f *testing.F) {
	stat, hash := strings.Repeat("\x00", 60), strings.Repeat("\x01", 20)
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + stat + "\x00\x01a\x00" + hash))
	f.Add([]byte("DIRC\x00\x00\x00\x04\x00\x00\x00\x02" + stat + "\x00\x02\x00ab\x00" + stat + "\x00\x02\x01c\x00" +
		"link\x00\x00\x00\x24" + hash + "\x00\x00\x00\x40\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00\x03" + hash))
	f.Fuzz(func(t *testing.T, data []byte) {
		headInReftable(append([]byte("\x00\x23HEAD"), data...))
		file, err := parseIndex(data, 20)
		if err != nil {
			return
		}
		if len(file.paths) > len(data)/64 {
			t.Errorf("%d paths from %d bytes", len(file.paths), len(data))
		}
		clearMarked(file.paths, file.deleted)
	})
}

func FuzzConfig(f *testing.F) {
	f.Add("[a \"b\"] c = \"d\\n\" ; e\n[F]\ng")
	f.Fuzz(func(t *testing.T, text string) {
		parseConfig(text, func(_, _, key, _ string) {
			if strings.ContainsAny(key, "=\n") {
				t.Errorf("key %q", key)
			}
		})
	})
}
