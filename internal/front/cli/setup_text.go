package cli

import (
	"cmp"
	"strconv"
	"strings"

	"stele-context/internal/front/setup"
	"stele-context/internal/tools"
)

// clientColumns fits the longest title of a client.
const clientColumns = 16

// reportSetup prints the result. A file that was refused makes it a failure, with the result beside it.
func (in *invocation) reportSetup(r *setupResult) error {
	e := envelope{OK: true, Command: in.name, Result: tools.Encode(r)}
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
	p := &printer{screen: in.screen}
	p.setupChanges(r.Changes, in.isOn("print"))
	p.gap()
	for _, notice := range r.Notices {
		p.line(plain, notice)
	}
	if r.Entry != "" {
		p.line(plain, "Or paste this into your client's MCP settings:")
		p.snippet(r.Entry)
	}
	if failed != nil {
		p.line(plain, hint)
	}
	if in.isOn("print") {
		p.line(faint, "Nothing was written.")
	}
	return cmp.Or(in.write(p.out), failed)
}

func (p *printer) setupChanges(changes []*setup.Change, withText bool) {
	for _, c := range changes {
		s := faint
		if c.Writes() {
			s = numberStyle
		} else if c.Action == setup.Refuse {
			s = errorStyle
		}
		p.put(bold, c.Title)
		p.padTo(clientColumns)
		p.put(s, string(c.Action))
		p.padTo(clientColumns + labelColumns)
		p.line(plain, cmp.Or(c.Path, c.Reason))
		detail := func(s style, text string) {
			p.padTo(clientColumns + labelColumns)
			p.line(s, text)
		}
		if c.Action == setup.Refuse {
			detail(plain, c.Reason)
		}
		if c.Previous != nil {
			detail(faint, "- "+shownCommand(c.Previous))
		}
		if withText && c.Text != "" && (c.Action == setup.Add || c.Action == setup.Refuse || c.Client == "") {
			p.snippet(c.Text)
		} else if c.Writes() && c.Command != nil {
			detail(faint, "+ "+shownCommand(c.Command))
		}
	}
}

func (p *printer) snippet(text string) {
	p.gap()
	for line := range strings.Lines(text) {
		p.line(plain, strings.TrimSuffix(line, "\n"))
	}
	p.gap()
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
