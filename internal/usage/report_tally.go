package usage

import (
	"strings"
	"time"
)

// A tally adds up responses and their charges.
type tally struct {
	counts Totals
	charge
}

func tallyOf(r *Response, c charge, priced bool) tally {
	t := tally{charge: c, counts: Totals{
		Responses: 1, Input: r.Input, Output: r.Output, CacheRead: r.CacheRead,
		CacheWrite: r.CacheWrite5m + r.CacheWrite1h, CacheWrite1h: r.CacheWrite1h, WebSearches: r.WebSearches,
	}}
	if r.EndsTurn {
		t.counts.Turns = 1
	}
	if !priced {
		t.counts.Unpriced = 1
	}
	return t
}

func (t *tally) add(more *tally) {
	t.counts.Responses += more.counts.Responses
	t.counts.Turns += more.counts.Turns
	t.counts.Input += more.counts.Input
	t.counts.Output += more.counts.Output
	t.counts.CacheRead += more.counts.CacheRead
	t.counts.CacheWrite += more.counts.CacheWrite
	t.counts.CacheWrite1h += more.counts.CacheWrite1h
	t.counts.WebSearches += more.counts.WebSearches
	t.counts.Unpriced += more.counts.Unpriced
	t.full += more.full
	t.plain += more.plain
	t.saved += more.saved
}

// dollars is nil when there are responses and none has a price.
func (t *tally) dollars(n nanos) *float64 {
	if t.counts.Unpriced > 0 && t.counts.Unpriced == t.counts.Responses {
		return nil
	}
	return new(n.dollars())
}

func (t *tally) totals() Totals {
	totals := t.counts
	totals.Cost, totals.CostWithoutCache = t.dollars(t.full), t.dollars(t.plain)
	return totals
}

// The least read shares of the ratings above poor.
const goodReadShare, middlingReadShare = 0.7, 0.4

func (t *tally) cacheUsage(model string) CacheUsage {
	n := t.counts
	prompt := n.Input + n.CacheRead + n.CacheWrite
	u := CacheUsage{
		Model: model, Input: n.Input, CacheRead: n.CacheRead, CacheWrite: n.CacheWrite,
		HitRatio: shareOf(n.CacheRead, n.Input+n.CacheRead), ReadShare: shareOf(n.CacheRead, prompt),
		Saved: t.dollars(t.saved), Unpriced: n.Unpriced,
	}
	switch {
	case t.saved < 0:
		u.Rating = "poor"
	case u.ReadShare >= goodReadShare:
		u.Rating = "good"
	case u.ReadShare >= middlingReadShare:
		u.Rating = "middling"
	case prompt > 0:
		u.Rating = "poor"
	}
	return u
}

func shareOf[N int | int64](part, whole N) float64 { return float64(part) / float64(max(1, whole)) }

// A sessionTally adds up one conversation.
type sessionTally struct {
	tally
	// began and folder are those of its first response, whatever the filter.
	began  time.Time
	folder string
	// first, last and tokensByModel cover the responses that the filter takes.
	first, last   time.Time
	tokensByModel map[string]int64
}

// place keeps a conversation in the folder where it began, though the agent may change directory.
func (s *sessionTally) place(r *Response) {
	earlier := r.Time.Before(s.began) || r.Time.Equal(s.began) && r.Folder < s.folder
	if r.Folder != "" && (s.folder == "" || earlier) {
		s.began, s.folder = r.Time, r.Folder
	}
}

func (s *sessionTally) take(r *Response, one *tally) {
	if s.tokensByModel == nil {
		s.tokensByModel, s.first, s.last = map[string]int64{}, r.Time, r.Time
	}
	if r.Time.Before(s.first) {
		s.first = r.Time
	}
	if r.Time.After(s.last) {
		s.last = r.Time
	}
	s.tokensByModel[r.Model] += one.counts.Tokens()
	s.add(one)
}

// A callTally counts the calls to one server or tool.
type callTally struct {
	calls, responses int
	// latest is the number of the last response that made a call.
	latest int
}

// serverOf returns the server of a tool named mcp__SERVER__TOOL.
func serverOf(tool string) (server string, ok bool) {
	rest, isMCP := strings.CutPrefix(tool, "mcp__")
	server, _, hasTool := strings.Cut(rest, "__")
	return server, isMCP && hasTool && server != ""
}

// entryOf returns the value of a key, which it adds if need be.
func entryOf[K comparable, V any](m map[K]*V, key K) *V {
	v := m[key]
	if v == nil {
		v = new(V)
		m[key] = v
	}
	return v
}
