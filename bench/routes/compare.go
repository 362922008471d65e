package routes

import (
	"regexp"
	"strings"

	"stele-context/bench/harness"
)

var (
	parameter = regexp.MustCompile(`\{[^{}]*\}`)
	// Rails brackets a path's optional part. Such a route is known by its longest form.
	optionalMarks = strings.NewReplacer("(", "", ")", "")
)

type endpoint struct{ method, pattern string }

// A binding is what two routes must share to be the same.
type binding struct {
	endpoint
	file, handler string
}

func (r route) binding() binding {
	pattern := optionalMarks.Replace(parameter.ReplaceAllString(r.Route, "{}"))
	bareName := r.Symbol[strings.LastIndex(r.Symbol, ".")+1:]
	return binding{endpoint{strings.ToUpper(r.Method), strings.TrimSuffix(pattern, "/")}, r.Path, bareName}
}

type score struct {
	recall, precision harness.Share
	missed, wrong     []route
}

// compare scores the listed routes. A route that either side repeats counts once.
func compare(truth, listed []route) score {
	wanted, scored, ignored := map[binding]bool{}, map[endpoint]bool{}, map[endpoint]bool{}
	for _, r := range truth {
		if b := r.binding(); r.Ignored {
			ignored[b.endpoint] = true
		} else {
			wanted[b], scored[b.endpoint] = true, true
		}
	}
	var s score
	found := map[binding]bool{}
	for _, r := range listed {
		b := r.binding()
		if inline := (binding{b.endpoint, b.file, ""}); !wanted[b] && wanted[inline] {
			b = inline
		}
		// An ignored route does not excuse a wrong handler for a scored one at the same endpoint.
		if found[b] || ignored[b.endpoint] && !scored[b.endpoint] {
			continue
		}
		found[b] = true
		s.precision.Count(wanted[b])
		if !wanted[b] {
			s.wrong = append(s.wrong, r)
		}
	}
	for _, r := range truth {
		b := r.binding()
		if !wanted[b] {
			continue
		}
		delete(wanted, b)
		s.recall.Count(found[b])
		if !found[b] {
			s.missed = append(s.missed, r)
		}
	}
	return s
}
