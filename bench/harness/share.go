package harness

import "fmt"

// A Share is a count of successes among trials.
type Share struct{ Hits, Total int }

func (s *Share) Count(hit bool) {
	s.Total++
	if hit {
		s.Hits++
	}
}

func (s *Share) Add(other Share) { s.Hits, s.Total = s.Hits+other.Hits, s.Total+other.Total }

func (s Share) Percent() float64 { return 100 * float64(s.Hits) / float64(max(1, s.Total)) }

// Reaches reports whether the share is at least a percentage. Having no trials reaches nothing.
func (s Share) Reaches(percent float64) bool {
	return s.Total > 0 && float64(s.Hits*100) >= float64(s.Total)*percent
}

// String rounds down, so that a missed target never prints as the target.
func (s Share) String() string {
	if s.Total == 0 {
		return "none"
	}
	return fmt.Sprintf("%.1f%% (%d/%d)", float64(s.Hits*1000/s.Total)/10, s.Hits, s.Total)
}
