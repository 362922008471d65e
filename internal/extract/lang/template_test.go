package lang

import "testing"

func TestCodeIsKnownUnderOtherExtensions(t *testing.T) {
	for _, c := range []struct{ file, text, language string }{
		{"zoo.module", "<?php\n", "php"},
		{"zoo.pages.inc", "\n<?PHP\n", "php"},
		{"debian/zoo.install", "usr/bin\n", "text"},
		{"zoo.php.orig", "<?php\n", "text"},
		{"table.inc", "#define A 1\n", "c"},
		{"macros.inc", "%macro a 0\n", "text"},
		{"Blink.INO", "", "cpp"},
		{"shapes.cppm", "", "cpp"},
		{"post.Blade.php", "", "blade"},
		{"blade.php", "", "php"},
	} {
		if got := Detect(c.file, []byte(c.text)).Name; got != c.language {
			t.Errorf("%s is %s, not %s", c.file, got, c.language)
		}
	}
}
