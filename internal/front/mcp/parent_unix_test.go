//go:build unix

package mcp

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
)

func TestTheServerExitsWhenItsParentDies(t *testing.T) {
	const childVariable = "STELE_TEST_CHILD"
	if os.Getenv(childVariable) != "" {
		if err := ServeStdio(t.Context(), tools.NewHost(call.Options{}), os.NewFile(3, "requests"), os.Stdout); err != nil {
			t.Fatal(err)
		}
		return
	}
	pipe := func() (r, w *os.File) {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { r.Close(); w.Close() })
		return r, w
	}
	serverIn, requests := pipe()
	responses, serverOut := pipe()
	parent := exec.Command("sh", "-c", `"$0" -test.run="^$1\$" & wait`, os.Args[0], t.Name())
	parent.Env = append(os.Environ(), childVariable+"=1")
	parent.ExtraFiles, parent.Stdout = []*os.File{serverIn}, serverOut
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	serverOut.Close()
	responses.SetReadDeadline(time.Now().Add(time.Minute))

	fmt.Fprintln(requests, pingLine)
	line, err := bufio.NewReader(responses).ReadString('\n')
	parent.Process.Kill()
	parent.Wait()
	if want := `{"jsonrpc":"2.0","id":1,"result":{}}` + "\n"; line != want {
		t.Fatalf("the server answered %q, %v", line, err)
	}
	// This process still holds the server's input open. Its output ends only when it exits.
	if _, err := io.ReadAll(responses); err != nil {
		t.Fatalf("the server outlived its parent: %v", err)
	}
}
