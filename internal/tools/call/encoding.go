package call

import (
	"slices"
	"strings"
	"unicode/utf8"

	"stele-context/internal/extract"
	"stele-context/internal/text/textfile"
)

// runTool runs a tool, and says so if its result shows text that is not UTF-8.
func (c *Call) runTool(t *Tool, args any) (any, error) {
	result, err := t.run(c, args)
	if err != nil || t.OwnView || t.NoProject {
		return result, err
	}
	var shown string
	if plain, ok := result.(plainText); ok {
		shown = plain.PlainText()
	} else {
		shown = string(c.encode(result))
	}
	if strings.ContainsRune(shown, utf8.RuneError) || strings.Contains(shown, `\ufffd`) {
		c.noticeNotUTF8(shown + string(Encode(args)))
	}
	return result, nil
}

// noticeNotUTF8 names the files that text mentions and that are not UTF-8.
func (c *Call) noticeNotUTF8(text string) {
	var paths []string
	for f := range c.View.Under("") {
		if f.Traits()&extract.NotUTF8 != 0 && strings.Contains(text, f.Path()) {
			paths = append(paths, f.Path())
		}
	}
	if slices.Sort(paths); paths != nil {
		c.Notice("Not UTF-8: %s. Unreadable bytes are shown as U+FFFD; do not copy them into an edit.", textfile.Clip(strings.Join(paths, ", "), ExcerptBytes))
	}
}
