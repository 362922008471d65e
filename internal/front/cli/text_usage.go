package cli

import "strings"

// markdown prints a text whose tables are already padded. Only its prose is wrapped.
func (p *printer) markdown(text string) {
	for _, line := range strings.Split(strings.TrimSpace(text), "\n") {
		switch {
		case strings.HasPrefix(line, "#"):
			p.line(bold, line)
		case strings.HasPrefix(line, "|"):
			p.line(plain, line)
		default:
			p.wrap(plain, line)
		}
	}
}
