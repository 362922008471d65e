package usage

import (
	"cmp"
	"math"
	"regexp"
	"strings"
	"sync"
)

// Prices is a table of list prices. It does not change once loaded.
type Prices struct {
	date, file string
	// webSearch is dollars per 1,000 searches; usOnly multiplies the cost of tokens.
	webSearch, usOnly float64
	// sonnet is the model at whose rates Opus usage is priced again.
	sonnet string
	// models are keyed by modelKey.
	models map[string]modelPrice
}

// rates are dollars per million tokens.
type rates struct{ input, write5m, write1h, read, output float64 }

type modelPrice struct {
	rates
	// fast multiplies the rates in fast mode; 0 means that its price is unknown.
	fast float64
	// long holds for the whole of a request whose prompt passes longAbove tokens, unless that is 0.
	long      rates
	longAbove int64
}

// nanos is a whole number of billionths of a dollar, so that sums are the same in any order.
type nanos float64

func (n nanos) dollars() float64 { return float64(n) / 1e9 }

// A charge is the price of some responses.
type charge struct {
	// full is what they cost, plain the part for input and output, and saved what the cache spared.
	full, plain, saved nanos
}

// charge prices a response at the rates of the model with that key, if it has any.
func (p *Prices) charge(key string, r *Response) (c charge, priced bool) {
	model, ok := p.models[key]
	if !ok || r.Fast && model.fast == 0 {
		return charge{}, false
	}
	rate, factor := model.rates, 1.0
	cached := r.CacheRead + r.CacheWrite5m + r.CacheWrite1h
	if model.longAbove > 0 && r.Input+cached > model.longAbove {
		rate = model.long
	}
	if r.Fast {
		factor *= model.fast
	}
	if r.USOnly {
		factor *= p.usOnly
	}
	cost := func(tokens int64, perMillion float64) nanos {
		return nanos(math.Round(float64(tokens) * perMillion * factor * 1e3))
	}
	plain := cost(r.Input, rate.input) + cost(r.Output, rate.output)
	cache := cost(r.CacheRead, rate.read) + cost(r.CacheWrite5m, rate.write5m) + cost(r.CacheWrite1h, rate.write1h)
	searches := nanos(math.Round(float64(r.WebSearches) * p.webSearch * 1e6))
	return charge{full: plain + cache + searches, plain: plain, saved: cost(cached, rate.input) - cache}, true
}

var claudeID = sync.OnceValue(func() *regexp.Regexp {
	const (
		vendor  = `(?:^|[./])` // us.anthropic., or the end of a resource name
		family  = `([a-z]+)`
		version = `(\d{1,2}(?:[-.]\d{1,2})?)`
		// A date, Bedrock's -v1:0, Vertex's @date and Claude Code's [1m] leave the price as it is.
		suffix = `(?:-\d{8}|-latest)?(?:-v\d+(?::\d+)?)?(?:@\w+)?(?:\[1m\])?$`
	)
	return regexp.MustCompile(vendor + `claude-(?:` + family + `-` + version + `|` + version + `-` + family + `)` + suffix)
})

// modelKey spells every id of a Claude model as claude-FAMILY-VERSION. Other names only lose their case.
func modelKey(id string) string {
	id = strings.ToLower(strings.TrimSpace(id))
	m := claudeID().FindStringSubmatch(id)
	if m == nil {
		return id
	}
	version := strings.TrimSuffix(strings.ReplaceAll(cmp.Or(m[2], m[3]), ".", "-"), "-0")
	return "claude-" + cmp.Or(m[1], m[4]) + "-" + version
}
