package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestReleasedResults(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ calls, pass, facts string }{
		{"tools", "server", "results/tools-mcp"},
		{"tools", "cli", "results/tools-cli"},
		{"git", "server", "results/git-mcp"},
		{"commands", "cli", "results/commands"},
		{"routes", "cli", "routes"},
	} {
		t.Run(test.facts, func(t *testing.T) {
			t.Parallel()
			r := &recorder{script: releaseProject(t, test.pass), facts: facts{}}
			for _, line := range releaseLines(t, "calls/"+test.calls+".txt") {
				r.at = fmt.Sprintf("calls/%s.txt: %s", test.calls, line)
				r.record(line)
			}
			checkRelease(t, test.facts+".txt", r.facts)
		})
	}
}

// A recorder runs a script and keeps the shape of each answer.
type recorder struct {
	*script
	facts facts
	// chunk is the id in the first row of the latest search.
	chunk string
	// listener is the command that the request steps reach, at address.
	listener, address string
}

var (
	chunkID     = regexp.MustCompile(`"chunk_id":"(\w+)"`)
	httpAddress = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	// dataKey matches a key that is no part of the interface, such as a path, a number or a chunk id.
	dataKey = regexp.MustCompile(`\W|^[0-9a-f]{16,}$|^\d*$`)
)

func (r *recorder) record(line string) {
	line = strings.NewReplacer("$CHUNK", r.chunk, "$NOW", time.Now().UTC().Format(time.RFC3339)).Replace(line)
	line = strings.TrimPrefix(line, "["+r.pass+"] ")
	switch words := r.words(strings.TrimPrefix(line, "! ")); words[0] {
	case "listen":
		r.listen(words[1:])
	case "GET", "POST":
		r.request(words[0], words[1], strings.Join(words[2:], " "))
	case "ask", "stele":
		r.step(line)
		r.facts.addAnswer(words[1], r.stdout)
		if id := chunkID.FindStringSubmatch(r.stdout); id != nil && words[1] == "search" {
			r.chunk = id[1]
		}
	default:
		r.step(line)
	}
}

// listen starts a command that serves HTTP until the test ends, and waits for its address.
func (r *recorder) listen(args []string) {
	cmd := r.program("stele-context", args...)
	output, err := cmd.StdoutPipe()
	r.check(err)
	cmd.Stderr = cmd.Stdout
	r.check(cmd.Start())
	r.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // It reports the kill.
	})
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if r.listener, r.address = args[0], httpAddress.FindString(lines.Text()); r.address != "" {
			r.facts.addAnswer(r.listener, lines.Text())
			return
		}
	}
	r.fatalf("the command ended without naming its address")
}

func (r *recorder) request(method, target, body string) {
	request, err := http.NewRequestWithContext(r.ctx, method, r.address+target, strings.NewReader(body))
	r.check(err)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	response, err := http.DefaultClient.Do(request)
	r.check(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	r.check(err)

	route := r.listener + " " + method + " " + request.URL.Path
	var call struct{ Tool string }
	if json.Unmarshal([]byte(body), &call) == nil && call.Tool != "" {
		route += " " + call.Tool
	}
	r.facts.add(route, "status", fmt.Sprint(response.StatusCode))
	r.facts.addAnswer(route, string(answer))
}

// addAnswer adds the shape of each JSON value in an answer, or that the answer is text.
func (f facts) addAnswer(subject, answer string) {
	for decoder := json.NewDecoder(strings.NewReader(answer)); decoder.More(); {
		var value any
		if decoder.Decode(&value) != nil {
			f.add(subject, "text")
			return
		}
		f.addShape(subject, "$", value)
	}
}

func (f facts) addShape(subject, path string, value any) {
	switch value := value.(type) {
	case nil:
		f.add(subject, path, "null")
	case bool:
		f.add(subject, path, "boolean")
	case float64:
		f.add(subject, path, "number")
	case string:
		f.add(subject, path, "string")
	case []any:
		f.add(subject, path, "array")
		for _, item := range value {
			f.addShape(subject, path+"[]", item)
		}
	case map[string]any:
		f.add(subject, path, "object")
		for key, member := range value {
			if dataKey.MatchString(key) {
				key = "*"
			}
			// The arguments of listed tools are in arguments.txt.
			if key != "properties" {
				f.addShape(subject, path+"."+key, member)
			}
		}
	}
}
