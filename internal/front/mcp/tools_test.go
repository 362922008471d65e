package mcp

import (
	"encoding/json"
	"io"
	"slices"
	"testing"
	"testing/synctest"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
)

// A plainSchema fails to decode if its type is a list.
type plainSchema struct {
	Type                string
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

func TestTheToolListIsSmallAndPlainInEveryMode(t *testing.T) {
	maxBytes := map[call.Mode]int{call.Lite: 14_000, call.Focus: 5000}
	for _, mode := range call.Modes {
		synctest.Test(t, func(t *testing.T) {
			in, stdin := io.Pipe()
			defer stdin.Close()
			c := &testClient{T: t, stdin: stdin, stdout: make(chan []byte, 1)}
			go func() { _ = serveLines(t.Context(), &modeHost{mode: mode}, in, c, nil) }()
			c.request(1, "tools/list", modernMeta(""))
			line := <-c.stdout
			var sent struct {
				Result struct {
					TTL   *int `json:"ttlMs"`
					Tools []struct {
						Name        string
						InputSchema plainSchema
					}
				}
			}
			if err := json.Unmarshal(line, &sent); err != nil || sent.Result.TTL == nil || len(sent.Result.Tools) == 0 {
				t.Fatalf("%s: %v in %.300s", mode, err, line)
			}
			t.Logf("%s: %d tools in %d bytes", mode, len(sent.Result.Tools), len(line))
			if limit, ok := maxBytes[mode]; ok && len(line) >= limit {
				t.Errorf("%s must stay under %d bytes", mode, limit)
			}
			for _, tool := range sent.Result.Tools {
				if !tool.InputSchema.suitsEveryClient() {
					t.Errorf("%s: %+v", tool.Name, tool.InputSchema)
				}
			}
		})
	}
}
