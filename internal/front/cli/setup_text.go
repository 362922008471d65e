package cli

import (
	"cmp"
	"strconv"
	"strings"

	"stele-context/internal/front/setup"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

// clientColumns fits the longest title of a client.
const clientColumns = 16

// reportSetup prints the result. A file that was refused makes it a failure, with the result beside it.
func (in *invocation) reportSetup(r *setupResult) error {
	e := envelope{OK: true, Command: in.name, Result: call.Encode(r)}
	var refusals []string
	var failed error
	for _, change := range r.Changes {
		if change.Action == setup.Refuse {
			refusals = append(refusals, change.Path+": "+change.Reason)
		}
	}
	const hint = "A refused file is left as it was. Mend it and run setup again, or paste the entry that --print shows."
	if refusals != nil {
		e.OK, e.Error = false, &envelopeError{Code: "command_failed", Message: strings.Join(refusals, "; "), Hint: hint}
		failed = errCheckFailed
	}
	if !in.wantsText() {
		return cmp.Or(in.write(e.line()), failed)
	}
	p := &render.Printer{Screen: in.screen}
	printSetupChanges(p, r.Changes, in.isOn("print"))
	p.Gap()
	for _, notice := range r.Notices {
		p.Line(render.Plain, notice)
	}
	if r.Entry != "" {
		p.Line(render.Plain, "Or paste this into your client's MCP settings:")
		printSnippet(p, r.Entry)
	}
	if failed != nil {
		p.Line(render.Plain, hint)
	}
	if in.isOn("print") {
		p.Line(render.Faint, "Nothing was written.")
	}
	return cmp.Or(in.write(p.Out), failed)
}

func printSetupChanges(p *render.Printer, changes []*setup.Change, withText bool) {
	for _, c := range changes {
		s := render.Faint
		if c.Writes() {
			s = render.NumberStyle
		} else if c.Action == setup.Refuse {
			s = render.ErrorStyle
		}
		p.Put(render.Bold, c.Title)
		p.PadTo(clientColumns)
		p.Put(s, string(c.Action))
		p.PadTo(clientColumns + render.LabelColumns)
		p.Line(render.Plain, cmp.Or(c.Path, c.Reason))
		detail := func(s render.Style, text string) {
			p.PadTo(clientColumns + render.LabelColumns)
			p.Line(s, text)
		}
		if c.Action == setup.Refuse {
			detail(render.Plain, c.Reason)
		}
		if c.Previous != nil {
			detail(render.Faint, "- "+shownCommand(c.Previous))
		}
		if withText && c.Text != "" && (c.Action == setup.Add || c.Action == setup.Refuse || c.Client == "") {
			printSnippet(p, c.Text)
		} else if c.Writes() && c.Command != nil {
			detail(render.Faint, "+ "+shownCommand(c.Command))
			if c.TurnsOn != "" {
				detail(render.Faint, "+ "+c.TurnsOn+": true")
			}
			if len(c.Forwards) > 0 {
				detail(render.Faint, "+ forwards "+render.Count(len(c.Forwards), "variable")+" by name")
			}
		}
	}
}

func printSnippet(p *render.Printer, text string) {
	p.Gap()
	for line := range strings.Lines(text) {
		p.Line(render.Plain, strings.TrimSuffix(line, "\n"))
	}
	p.Gap()
}

func shownCommand(words []string) string {
	shown := make([]string, len(words))
	for i, word := range words {
		if shown[i] = word; word == "" || strings.Contains(word, " ") {
			shown[i] = strconv.Quote(word)
		}
	}
	return strings.Join(shown, " ")
}
