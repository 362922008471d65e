package usage

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"stele-context/internal/sys/osfile"
)

func inSession(session, lines string) string {
	return strings.ReplaceAll(lines, `"sessionId":"s1"`, fmt.Sprintf(`"sessionId":%q`, session))
}

// dollarReplies returns responses that cost $1 each.
func dollarReplies(prefix string, n int) (lines string) {
	for i := range n {
		lines += replyLine(fmt.Sprint(prefix, i), 40_000)
	}
	return lines
}

func (h scanHome) wantCosts(want map[string]float64) {
	h.Helper()
	history, got := h.open(), map[string]float64{}
	h.scan(history)
	for _, c := range Summarise(history.Responses(), BuiltinPrices(), Filter{}).Conversations {
		got[c.Session] = *c.Cost
	}
	if !maps.Equal(got, want) {
		h.Errorf("costs = %v, want %v", got, want)
	}
}

func TestAForkPaysOnlyForItsOwnResponses(t *testing.T) {
	const clockTick = 20 * time.Millisecond // File times are coarse.
	for _, names := range [][2]string{{"a", "b"}, {"b", "a"}} {
		h, first, fork := newScanHome(t), names[0], names[1]
		h.append(h.transcript(first+".jsonl"), inSession(first, dollarReplies("shared", 30)))
		if osfile.Created(h.transcript(first+".jsonl")) == 0 {
			t.Skip("this file system keeps no creation times")
		}
		time.Sleep(clockTick)
		h.append(h.transcript(fork+".jsonl"), inSession(fork, dollarReplies("shared", 30)+dollarReplies("fork", 1)))
		time.Sleep(clockTick)
		h.append(h.transcript(first+".jsonl"), inSession(first, dollarReplies("later", 1)))
		h.wantCosts(map[string]float64{first: 31, fork: 1})
	}
}

func TestRestoredTranscriptsGoByTheirLastChange(t *testing.T) {
	h := newScanHome(t)
	h.append(h.transcript("a.jsonl"), inSession("a", dollarReplies("shared", 3)+dollarReplies("fork", 1)))
	h.append(h.transcript("b.jsonl"), inSession("b", dollarReplies("shared", 3)))
	h.check(os.Chtimes(h.transcript("a.jsonl"), time.Time{}, time.Now().Add(-time.Hour)))
	h.check(os.Chtimes(h.transcript("b.jsonl"), time.Time{}, time.Now().Add(-2*time.Hour)))
	h.wantCosts(map[string]float64{"b": 3, "a": 1})
}
