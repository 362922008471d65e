package cli

import (
	"context"
	"os"
	"strings"
	"testing"
)

// doctor starts the running program as a server, which here is the test binary.
func init() {
	if len(os.Args) > 1 && os.Args[1] == serveName {
		os.Exit(Run(context.Background(), os.Args, os.Stdin, os.Stdout, os.Stderr))
	}
}

func TestHandshakeNeedsBothAnswers(t *testing.T) {
	const hello, list = `{"id":1,"result":{"protocolVersion":"2025-11-25"}}` + "\n", `{"id":2,"result":{"tools":[{},{}]}}` + "\n"
	if n, err := countTools([]byte(hello + list)); n != 2 || err != nil {
		t.Errorf("got %d tools, %v", n, err)
	}
	for out, want := range map[string]string{
		"":                                       "unanswered",
		hello:                                    "unanswered",
		list:                                     "unanswered",
		"Welcome\n" + hello + list:               "other than JSON-RPC",
		hello + `{"error":{"message":"broken"}}`: "broken",
	} {
		if _, err := countTools([]byte(out)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", out, err, want)
		}
	}
}
