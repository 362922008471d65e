package usage

import (
	"cmp"
	"fmt"
	"time"

	"stele-context/internal/sys/order"
)

// The thresholds of the rules.
const (
	costlyDollars = 25
	longTurns     = 200
	heavyTokens   = 5_000_000
	idleDays      = 7
	idleTurns     = 50
)

// findAnomalies keeps the order of the conversations within each rule.
func findAnomalies(conversations []Conversation, now time.Time) []Anomaly {
	found := []Anomaly{}
	for _, c := range conversations {
		if rule, detail := firstRuleMet(c, now); rule != "" {
			found = append(found, Anomaly{rule, detail, c})
		}
	}
	order.Stable(found, func(a, b Anomaly) int { return cmp.Compare(a.Rule, b.Rule) })
	return found
}

func firstRuleMet(c Conversation, now time.Time) (rule, detail string) {
	idle := int(now.Sub(c.Last) / fullDay)
	switch {
	case c.Cost != nil && *c.Cost >= costlyDollars && c.Unpriced > 0:
		return "SES001", fmt.Sprintf("cost $%.2f, without its unpriced responses", *c.Cost)
	case c.Cost != nil && *c.Cost >= costlyDollars:
		return "SES001", fmt.Sprintf("cost $%.2f", *c.Cost)
	case c.Turns >= longTurns:
		return "SES002", fmt.Sprintf("%d turns", c.Turns)
	case c.Tokens() >= heavyTokens:
		return "SES003", fmt.Sprintf("%.1fM tokens, cache included", float64(c.Tokens())/1e6)
	case idle >= idleDays && c.Turns >= idleTurns:
		return "SES004", fmt.Sprintf("idle for %d days after %d turns", idle, c.Turns)
	}
	return "", ""
}
