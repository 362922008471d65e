package main

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"stele-context/internal/sys/longtest"
)

func lockProject(t *testing.T) *script {
	s := newScript(t, "server")
	s.check(s.write(".stele-context.toml", ""))
	return s
}

func TestTwoAgentsNeverBothHoldALock(t *testing.T) {
	s := lockProject(t)
	const agents = 6
	for round := range longtest.Rounds(4, 15) {
		replies := make([]string, agents)
		var running sync.WaitGroup
		path := fmt.Sprintf("f%d.go", round)
		if round%2 == 1 { // They also race for a lock that has expired.
			s.step("stele acquire-document-lock " + path + " gone --ttl 0.000001")
		}
		for i := range agents {
			cmd := s.program("stele-context", "acquire-document-lock", path, fmt.Sprint("agent", i))
			running.Go(func() {
				out, err := cmd.Output()
				if replies[i] = string(out); err != nil {
					t.Errorf("agent %d: %v: %s", i, err, out)
				}
			})
		}
		running.Wait()
		all := strings.Join(replies, "")
		for i, reply := range replies {
			if strings.Contains(reply, `"acquired":true`) && strings.Count(all, fmt.Sprintf(`"locked_by":"agent%d"`, i)) != agents-1 {
				t.Fatalf("round %d: the others do not all name the winner:\n%s", round, all)
			}
		}
		if strings.Count(all, `"acquired":true`) != 1 {
			t.Fatalf("round %d has not exactly one winner:\n%s", round, all)
		}
	}
}

func TestAKilledServersLockShowsItsHolderAndExpires(t *testing.T) {
	s := lockProject(t)
	v := startServer(s)
	s.check(v.call("document_lock", `{"action":"acquire","document_path":"long.go"}`))
	s.check(v.call("document_lock", `{"action":"acquire","document_path":"short.go","ttl":0.000001}`))
	s.check(v.cmd.Process.Kill())
	if v.cmd.Wait() == nil {
		t.Fatal("the server was not killed")
	}
	for _, s.at = range []string{
		"stele acquire-document-lock long.go next",
		fmt.Sprintf(`stdout '"acquired":false,"locked_by":"stele-context-mcp-%d"'`, v.cmd.Process.Pid),
		"stele acquire-document-lock short.go next",
		`stdout '"acquired":true'`,
	} {
		s.step(s.at)
	}
}
