package mcp

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
)

// A plainSchema fails to decode if its type is a list.
type plainSchema struct {
	Type, Description   string
	Items               *plainSchema
	Properties          map[string]plainSchema
	Ref                 any `json:"$ref"`
	AnyOf, OneOf, AllOf any
}

func (s plainSchema) suitsEveryClient() bool {
	for _, property := range s.Properties {
		if !property.suitsEveryClient() {
			return false
		}
	}
	return s.Type != "" && (s.Type != "array" || s.Items != nil && s.Items.suitsEveryClient()) &&
		!slices.ContainsFunc([]any{s.Ref, s.AnyOf, s.OneOf, s.AllOf}, func(keyword any) bool { return keyword != nil })
}

// A modeHost lists the tools of one mode.
type modeHost struct {
	fakeHost
	mode call.Mode
}

func (h *modeHost) Tools() []*call.Tool {
	return slices.DeleteFunc(tools.All(), func(t *call.Tool) bool { return !h.mode.Lists(t) })
}

func (h *modeHost) Mode() call.Mode { return h.mode }

type sentTool struct {
	Name        string
	InputSchema plainSchema
	Annotations json.RawMessage
}

// answer returns the line with which a server answers one request.
func answer(t *testing.T, host toolHost, method, params string) (line []byte) {
	synctest.Test(t, func(t *testing.T) {
		in, stdin := io.Pipe()
		defer stdin.Close()
		c := &testClient{T: t, stdin: stdin, stdout: make(chan []byte, 1)}
		go func() { _ = serveLines(t.Context(), host, in, c, nil) }()
		c.request(1, method, params)
		line = <-c.stdout
	})
	return line
}

func toolList(t *testing.T, mode call.Mode) (listed []sentTool, size int) {
	line := answer(t, &modeHost{mode: mode}, "tools/list", modernMeta(""))
	var sent struct {
		Result struct {
			TTL   *int `json:"ttlMs"`
			Tools []sentTool
		}
	}
	if err := json.Unmarshal(line, &sent); err != nil || sent.Result.TTL == nil || len(sent.Result.Tools) == 0 {
		t.Fatalf("%s: %v in %.300s", mode, err, line)
	}
	return sent.Result.Tools, len(line)
}

func TestTheToolListIsSmallAndPlainInEveryMode(t *testing.T) {
	maxBytes := map[call.Mode]int{call.Agent: 5000, call.Focus: 6000, call.Lite: 20_000}
	for _, mode := range call.Modes {
		listed, size := toolList(t, mode)
		t.Logf("%s: %d tools in %d bytes", mode, len(listed), size)
		if limit, ok := maxBytes[mode]; ok && size >= limit {
			t.Errorf("%s must stay under %d bytes", mode, limit)
		}
		for _, tool := range listed {
			if !tool.InputSchema.suitsEveryClient() {
				t.Errorf("%s: %+v", tool.Name, tool.InputSchema)
			}
			for name, property := range tool.InputSchema.Properties {
				if mode == call.Agent && property.Description == "" {
					t.Errorf("%s does not describe %s", tool.Name, name)
				}
			}
		}
	}
}

func TestEveryToolSaysWhatItMayDo(t *testing.T) {
	want := map[string]string{
		"code_grep":         `{"readOnlyHint":true,"openWorldHint":false}`,
		"code_search":       `{"readOnlyHint":true,"openWorldHint":true}`,
		"code_notes":        `{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":false,"openWorldHint":false}`,
		"annotate":          `{"readOnlyHint":false,"destructiveHint":false,"idempotentHint":false,"openWorldHint":false}`,
		"delete_annotation": `{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":true,"openWorldHint":false}`,
		"reindex":           `{"readOnlyHint":false,"destructiveHint":false,"idempotentHint":true,"openWorldHint":true}`,
		"batch":             `{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":false,"openWorldHint":true}`,
	}
	listed, _ := toolList(t, call.Full)
	for _, tool := range listed {
		var hints map[string]bool
		err := json.Unmarshal(tool.Annotations, &hints)
		if exact, ok := want[tool.Name]; err != nil || ok && exact != string(tool.Annotations) || !hints["readOnlyHint"] && len(hints) != 4 {
			t.Errorf("%s: %s, %v", tool.Name, tool.Annotations, err)
		}
		delete(want, tool.Name)
	}
	if len(want) > 0 {
		t.Errorf("not listed: %v", want)
	}
}

type failingHost struct{ fakeHost }

func (*failingHost) Call(context.Context, call.Request) (*call.Reply, error) {
	return nil, call.UsageError("No such name.", "Try send.")
}

func TestAToolThatAnswersInTextFailsInText(t *testing.T) {
	for tool, want := range map[string]string{
		"code_uses":       `"text":"No such name.\nTry send."`,
		"find_references": `"text":"{\"error\":\"No such name.\",\"hint\":\"Try send.\"}"`,
	} {
		line := string(answer(t, &failingHost{}, "tools/call", modernMeta("")+`,"name":"`+tool+`"`))
		if !strings.Contains(line, want) || !strings.Contains(line, `"isError":true`) {
			t.Errorf("%s: %s", tool, line)
		}
	}
}
