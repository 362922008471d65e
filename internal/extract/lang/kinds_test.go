package lang

import (
	"fmt"
	"strings"
	"testing"
)

func kindsOf(language, text string) string {
	var out []string
	for _, s := range new(Scanner).Outline(ByName(language), []byte(text)).Symbols {
		out = append(out, s.Kind.String()+" "+strings.TrimPrefix(s.Owner+"."+s.Name, "."))
	}
	return strings.Join(out, ", ")
}

func TestOnlyFunctionsAreComponentsAndHooks(t *testing.T) {
	for text, want := range map[string]string{
		"export default function Row() { return <tr /> }":           "component Row",
		"const Row: FC<Props> = ({ a }) => <tr />":                  "component Row",
		"const Row = memo(() => null)":                              "component Row",
		"const Row = React.memo(forwardRef((p, ref) => <tr />))":    "component Row",
		"const Row = React.forwardRef<A, B>((p, ref) => <tr />)":    "component Row",
		"export default memo(function Row() { return <tr /> })":     "component Row",
		"const total = memo(() => 1)":                               "function total",
		"function Point(x) { this.x = x }":                          "function Point",
		"class Row extends Component { render() { return <tr /> }}": "class Row, method Row.render",
		"type Row = 1; const Icon = <svg />":                        "type Row, constant Icon",
		"function useCart() {}; const use3D = () => 1":              "hook useCart, hook use3D",
		"function user() {}; const useCount = 1":                    "function user, constant useCount",
	} {
		if got := kindsOf("tsx", text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestInitAssignsFieldsOfThePythonClass(t *testing.T) {
	const text = `class A:
    a: int
    def __init__(self):
        self.a = self.b = 1
        if self.a == 1:
            self.c, self.d = 1, 2
        self.c: int = 3
        self.e.f = local = 4
        def inner(self):
            self.g = 5
    def other(self):
        self.h = 6
`
	const want = "class A, field A.a, method A.__init__, field A.b, field A.c, field A.d, function inner, method A.other"
	if got := kindsOf("python", text); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	checkInvariants(t, new(Scanner), ByName("python"), []byte(text))
}

func TestDataFilesHaveBoundedOutlines(t *testing.T) {
	for name, format := range map[string]string{"json": "\"k%d\": 1,\n", "yaml": "k%d: 1\n", "toml": "[k%d]\n"} {
		var text []byte
		for i := range 2 * maxKeys {
			text = fmt.Appendf(text, format, i)
		}
		if name == "json" {
			text = fmt.Appendf(nil, "{%s}", text)
		}
		if got := len(new(Scanner).Outline(ByName(name), text).Symbols); got != maxKeys {
			t.Errorf("%s: got %d keys", name, got)
		}
	}
}
