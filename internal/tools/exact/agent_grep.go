package exact

import (
	"fmt"

	"stele-context/internal/query/grep"
	"stele-context/internal/text/plural"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

const maxContextLines = 20

var AgentGrepTool = call.Declare(call.Tool{
	Name: "agent_grep", Group: "search", Mode: call.Lite, ReadOnly: true,
	AlsoIn: []call.Mode{call.Focus}, InWorktrees: true, Advice: call.Advice{call.ForGrep: 1},
	Description: "A faster grep: exact text or RE2 regex. Each line also has its enclosing definition and class (code, comment...). Totals are exact.",
	Example:     `agent-grep "TODO|FIXME" --regex --group-by scope`,
	Text:        render.As(printGrepResult),
}, agentGrep)

type agentGrepArgs struct {
	TextQuery
	Classify     bool   `json:"classify" default:"true" help:"Give each match a class: definition, import, comment, string, code or blank."`
	IncludeScope bool   `json:"include_scope" default:"true" alias:"scope" help:"Name the definition that holds each match."`
	GroupBy      string `json:"group_by" default:"file" enum:"file,scope,classification" help:"What the rows of a group have in common."`
	MaxTokens    int    `json:"max_tokens" is:"limit" default:"1000" cli:"4000" help:"The budget for the rows; 0 for no limit."`
	Deduplicate  bool   `json:"deduplicate" default:"true" alias:"dedup" help:"Show three or more identical excerpts as one row."`
	ContextLines int    `json:"context_lines" help:"Lines to show before and after each match, at most 20."`
}

// A GrepResult is the answer of agent_grep.
type GrepResult struct {
	Summary      string      `json:"summary"`
	Groups       []GrepGroup `json:"groups"`
	TotalMatches int         `json:"total_matches"`
	// ShownMatches includes the repeats that rows stand for. Truncated counts the later matches.
	ShownMatches int `json:"shown_matches"`
	Truncated    int `json:"truncated"`
	TotalTokens  int `json:"total_tokens"`
	TextCoverage
}

// A GrepGroup is the rows of one file, scope or class.
type GrepGroup struct {
	Key string `json:"key"`
	// Count is that of all the file's matches. For a scope or class it is that of the shown ones.
	Count   int        `json:"count"`
	Matches []*GrepRow `json:"matches"`
}

// A GrepRow is one match, and stands for AlsoIn more that read the same.
type GrepRow struct {
	// File is left out when it is the group's key.
	File    string `json:"file,omitempty"`
	Page    int    `json:"page,omitempty"`
	Cell    int    `json:"cell,omitempty"`
	Line    int    `json:"line"`
	Excerpt string `json:"excerpt"`
	// ExcerptLine is where an excerpt with context starts.
	ExcerptLine int `json:"excerpt_line,omitempty"`
	// Scope is nil if it was not asked for, and empty outside any definition.
	Scope          *string    `json:"scope,omitempty"`
	Classification grep.Class `json:"classification,omitempty"`
	AlsoIn         int        `json:"also_in,omitempty"`
	// AlsoInFiles names the first few other files with a repeat.
	AlsoInFiles []string `json:"also_in_files,omitempty"`

	path, key string
	// absorbed marks a row that an earlier one has come to stand for.
	absorbed bool
}

func agentGrep(c *call.Call, a *agentGrepArgs) (*GrepResult, error) {
	if a.ContextLines > maxContextLines {
		return nil, call.UsageError(
			fmt.Sprintf("context_lines is %d; the limit is %d.", a.ContextLines, maxContextLines),
			"Ask for fewer, or read the file at the line of the match.")
	}
	found, coverage, err := a.Run(c, "agent_grep")
	if err != nil {
		return nil, err
	}
	p := &grepPage{args: a, room: c.Room(), alike: map[string][]*GrepRow{}, keys: map[string]bool{}}
	if a.MaxTokens > 0 {
		p.room = min(p.room, a.MaxTokens*textfile.BytesPerToken)
	}
	if err := found.VisitMatches(c.Ctx, a.Offset, p.add); err != nil {
		return nil, err
	}
	c.Cut("matches", found.Matches, a.Offset, p.shown)
	a.noteOverrun(c, found.Matches)

	r := &GrepResult{
		Summary: plural.Count(found.Matches, "match", "matches") + " in " + plural.Count(len(found.Files), "file", "files") + ".",
		Groups:  p.groups(found), TotalMatches: found.Matches, ShownMatches: p.shown,
		Truncated: max(0, found.Matches-a.Offset-p.shown), TextCoverage: coverage,
	}
	if p.shown > 0 {
		r.TotalTokens = textfile.Tokens(len(call.Encode(r.Groups)))
	}
	if p.repeats > 0 {
		r.Summary += fmt.Sprintf(" %d repeat a row; deduplicate=false lists them.", p.repeats)
	}
	if a.GroupBy != "file" && p.shown < found.Matches {
		r.Summary += " Groups count the shown matches only."
	}
	return r, nil
}
