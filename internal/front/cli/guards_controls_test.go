package cli

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"stele-context/internal/sys/longtest"
	"stele-context/internal/tools/call"
)

const controls = "x\x1b[2J\x07\x7f\u009b31m\u202e\u2066x"

var rawControl = regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x7f-\x9f\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

func TestNoCommandPrintsAControlRaw(t *testing.T) {
	s := newSandbox(t, controls)
	if runtime.GOOS != "windows" {
		s.write("project/src/"+controls+".ts", "import {Client} from './db'\nexport function retry() {\n  new Client().send() // TODO\n}\n")
	}
	quoted := string(call.Encode(controls))
	s.write("home/.claude/projects/p/s.jsonl", fmt.Sprintf(
		`{"type":"assistant","cwd":%s,"sessionId":%[1]s,"gitBranch":%[1]s,"timestamp":%q,"requestId":"r","message":{"id":"m","model":%[1]s,`+
			`"content":[{"type":"tool_use","id":"t","name":%[1]s,"input":{}}],"usage":{"input_tokens":5,"output_tokens":5}}}`+"\n",
		quoted, time.Now().UTC().Format(time.RFC3339)))
	s.write("project/.vectorconfig.json", "{"+quoted+": 1}")

	escaped := map[string]bool{}
	check := func(words ...string) {
		for _, form := range []string{"--human", "--json"} {
			output, _ := s.run(append([]string{form}, words...)...)
			if rawControl.MatchString(output) || !utf8.ValidString(output) {
				t.Errorf("%s %q printed %q", form, words, output)
			}
			escaped[words[0]] = escaped[words[0]] || strings.Contains(output, `\u202e`)
		}
	}
	for _, tool := range finiteTools() {
		for j, arg := range textArgs(tool) {
			// Required arguments store the notes that the examples below show.
			if arg.Required || longtest.Takes(j, 4) {
				check(s.callWith(tool, arg, controls)...)
			}
		}
	}
	for _, tool := range finiteTools() {
		check(s.example(tool)...)
	}
	for _, words := range [][]string{
		{controls}, {"export"}, {"import", controls}, {"help", controls}, {"completion", controls}, {"model", controls},
		{"model", "use", controls}, {"call", controls}, {"call", "search", controls}, {"hook", controls}, {"--storage-dir", "\x00" + controls, "doctor"},
	} {
		check(words...)
	}
	// Text from a file, a note and a transcript did get as far as the output.
	for _, command := range []string{"search", "get-symbol", "get-annotations", "usage-stats", "usage-breakdown", "export"} {
		if !escaped[command] {
			t.Errorf("%s never showed the controls", command)
		}
	}
}
