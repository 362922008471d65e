package usage

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"stele-context/internal/sys/journal"
)

// withAdvice adds advisors' replies with these output tokens to a line.
func withAdvice(line string, outputs ...int) string {
	iterations := `{"type":"message","output_tokens":1}`
	for _, output := range outputs {
		iterations += fmt.Sprintf(`,{"type":"advisor_message","model":"claude-opus-4-7","output_tokens":%d}`, output)
	}
	return strings.Replace(line, `"usage":{`, `"usage":{"iterations":[`+iterations+`],`, 1)
}

func TestAnAdvisorIsPricedAsItsOwnModel(t *testing.T) {
	h := newScanHome(t)
	h.append(h.transcript("s1.jsonl"), `{"type":"assistant","timestamp":"2026-08-01T09:30:00Z","message":{"id":"m1",`,
		`"model":"claude-sonnet-4-6","stop_reason":"end_turn","usage":{"input_tokens":2,"output_tokens":491,`,
		`"cache_read_input_tokens":226584,"cache_creation_input_tokens":7853,"iterations":[`,
		`{"type":"message","input_tokens":1,"output_tokens":45,"cache_read_input_tokens":109696},`,
		`{"input_tokens":159419,"output_tokens":7805,"model":"claude-opus-4-7","type":"advisor_message"}]}}}`+"\n")
	for _, source := range []string{"the transcript", "the store"} {
		history := h.open()
		h.scan(history)
		r := Summarise(history.Responses(), BuiltinPrices(), Filter{})
		got := fmt.Sprintf("$%.2f, %d turn", *r.Totals.Cost, r.Totals.Turns)
		for i, m := range r.Models {
			got += fmt.Sprintf("; %s $%.2f; %s", m.Model, *m.Cost, r.Categories[i].Category)
		}
		if want := "$1.10, 1 turn; claude-opus-4-7 $0.99; delegation; claude-sonnet-4-6 $0.10; general"; got != want {
			t.Errorf("from %s: got %s, want %s", source, got, want)
		}
	}
}

// readWithoutAdvice leaves the store as a release that passes over advice does.
func (h scanHome) readWithoutAdvice() {
	h.Helper()
	history := h.open()
	h.scan(history)
	var rows []uint32
	for row := range uint32(len(history.table.rows)) {
		if history.table.at(row).flags&flagAdvice == 0 {
			rows = append(rows, row)
		}
	}
	lines, err := encodeEntries(&history.table, rows)
	h.check(err)
	h.check(os.WriteFile(h.stored(historyFile), lines, 0o600))

	reader := h.open()
	unlock, err := reader.store.lock(h.Context())
	h.check(err)
	defer unlock()
	_, err = reader.store.catchUp(&reader.table)
	h.check(err)
	positions, err := json.Marshal(savedPositions{1, reader.store.read, history.positions})
	h.check(err)
	h.check(os.WriteFile(h.stored(positionsFile), journal.Append(nil, positions), 0o600))
}

func TestTranscriptsAlreadyReadGiveUpTheirAdvice(t *testing.T) {
	h := newScanHome(t)
	asked := withAdvice(dollarReplies("asked", 1), 80_000)
	h.append(h.transcript("a.jsonl"), inSession("a", asked+dollarReplies("a", 1)))
	h.append(h.transcript("b.jsonl"), inSession("b", asked+dollarReplies("b", 1)))
	h.append(h.transcript("c.jsonl"), inSession("c", withAdvice(dollarReplies("c", 1), 160_000)))
	h.readWithoutAdvice()
	before := h.read(h.stored(historyFile))
	h.check(os.Remove(h.transcript("a.jsonl")))

	want := map[string]float64{"a": 4, "b": 1, "c": 5}
	h.wantCosts(want)
	after := h.read(h.stored(historyFile))
	if !strings.HasPrefix(after, before) {
		t.Error("the earlier records were rewritten")
	}
	h.check(os.Remove(h.stored(positionsFile)))
	if h.wantCosts(want); h.read(h.stored(historyFile)) != after {
		t.Error("reading once more added to the history")
	}
}
