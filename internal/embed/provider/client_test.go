package provider

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"stele-context/internal/embed/provider/providertest"
)

// oneVector answers one text in every dialect.
const oneVector = `{"data":[{"index":0,"embedding":[3,4]}],"embeddings":[[3,4]]}`

// inMemory is a transport without sockets, so that synctest can run its clock.
type inMemory http.HandlerFunc

func (handler inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	handler(w, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return w.Result(), nil
}

// answered returns an embedder whose requests go to handler.
func answered(t *testing.T, name, model string, handler http.HandlerFunc) *Embedder {
	t.Helper()
	const address = "http://127.0.0.1:1"
	e := mustEmbedder(t, name, model, vars{
		"OPENAI_BASE_URL": address, "VOYAGE_API_BASE": address, "OLLAMA_HOST": address,
		"OPENAI_API_KEY": providertest.Key, "VOYAGE_API_KEY": providertest.Key,
	})
	e.client.http.Transport = inMemory(handler)
	return e
}

func embedOne(ctx context.Context, e *Embedder) error {
	_, err := e.Embed(ctx, []string{"a"}, true)
	return err
}

func TestFailuresAreClassedAndHideTheKey(t *testing.T) {
	for _, c := range []struct {
		status, requests int
		permanent        bool
	}{
		{400, 2, true}, {401, 1, true}, {402, 1, true}, {403, 1, true}, {404, 1, true}, {498, 1, true}, {501, 1, true},
		{408, 3, false}, {409, 3, false}, {429, 3, false}, {499, 1, false}, {500, 4, false}, {503, 3, false},
	} {
		for _, name := range embedders {
			server := providertest.New(t, name)
			e := mustEmbedder(t, name, "", server.Env())
			server.Fail(c.status)
			err := embedOne(t.Context(), e)
			wantError(t, fmt.Errorf("wrapped: %w", err), fmt.Sprintf("%s at %s: %d", name, e.Host(), c.status), c.permanent)
			if text := err.Error(); server.Requests() != c.requests || !strings.Contains(text, ": failing on purpose") || strings.Contains(text, providertest.Key) {
				t.Errorf("%d requests: %v", server.Requests(), err)
			}
			server.Fail(0)
			mustEmbed(t, e, true, "a")
		}
	}
}

func TestWrongKeyNamesItsVariable(t *testing.T) {
	env := providertest.New(t, "cohere").Env()
	env["CO_API_KEY"] = "wrong-key-123"
	_, err := mustReranker(t, "cohere", env).Rerank(t.Context(), "q", []string{"a"})
	wantError(t, err, "incorrect key: Bearer [redacted] (check CO_API_KEY", true)
}

func TestRetriesFollowTheReply(t *testing.T) {
	const ms, s = time.Millisecond, time.Second
	const quota = `{"error":{"message":"no credit","code":"insufficient_quota"}}`
	for name, c := range map[string]struct {
		status      int
		header      vars
		body        string
		deadline    time.Duration
		requests    int
		least, most time.Duration // of the bubble's clock, which starts at 2000-01-01
		permanent   bool
	}{
		"backoff":       {status: 502, requests: 3, least: 1125 * ms, most: 1500 * ms},
		"milliseconds":  {status: 429, header: vars{"Retry-After-Ms": "20", "Retry-After": "9"}, requests: 3, least: 40 * ms, most: 40 * ms},
		"seconds":       {status: 429, header: vars{"Retry-After": "1.5"}, requests: 3, least: 3 * s, most: 3 * s},
		"date":          {status: 503, header: vars{"Retry-After": "Sat, 01 Jan 2000 00:00:07 GMT"}, requests: 3, least: 7 * s, most: 7 * s},
		"reset":         {status: 429, header: vars{"X-RateLimit-Reset": "946684805"}, deadline: 9 * s, requests: 3, least: 5750 * ms, most: 6 * s},
		"nonsense":      {status: 429, header: vars{"Retry-After-Ms": "NaN", "Retry-After": "-4"}, requests: 5, least: 121 * s, most: 122 * s},
		"no time":       {status: 429, deadline: 3 * s, requests: 3, least: 1125 * ms, most: 1500 * ms},
		"too long":      {status: 429, header: vars{"Retry-After": "1e30"}, requests: 1},
		"past deadline": {status: 429, header: vars{"Retry-After": "2"}, deadline: 3 * s, requests: 2, least: 2 * s, most: 2 * s},
		"told not to":   {status: 502, header: vars{"X-Should-Retry": "false"}, requests: 1},
		"told to":       {status: 400, header: vars{"X-Should-Retry": "true", "Retry-After": "0"}, requests: 3},
		"no quota":      {status: 429, body: quota, requests: 1, permanent: true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				requests := 0
				e := answered(t, "openai", "", func(w http.ResponseWriter, _ *http.Request) {
					requests++
					for name, value := range c.header {
						w.Header().Set(name, value)
					}
					http.Error(w, c.body, c.status)
				})
				ctx, start := t.Context(), time.Now()
				if c.deadline > 0 {
					var cancel func()
					ctx, cancel = context.WithTimeout(ctx, c.deadline)
					defer cancel()
				}
				wantError(t, embedOne(ctx, e), fmt.Sprint(c.status), c.permanent)
				if waited := time.Since(start); requests != c.requests || waited < c.least || waited > c.most {
					t.Errorf("%d requests in %v", requests, waited)
				}
			})
		})
	}
}

func TestALimitPerMinuteIsWaitedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// As at OpenAI, a request that is turned away counts too.
		var arrivals []time.Time
		e := answered(t, "ollama", "", func(w http.ResponseWriter, _ *http.Request) {
			if arrivals = append(arrivals, time.Now()); len(arrivals) > 3 && time.Since(arrivals[len(arrivals)-4]) < time.Minute {
				w.WriteHeader(http.StatusTooManyRequests)
			}
			fmt.Fprint(w, oneVector)
		})
		for range 20 {
			mustEmbed(t, e, false, "a")
		}
	})
}

func TestAPassingCrashLosesNoText(t *testing.T) {
	for crashes := 1; crashes <= 3; crashes++ {
		synctest.Test(t, func(t *testing.T) {
			requests := 0
			e := answered(t, "ollama", "", func(w http.ResponseWriter, _ *http.Request) {
				if requests++; requests <= crashes {
					w.WriteHeader(http.StatusInternalServerError)
				}
				fmt.Fprint(w, oneVector)
			})
			if mustEmbed(t, e, false, "a")[0] == nil {
				t.Errorf("no vector after %d crashes", crashes)
			}
		})
	}
}

func TestSilentServerIsTimedOutAndRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		requests := 0
		e := answered(t, "ollama", "", func(w http.ResponseWriter, r *http.Request) {
			if requests++; requests == 1 {
				<-r.Context().Done()
			}
			fmt.Fprint(w, oneVector)
		})
		if v := mustEmbed(t, e, false, "a"); v[0] == nil || requests != 2 {
			t.Errorf("vector %v after %d requests", v[0], requests)
		}
	})
}

func TestCancellingEndsAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := answered(t, "openai", "", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(503) })
		ctx, cancel := context.WithCancel(t.Context())
		start := time.Now()
		time.AfterFunc(time.Millisecond, cancel)
		if err := embedOne(ctx, e); !errors.Is(err, context.Canceled) || time.Since(start) != time.Millisecond {
			t.Errorf("after %v: %v", time.Since(start), err)
		}
	})
}

func TestCancellingEndsAStalledRequest(t *testing.T) {
	server := providertest.New(t, "voyage")
	server.Stall()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for server.Requests() == 0 && ctx.Err() == nil {
			runtime.Gosched()
		}
		cancel()
	}()
	if err := embedOne(ctx, mustEmbedder(t, "voyage", "", server.Env())); !errors.Is(err, context.Canceled) || Permanent(err) {
		t.Errorf("error %v", err)
	}
}

func TestStoppedLocalServerIsNamedWithoutCredentials(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	server.Close()
	address := strings.Replace(server.URL, "//", "//name:hunter2@", 1) + "/hunter3?key=hunter4"
	err := embedOne(t.Context(), mustEmbedder(t, "openai", "", vars{"OPENAI_BASE_URL": address}))
	wantError(t, err, "is the server running?", false)
	if strings.Contains(err.Error(), "hunter") {
		t.Errorf("a secret shows in %q", err)
	}
}

func TestUntrustedCertificateIsPermanent(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	wantError(t, embedOne(t.Context(), mustEmbedder(t, "openai", "", vars{"OPENAI_BASE_URL": server.URL})), "certificate", true)
}

func TestRedirectsStayWithTheServer(t *testing.T) {
	other := providertest.New(t, "openai")
	var loops atomic.Int32
	mux := http.NewServeMux()
	mux.Handle("/away/", http.RedirectHandler(other.Env()["OPENAI_BASE_URL"]+"/embeddings", http.StatusTemporaryRedirect))
	mux.Handle("/old/", http.RedirectHandler("/new", http.StatusPermanentRedirect))
	mux.HandleFunc("POST /new", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, oneVector) })
	mux.HandleFunc("/loop/", func(w http.ResponseWriter, r *http.Request) {
		loops.Add(1)
		http.Redirect(w, r, r.URL.Path, http.StatusTemporaryRedirect)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	at := func(path string) *Embedder {
		return mustEmbedder(t, "openai", "", vars{"OPENAI_BASE_URL": server.URL + path, "OPENAI_API_KEY": providertest.Key})
	}
	mustEmbed(t, at("/old"), true, "a")
	wantError(t, embedOne(t.Context(), at("/away")), "not followed", true)
	wantError(t, embedOne(t.Context(), at("/loop")), "not followed", true)
	if other.Requests() != 0 || loops.Load() != maxRedirects+1 {
		t.Errorf("%d requests to the other server, %d in the loop", other.Requests(), loops.Load())
	}
}

func TestServerTextIsMadeSafe(t *testing.T) {
	key := providertest.Key
	c := answered(t, "openai", "", nil).client
	for text, want := range map[string]string{
		"bad key '" + key + "'.":                     "bad key [redacted]",
		"begins " + key[:12] + "...":                 "begins [redacted]",
		"provided: pk-7Q*****h1Jd. See":              "provided: [redacted] See",
		strings.Join(strings.Split(key, ""), "\x00"): "[redacted]",
		"\x1b[31mred\r\n\tline\u202e\x07":            "[31mred line",
		strings.Repeat("é", 500):                     strings.Repeat("é", 150) + "...",
		strings.Repeat("x", 294) + " " + key:         strings.Repeat("x", 294) + " [reda...",
	} {
		if got := c.sanitize(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
