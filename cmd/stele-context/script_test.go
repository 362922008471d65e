package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// asProgram makes the test binary act as stele-context, so that scripts run real processes.
const asProgram = "STELE_TEST_AS_PROGRAM"

// hangLimit ends a script's processes if one of them hangs.
const hangLimit = 2 * time.Minute

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

// TestScripts runs testdata/script/*.txt, whose language the README there describes.
func TestScripts(t *testing.T) {
	names, err := filepath.Glob("testdata/script/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatalf("no scripts found: %v", err)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		steps, files := splitArchive(string(text))
		passes := []string{"cli"}
		if askStep.MatchString(steps) {
			passes = append(passes, "server")
		}
		for _, pass := range passes {
			t.Run(strings.TrimSuffix(filepath.Base(name), ".txt")+"/"+pass, func(t *testing.T) {
				t.Parallel()
				s := newScript(t, pass)
				for path, content := range files {
					s.check(s.write(path, content))
				}
				for i, line := range strings.Split(steps, "\n") {
					s.at = fmt.Sprintf("%s:%d: %s", name, i+1, line)
					s.step(line)
				}
			})
		}
	}
}

var (
	fileMarker = regexp.MustCompile(`(?m)^-- (.+) --\n`)
	askStep    = regexp.MustCompile(`(?m)^(! )?ask `)
	wordSyntax = regexp.MustCompile(`'[^']*'|"(\\.|[^"\\])*"|\S+`)
)

func splitArchive(text string) (steps string, files map[string]string) {
	parts := fileMarker.Split(text, -1)
	files = map[string]string{}
	for i, marker := range fileMarker.FindAllStringSubmatch(text, -1) {
		files[marker[1]] = parts[i+1]
	}
	return parts[0], files
}

// A script is the state of one running script.
type script struct {
	t   *testing.T
	ctx context.Context
	// pass is "cli" or "server": who answers the ask steps.
	pass string
	// at is the step being run.
	at        string
	work, dir string
	env       []string
	// wrapper is a command that sets a limit and then runs its arguments.
	wrapper []string
	server  *server

	stdin, stdout, stderr string
	status                int
}

func newScript(t *testing.T, pass string) *script {
	ctx, cancel := context.WithTimeout(context.Background(), hangLimit)
	t.Cleanup(cancel)
	s := &script{t: t, ctx: ctx, pass: pass}
	work, err := filepath.EvalSymlinks(t.TempDir())
	s.check(err)
	s.work, s.dir = work, filepath.Join(work, "project")
	home := filepath.Join(work, "home")
	s.check(os.Mkdir(home, 0o777))
	s.check(os.Mkdir(s.dir, 0o777))
	s.env = []string{
		asProgram + "=1", "GORACE=atexit_sleep_ms=0", "HOME=" + home, "USERPROFILE=" + home,
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	for _, name := range []string{"PATH", "SYSTEMROOT", "GOCOVERDIR"} {
		if value, ok := os.LookupEnv(name); ok {
			s.env = append(s.env, name+"="+value)
		}
	}
	return s
}

func (s *script) fatalf(format string, args ...any) {
	s.t.Fatalf("%s\n%s\n[stdout]\n%.3000s\n[stderr]\n%.3000s", s.at, fmt.Sprintf(format, args...), s.stdout, s.stderr)
}

func (s *script) check(err error) {
	if err != nil {
		s.fatalf("%v", err)
	}
}

func (s *script) step(line string) {
	if line == "" || line[0] == '#' {
		return
	}
	words := s.words(line)
	for strings.HasPrefix(words[0], "[") {
		if !s.holds(strings.Trim(words[0], "[]")) {
			return
		}
		words = words[1:]
	}
	negated := words[0] == "!"
	if negated {
		words = words[1:]
	}
	action, ok := actions[words[0]]
	if !ok {
		s.fatalf("unknown step %q", words[0])
	}
	err := action(s, words[1:])
	s.check(s.ctx.Err())
	if !negated {
		s.check(err)
	} else if err == nil {
		s.fatalf("the step should have failed")
	}
}

func (s *script) words(line string) []string {
	words := wordSyntax.FindAllString(line, -1)
	for i, word := range words {
		switch word[0] {
		case '\'':
			word = word[1 : len(word)-1]
		case '"':
			var err error
			word, err = strconv.Unquote(word)
			s.check(err)
		}
		words[i] = strings.ReplaceAll(word, "$WORK", filepath.ToSlash(s.work))
	}
	return words
}

func (s *script) holds(condition string) bool {
	name, negated := strings.CutPrefix(condition, "!")
	if !slices.Contains([]string{"cli", "server", "linux", "darwin", "windows"}, name) {
		s.fatalf("unknown condition %q", name)
	}
	return (name == s.pass || name == runtime.GOOS) != negated
}

// program prepares a run of stele-context under the given name.
func (s *script) program(name string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	s.check(err)
	if s.wrapper != nil {
		return s.command(s.wrapper[0], slices.Concat(s.wrapper[1:], []string{self}, args)...)
	}
	cmd := s.command(self, args...)
	cmd.Args[0] = name
	return cmd
}

func (s *script) command(path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.ctx, path, args...)
	cmd.Dir, cmd.Env = s.dir, s.env
	return cmd
}
