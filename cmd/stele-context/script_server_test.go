package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"unicode/utf8"
)

// A server is one serve-mcp process that answers all the ask steps of a script.
type server struct {
	s      *script
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr bytes.Buffer
	lastID int
}

func startServer(s *script) *server {
	v := &server{s: s, cmd: s.program("stele-context", "serve-mcp", "--mcp-mode", "full")}
	v.cmd.Stderr = &v.stderr
	out, err := v.cmd.StdoutPipe()
	s.check(err)
	v.out = bufio.NewReader(out)
	v.in, err = v.cmd.StdinPipe()
	s.check(err)
	s.check(v.cmd.Start())
	s.t.Cleanup(v.hangUp)

	v.request("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"script","version":"1"}}`)
	_, err = fmt.Fprintln(v.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	s.check(err)
	return v
}

// hangUp closes the server's stdin, at which it must exit cleanly.
func (v *server) hangUp() {
	if v.cmd.ProcessState != nil {
		return
	}
	if err := errors.Join(v.in.Close(), v.cmd.Wait()); err != nil {
		v.s.t.Errorf("the server ended badly: %v\n%s", err, &v.stderr)
	}
}

// terminate sends SIGTERM while stdin is still open. The next ask starts another server.
func (v *server) terminate() error {
	v.s.server = nil
	v.s.check(v.cmd.Process.Signal(syscall.SIGTERM))
	return v.cmd.Wait()
}

type toolResult struct {
	Content []struct{ Text string }
	IsError bool
}

func (v *server) request(method, params string) toolResult {
	v.lastID++
	_, err := fmt.Fprintf(v.in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", v.lastID, method, params)
	v.s.check(err)
	for {
		line, err := v.out.ReadBytes('\n')
		v.s.check(err)
		var response struct {
			ID     int
			Result toolResult
			Error  json.RawMessage
		}
		if json.Unmarshal(line, &response) != nil || !utf8.Valid(line) || response.Error != nil {
			v.s.fatalf("the server sent %q", line)
		}
		if response.ID == v.lastID {
			return response.Result
		}
	}
}

// call leaves the text of the tool's result where the stdout step looks.
func (v *server) call(tool, arguments string) error {
	result := v.request("tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, tool, arguments))
	v.s.stdout, v.s.stderr = "", ""
	for _, block := range result.Content {
		v.s.stdout += block.Text + "\n"
	}
	if result.IsError {
		return errors.New("the tool reported an error")
	}
	return nil
}

// watchesBetween counts the inotify watches of the server, as Linux lists them.
func (v *server) watchesBetween(least, most int) error {
	descriptors, err := filepath.Glob(fmt.Sprintf("/proc/%d/fdinfo/*", v.cmd.Process.Pid))
	v.s.check(err)
	watches := 0
	for _, descriptor := range descriptors {
		info, _ := os.ReadFile(descriptor) // It may have been closed since.
		watches += bytes.Count(info, []byte("inotify wd:"))
	}
	if watches < least || watches > most {
		return fmt.Errorf("the server has %d watches", watches)
	}
	return nil
}
