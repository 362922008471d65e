package provider

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

const (
	maxRetries   = 2
	firstBackoff = 500 * time.Millisecond
	maxWait      = time.Minute // a server that asks for more is left alone
	// Rate limits are per minute, so one that names no pause gets this many more retries, a minute apart.
	throttledRetries = 2
)

// retrying repeats attempt while it fails in a way that may pass. It returns
// the last failure at once when the next pause would outlast the context.
func retrying(ctx context.Context, attempt func() *failure) error {
	for n := 0; ; n++ {
		f := attempt()
		if f == nil {
			return nil
		}
		wait, retries := f.wait, maxRetries
		switch {
		case f.asked:
		case f.throttled && n >= maxRetries:
			wait, retries = time.Minute, maxRetries+throttledRetries
		default:
			wait = firstBackoff << n
			wait -= rand.N(wait / 4)
		}
		deadline, limited := ctx.Deadline()
		if !f.retry || n >= retries || wait > maxWait || limited && wait >= time.Until(deadline) {
			return f
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			f.cause = ctx.Err()
			return f
		}
	}
}

// askedWait reads the pause that a reply asks for, from the most exact header that has one.
func askedWait(header http.Header) (time.Duration, bool) {
	if wait, ok := duration(header.Get("Retry-After-Ms"), time.Millisecond); ok {
		return wait, true
	}
	if wait, ok := duration(header.Get("Retry-After"), time.Second); ok {
		return wait, true
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(time.Until(date), 0), true
	}
	if unix, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil {
		wait := time.Until(time.Unix(unix, 0))
		return wait, wait > 0
	}
	return 0, false
}

// duration reads a count of units, capped so that a huge one cannot overflow.
func duration(count string, unit time.Duration) (time.Duration, bool) {
	n, err := strconv.ParseFloat(count, 64)
	if err != nil || !(n >= 0) { // NaN too
		return 0, false
	}
	return time.Duration(min(n*float64(unit), float64(24*time.Hour))), true
}
