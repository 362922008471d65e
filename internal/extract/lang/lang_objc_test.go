package lang

import "testing"

func TestObjectiveCIsToldFromLanguagesThatShareItsExtensions(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.h", "// A.\n#import <B/B.h>\n", "objc"},
		{"a.h", "/*\n * @interface A\n */\n", "c"},
		{"a.m", "int main(void) {}\n", "objc"},
		{"a.m", "function y = twice(x)\n", "text"},
	} {
		if got := Detect(c.path, []byte(c.text)).Name; got != c.want {
			t.Errorf("%s %q: got %s, want %s", c.path, c.text, got, c.want)
		}
	}
}
