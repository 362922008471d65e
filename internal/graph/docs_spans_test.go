package graph

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyInlineCodeIsASpan(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"markdown", "a `b` and `` c`d ``", "1:b 1:c`d"},
		{"markdown", "`a\nb` then `c`", "1:a b 2:c"},
		{"markdown", "stray `\n\n`a`\n- stray `\n- `b`", "3:a 5:b"},
		{"markdown", "\\`a\\` `b`", "1:b"},
		{"markdown", "````\n```\n`a`\n```\n````\n`b`", "6:b"},
		{"markdown", "~~~\n`a`\n~~~\n```b```", "4:b"},
		{"markdown", "1. ```js\n   `a`\n   ```\n2. `b`", "4:b"},
		{"markdown", "> ```\n> `a`\n\n`b`", "4:b"},
		{"markdown", "```\n`never closed`", ""},
		{"rst", "``a`` :py:meth:`~b.c` :func:`title <d>` `e`_ :ref:`f`", "1:a 1:b.c 1:d"},
		{"rst", "``a``::\n\n    ``b``\n\n``c``", "1:a 5:c"},
		{"rst", ".. code-block:: python\n\n   ``a``\n\n.. note::\n\n   ``b``", "7:b"},
		{"rst", "- item::\n\n    ``a``\n\n  ``b``", "5:b"},
	} {
		var got []string
		for _, span := range spanReaders[c.language](c.text) {
			got = append(got, fmt.Sprintf("%d:%s", span.line, span.text))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}
