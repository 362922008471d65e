package usage

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"stele-context/internal/sys/journal"
)

// Every release must pass this test with the sample as it is.
func TestFormat1Opens(t *testing.T) {
	const sample = "../../testdata/usage/format1/"
	h := newScanHome(t)
	original := h.read(sample + "history.jsonl")
	h.append(h.stored(historyFile), original)
	at := time.Date(2026, 8, 1, 9, 30, 0, 0, time.UTC)
	want := []Response{
		{Time: at.Add(2 * time.Minute), Session: "s1", Folder: "/src/café", Model: "claude-haiku-4-5", Output: 7,
			Category: "testing", Tools: []string{"Bash"}},
		{Time: at.Add(time.Minute), Session: "s1", Folder: "/src/café", Model: "claude-opus-5", Input: 2, Output: 30,
			CacheWrite5m: 11, EndsTurn: true, Category: "conversation"},
		{Time: at, Session: "s1", Folder: "/src/café", Model: "claude-opus-5", Input: 4, Output: 159, CacheRead: 15000,
			CacheWrite5m: 100, CacheWrite1h: 900, WebSearches: 2, Fast: true, USOnly: true,
			Category: "debugging", Tools: []string{"mcp__tracker__get", "Edit"}},
	}
	for _, when := range []string{"alone", "beside its transcript"} {
		if got, result := h.scan(h.open()); !reflect.DeepEqual(got, want) || result.Notices != nil {
			t.Errorf("%s:\n got %+v, %q\nwant %+v", when, got, result.Notices, want)
		}
		h.append(h.transcript("s1.jsonl"), h.read(sample+"transcript.jsonl"))
	}
	if h.read(h.stored(historyFile)) != original {
		t.Error("the history changed, though it had every response")
	}
}

func TestANewerHistoryIsRefusedUntouched(t *testing.T) {
	for _, damage := range []string{"", "damage\n"} {
		h := newScanHome(t)
		original := damage + string(journal.Append(nil, []byte(`{"responses":[["new"]],"format":2}`)))
		h.append(h.stored(historyFile), original)
		h.append(h.transcript("s1.jsonl"), replyLine("m1", 1))
		history := h.open()
		for range 2 {
			if _, err := history.Scan(t.Context()); !errors.Is(err, errNewerHistory) {
				t.Errorf("error = %v", err)
			}
		}
		if h.read(h.stored(historyFile)) != original {
			t.Error("the history was changed")
		}
	}
}

func TestDamageIsSetAsideAndReported(t *testing.T) {
	h := newScanHome(t)
	for i, id := range []string{"kept", "lost", "recounted"} {
		h.append(h.transcript(id+".jsonl"), replyLine(id, i+1))
		h.scan(h.open())
	}
	h.check(os.Remove(h.transcript("kept.jsonl")))
	h.check(os.Remove(h.transcript("lost.jsonl")))
	lines := slices.Collect(strings.Lines(h.read(h.stored(historyFile))))
	damage := strings.ReplaceAll(lines[1]+lines[2], "shop", "ship") + string(journal.Append(nil, []byte(`{"format":1,"responses":[[1]]}`)))
	h.check(os.WriteFile(h.stored(historyFile), []byte(damage+lines[0]), 0o600))

	notices := h.wantOutputs(h.open(), 1, 3).Notices
	aside, _ := filepath.Glob(h.stored("damaged-*"))
	if len(aside) != 1 || h.read(aside[0]) != damage || len(notices) != 1 || !strings.Contains(notices[0], aside[0]) {
		t.Errorf("set aside %q, with notices %q", aside, notices)
	}
	if notices := h.wantOutputs(h.open(), 1, 3).Notices; notices != nil {
		t.Errorf("after the repair: %q", notices)
	}
}

func TestAWriteCutShortLosesNothing(t *testing.T) {
	h := newScanHome(t)
	h.append(h.transcript("s1.jsonl"), replyLine("m1", 1))
	h.scan(h.open())
	start, before := len(h.read(h.stored(historyFile))), h.read(h.stored(positionsFile))
	h.append(h.transcript("s1.jsonl"), replyLine("m1", 5), strings.Replace(replyLine("m2", 2), "s1", "s2", 1))
	h.scan(h.open())
	whole, after := h.read(h.stored(historyFile)), h.read(h.stored(positionsFile))
	boundary := start + strings.IndexByte(whole[start:], '\n')
	for _, cut := range []int{0, start, start + 1, start + 60, boundary, boundary + 1, len(whole) - 2, len(whole) - 1, len(whole)} {
		// Positions ahead of the history are what restoring it from a backup leaves.
		for _, positions := range []string{before, after, after[:len(after)/2]} {
			h.check(os.WriteFile(h.stored(historyFile), []byte(whole[:cut]), 0o600))
			h.check(os.WriteFile(h.stored(positionsFile), []byte(positions), 0o600))
			h.wantOutputs(h.open(), 2, 5)
		}
	}
}
