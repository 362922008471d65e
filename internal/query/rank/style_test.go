package rank

import (
	"testing"
)

func TestAQueryHasAStyle(t *testing.T) {
	for want, queries := range map[Style][]string{
		Topic: {
			"session handling", "how are routes registered: by whom", "process management and signals", "Client::send",
			"redis connection pool", "kubernetes ingress rules", "options parsing order", "https redirect middleware", "Windows path handling",
			"could you find the retry loop", "Can you please show me the retry loop?", "is there a retry loop", "I can't find the retry loop",
			"failed login counter", "expected value calculation", "unexpected token recovery",
			"response helpers: halt, pass and redirect", "callers of sha2::Sha256::new here",
		},
		Behaviour: {
			"returns the last key", "parse http cookie header", "never touches the shared buffer", "Tests whether a path exists",
			"parses cookie headers", "applies pending migrations", "flushes buffered output", "squashes rows into a line",
		},
		Message: {
			"cannot open the lock file", "Could not find the config file", "failed to renew lease", "expected a string, got nil",
			"unexpected end of file", "09:26:53 worker lost its lease", "ValueError: too many values to unpack now",
			"http: server closed", "open /etc/shop: no such file", "main.go:12:5: declared here, twice",
			"please find ValueError: too many values",
		},
	} {
		for _, text := range queries {
			if got := Parse(text).style; got != want {
				t.Errorf("%q has style %d, want %d", text, got, want)
			}
		}
	}
}

func TestOnlyWhatSurroundsTheSubjectIsDropped(t *testing.T) {
	for text, want := range map[string]string{
		"Could you please find the retry loop":                                 "the retry loop",
		"error: invalid sha256 digest length":                                  "invalid sha256 digest length",
		"error TS2345: argument is not utf-8":                                  "error TS2345: argument is not utf-8",
		"ValueError: axis=0 gave HTTP 404":                                     "ValueError: axis=0 gave HTTP 404",
		"Mar 14 09:26:53 ERROR job 7f3a9c1e at 0xc0de left /srv/a on 10.0.0.1": "job at left on",
		"level=error ts=1931246813 msg=lease lost":                             "lease lost",
	} {
		if _, got := readStyle(text); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}

func TestAWordWithADigitTellsMessagesApart(t *testing.T) {
	for _, pair := range [][2]string{{"md5", "sha256"}, {"TS2322", "TS2345"}, {"403", "404"}, {"int32", "int64"}} {
		raise := func(word string) string { return function("check", `fail("invalid `+word+` digest length")`) }
		c := files{"a.py": raise(pair[0]), "b.py": raise(pair[1])}.index(t)
		if got := paths(c.rank(t, Parse("error: invalid "+pair[1]+" digest length"), usualOptions()).Results); got[0] != "b.py" {
			t.Errorf("%s gives %v", pair[1], got)
		}
	}
}

func TestAQuotationRunsOverAValue(t *testing.T) {
	q := Parse("error: the lease of db7 was not renewed today")
	if _, quoted := newMatcher(q).order([]byte(`"the lease of %s was not renewed today"`)); quoted != 1 {
		t.Errorf("the message is quoted to %v, want 1", quoted)
	}
}

func TestATypoIsMendedOnlyWhereItStands(t *testing.T) {
	c := files{"a.py": function("connect", "receive(connection, disconnected)")}.index(t)
	for text, want := range map[string]string{
		"connec connection disconnected": "connect connection disconnected",
		"recieve or recieve":             "receive or receive",
		"onRecieve MAX_RECIEVE":          "onReceive MAX_RECEIVE",
		"please 接続設定recieve":             "please 接続設定receive",
		"error: cannot recieve":          "error: cannot recieve",
	} {
		if got, _ := Correct(c.view, text); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}
