package cli

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"stele-context/internal/tools/call"
)

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) {
	return 0, &fs.PathError{Op: "write", Path: "stdout", Err: w.err}
}

func TestAClosedPipeIsNoFailureButAFullDiskIs(t *testing.T) {
	argv := []string{"stele-context", "help"}
	var stderr strings.Builder
	if code := Run(t.Context(), argv, nil, failingWriter{errClosedPipe}, &stderr); code != exitOK || stderr.Len() > 0 {
		t.Errorf("closed pipe: exit %d, stderr %q", code, stderr.String())
	}
	code := Run(t.Context(), argv, nil, failingWriter{errors.New("disk full")}, &stderr)
	if code != exitFailed || !strings.Contains(stderr.String(), "disk full") {
		t.Errorf("full disk: exit %d, stderr %q", code, stderr.String())
	}
}

func TestTheEnvelopeCarriesNotesOnce(t *testing.T) {
	const start = `{"ok":true,"schema_version":"2.1.0","command":"search","result":`
	for result, want := range map[string]string{
		`["<a>"]`:                 `["<a>"],"notices":["n"]}`,
		`{}`:                      `{},"notices":["n"]}`,
		`{"a":1,"notices":["n"]}`: `{"a":1,"notices":["n"]}}`,
	} {
		reply := &call.Reply{JSON: []byte(result), Notes: call.Notes{Notices: []string{"n"}}}
		if got := string(resultEnvelope("search", reply)); got != start+want+"\n" {
			t.Errorf("got %s, want it to end with %s", got, want)
		}
	}
}
