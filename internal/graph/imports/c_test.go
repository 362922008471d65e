package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestC(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name: "layout",
		Sources: `lib/a.c lib/a.h lib/time.h lib/tls/t.c lib/tls/a.h lib/zlib.h include/p/api.h app/main.m
	other/one.h x/two.h y/two.h dep/include/dep.h compat/sys/time.h kit/Kit/View.h
			Kit.podspec other/Kit.h include/math.h`,
		Want: `
			lib/a.c a.h lib/a.h
			lib/tls/t.c a.h lib/tls/a.h
			lib/tls/t.c ../a.h lib/a.h
			lib/tls/t.c tls\a.h lib/tls/a.h
			lib/a.c <p/api.h> include/p/api.h
			lib/a.c time.h lib/time.h
			lib/a.c <time.h> external
			lib/a.c <sys/time.h> external
			lib/a.c <zlib.h> unresolved
			include/math.h <math.h> external
			lib/a.c <math.h> include/math.h
			app/main.m <Kit/one.h> other/one.h
			app/main.m <UIKit/one.h> external
			app/main.m Kit other/Kit.h
			lib/a.c one.h other/one.h
			lib/a.c ne.h unresolved
			lib/a.c <one.h> external
			lib/a.c <dep.h> dep/include/dep.h
			lib/a.c two.h unresolved
			lib/a.c p/gone.h unresolved
			lib/a.c gtest/gtest.h external
			lib/a.c stdio.h external
			lib/a.c /lib/a.h external
			app/main.m <Kit/View.h> kit/Kit/View.h
			app/main.m Foundation.NSString external`,
	}, {
		Name: "compilation database",
		Files: map[string]string{"build/compile_commands.json": `[
			{"directory": ".", "file": "../a.c", "command": "cc -I../x -iquote \"../y\" -c ../a.c"},
			{"directory": "..", "file": "b.c", "arguments": ["cc", "-I/y", "-isystem", "x"]}]`},
		Sources: "a.c b.c c.c x/two.h y/two.h",
		Want: `
			a.c two.h y/two.h
			a.c <two.h> x/two.h
			b.c two.h x/two.h
			c.c two.h unresolved`,
	}})
}
