package legacy

import (
	"slices"
	"strings"
	"testing"
)

func TestContentIsFoundAtItsTightestMatch(t *testing.T) {
	lines := strings.Split("@cached\ndef a():\n  pass\n\n@cached\n# new\ndef b():\n\tpass", "\n")
	for content, want := range map[string][]int{
		"@cached\r\ndef b():\r\n\r\n    pass": {5, 7, 8},
		"def b():\ndef a():":                  nil,
		" \n":                                 nil,
	} {
		if got := linesByContent(lines, content); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", content, got, want)
		}
	}
}

func TestPositionsTellRepeatedTextApart(t *testing.T) {
	lines := []string{"€€€€€€", "x", "", "x", "y"}
	for _, test := range []struct {
		chunk chunk
		want  []int
	}{
		{chunk{Content: "x", Start: 9, End: 11}, []int{4}},
		{chunk{Content: "x\ny\n", LineMap: [][2]int{{0, 1}, {1, 4}}}, []int{2, 5}},
		{chunk{Content: "x", LineMap: [][2]int{{0, 99}}}, nil},
	} {
		if got := test.chunk.linesByPosition(lines); !slices.Equal(got, test.want) {
			t.Errorf("%+v: got %v", test.chunk, got)
		}
	}
}
