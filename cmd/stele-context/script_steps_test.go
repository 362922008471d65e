package main

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// actions are the steps of a script. An error is the outcome that "!" expects; a mistake in the
// script itself is fatal either way.
var actions = map[string]func(s *script, args []string) error{
	"stele":     func(s *script, a []string) error { return s.run(s.program("stele-context", a...)) },
	"stele-mcp": func(s *script, a []string) error { return s.run(s.program("stele-context-mcp", a...)) },
	"ask":       func(s *script, a []string) error { return s.ask(a[0], strings.Join(a[1:], " ")) },
	"exec":      (*script).exec,
	"wrap":      (*script).wrap,
	"stdin":     func(s *script, a []string) error { s.stdin = strings.Join(a, "\n") + "\n"; return nil },
	"env":       func(s *script, a []string) error { s.env = append(s.env, a...); return nil },
	"cd":        func(s *script, a []string) error { s.dir = s.path(a[0]); return nil },
	"terminate": func(s *script, _ []string) error { return s.server.terminate() },

	"stdout":  func(s *script, a []string) error { return s.match(s.stdout, a) },
	"stderr":  func(s *script, a []string) error { return s.match(s.stderr, a) },
	"status":  (*script).hasStatus,
	"exists":  func(s *script, a []string) error { _, err := os.Lstat(s.path(a[0])); return err },
	"watches": func(s *script, a []string) error { return s.server.watchesBetween(s.number(a[0]), s.number(a[1])) },
	"likegit": (*script).listsLikeGit,

	"write":   func(s *script, a []string) error { return s.write(a[0], strings.Join(a[1:], "")) },
	"append":  func(s *script, a []string) error { return s.write(a[0], s.read(a[0])+strings.Join(a[1:], "")) },
	"rewrite": (*script).rewrite,
	"repeat":  (*script).repeat,
	"convert": (*script).convert,
	"grow":    func(s *script, a []string) error { return os.Truncate(s.path(a[0]), int64(s.number(a[1]))) },
	"cp":      func(s *script, a []string) error { return s.write(a[1], s.read(a[0])) },
	"mv":      func(s *script, a []string) error { return os.Rename(s.path(a[0]), s.path(a[1])) },
	"rm":      func(s *script, a []string) error { return os.RemoveAll(s.path(a[0])) },
	"symlink": (*script).symlink,
}

func (s *script) run(cmd *exec.Cmd) error {
	var stdout, stderr strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(s.stdin), &stdout, &stderr
	err := cmd.Run()
	s.stdin, s.stdout, s.stderr, s.status = "", stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()
	if s.status < 0 || strings.Contains(s.stderr, "panic") {
		s.fatalf("the process crashed or never ran: %v", err)
	}
	if !utf8.ValidString(s.stdout + s.stderr) {
		s.fatalf("the output is not valid UTF-8")
	}
	return err
}

func (s *script) ask(tool, arguments string) error {
	arguments = cmp.Or(arguments, "{}")
	if s.pass == "cli" {
		return s.run(s.program("stele-context", "call", tool, arguments))
	}
	if s.server == nil {
		s.server = startServer(s)
	}
	return s.server.call(tool, arguments)
}

func (s *script) exec(args []string) error {
	if _, err := exec.LookPath(args[0]); err != nil {
		s.t.Skipf("the rest of the script needs %s", args[0])
	}
	return s.run(s.command(args[0], args[1:]...))
}

func (s *script) wrap(args []string) error {
	if err := s.exec(append(slices.Clone(args), "true")); err != nil {
		s.t.Skipf("this system does not allow %q: %s", args, s.stderr)
	}
	s.wrapper = args
	return nil
}

func (s *script) match(output string, args []string) error {
	re, err := regexp.Compile("(?m)" + args[len(args)-1])
	s.check(err)
	found := len(re.FindAllString(output, -1))
	if len(args) > 1 {
		if want := s.number(strings.TrimPrefix(args[0], "-count=")); found != want {
			return fmt.Errorf("%d matches, want %d", found, want)
		}
	} else if found == 0 {
		return errors.New("no match")
	}
	return nil
}

func (s *script) hasStatus(args []string) error {
	if s.status != s.number(args[0]) {
		return fmt.Errorf("the exit status was %d", s.status)
	}
	return nil
}

// listsLikeGit compares the indexed files with those that git lists and that exist.
func (s *script) listsLikeGit([]string) error {
	s.check(s.exec([]string{"git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"}))
	want := slices.DeleteFunc(strings.Split(s.stdout, "\x00"), func(path string) bool {
		info, err := os.Lstat(s.path(path))
		return err != nil || info.IsDir()
	})

	s.check(s.ask("map", `{"max_documents":0}`))
	type listing struct{ Documents []struct{ Path string } }
	var reply struct {
		listing
		Result listing
	}
	s.check(json.Unmarshal([]byte(s.stdout), &reply))
	var got []string
	for _, document := range slices.Concat(reply.Documents, reply.Result.Documents) {
		got = append(got, document.Path)
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		return fmt.Errorf("indexed: %q\ngit lists: %q", got, want)
	}
	return nil
}

func (s *script) number(word string) int {
	n, err := strconv.Atoi(word)
	s.check(err)
	return n
}

func (s *script) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

func (s *script) read(name string) string {
	content, err := os.ReadFile(s.path(name))
	s.check(err)
	return string(content)
}

func (s *script) write(name, content string) error {
	s.check(os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
	return os.WriteFile(s.path(name), []byte(content), 0o666)
}

// rewrite replaces text in place, and leaves the file's size and modification time as they were.
func (s *script) rewrite(args []string) error {
	name, from, to := args[0], args[1], args[2]
	before, err := os.Stat(s.path(name))
	s.check(err)
	if len(from) != len(to) || !strings.Contains(s.read(name), from) {
		s.fatalf("rewrite needs text that the file holds, and a replacement of the same length")
	}
	s.check(s.write(name, strings.ReplaceAll(s.read(name), from, to)))
	return os.Chtimes(s.path(name), before.ModTime(), before.ModTime())
}

// repeat writes a text many times, with a counter for each # in it and in the file's name.
func (s *script) repeat(args []string) error {
	files := map[string][]byte{}
	for i := range s.number(args[0]) {
		counter := strings.NewReplacer("#", strconv.Itoa(i))
		name := counter.Replace(args[1])
		files[name] = append(files[name], counter.Replace(args[2])...)
	}
	for name, content := range files {
		s.check(s.write(name, string(content)))
	}
	return nil
}

// convert saves a file again as another editor would.
func (s *script) convert(args []string) error {
	text := s.read(args[0])
	for _, form := range args[1:] {
		switch form {
		case "crlf":
			text = strings.ReplaceAll(text, "\n", "\r\n")
		case "bom":
			text = "\ufeff" + text
		case "utf16le", "utf16be":
			order := map[string]binary.ByteOrder{"utf16le": binary.LittleEndian, "utf16be": binary.BigEndian}[form]
			encoded, err := binary.Append(nil, order, utf16.Encode([]rune(text)))
			s.check(err)
			text = string(encoded)
		default:
			s.fatalf("unknown form %q", form)
		}
	}
	return s.write(args[0], text)
}

func (s *script) symlink(args []string) error {
	err := os.Symlink(filepath.FromSlash(args[1]), s.path(args[0]))
	if err != nil && s.holds("windows") {
		s.t.Skipf("the rest of the script needs the right to make links: %v", err)
	}
	return err
}
