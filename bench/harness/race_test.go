package harness

import (
	"testing"
	"time"
)

func TestARowComparesMediansWithItsTarget(t *testing.T) {
	const ms = time.Millisecond
	r := Race{Ours: []time.Duration{900 * ms, 10 * ms, 30 * ms}, Peer: []time.Duration{70 * ms, 50 * ms}}
	got := MarkdownTable([][]string{r.Row("a", "rg", 0.5), r.Row("b", "rg", 0.49), r.Row("c", "rg", 0)})
	want := `| a   | 30.0 ms | rg 60.0 ms | 0.500 | 0.5  | met    |
| --- | ------- | ---------- | ----- | ---- | ------ |
| b   | 30.0 ms | rg 60.0 ms | 0.500 | 0.49 | missed |
| c   | 30.0 ms | rg 60.0 ms | 0.500 |      |        |
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
