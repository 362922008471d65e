package mcp

import (
	"slices"

	"stele-context/internal/tools/call"
)

func (s *session) listPrompts(r *request) *outgoing {
	if err := r.wantsFirstPage(); err != nil {
		return r.fail(err)
	}
	return r.succeedCacheable(object{"prompts": call.Prompts()})
}

func (s *session) getPrompt(r *request) *outgoing {
	var params struct {
		Name      string            `json:"name"`
		Arguments map[string]string `json:"arguments"`
	}
	if err := r.decodeParams(&params); err != nil {
		return r.fail(err)
	}
	prompts := call.Prompts()
	i := slices.IndexFunc(prompts, func(p call.Prompt) bool { return p.Name == params.Name })
	if i < 0 {
		return r.fail(errorf(codeInvalidParams, "Unknown prompt %.80q. prompts/list gives the names.", params.Name))
	}
	text, err := prompts[i].Text(params.Arguments, s.host.Tools())
	if err != nil {
		return r.fail(errorf(codeInvalidParams, "%v.", err))
	}
	return r.succeed(object{
		"description": prompts[i].Description,
		"messages":    []object{{"role": "user", "content": textBlock{"text", text}}},
	})
}
