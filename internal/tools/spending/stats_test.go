package spending

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"stele-context/internal/tools/call"
	"stele-context/internal/usage"
)

var usageNow = time.Date(2026, 11, 10, 12, 0, 0, 0, time.UTC)

func usageStatsFor(args usageStatsArgs, responses ...usage.Response) (*usage.Stats, *call.Reply) {
	c := &call.Call{Host: &call.Host{Tier: call.TierFor("")}}
	report := usage.Summarise(slices.Values(responses), usage.BuiltinPrices(), usage.Filter{Period: args.Period, Now: usageNow})
	s := usagePage(c, report, usage.ScanResult{}, &args)
	return s, call.NewReply(s, call.Encode(s), c.Notes)
}

func TestUsagePagesFitTheReplyAndReachEveryDay(t *testing.T) {
	var responses []usage.Response
	var want, got []string
	for i := range 300 {
		responses = append(responses, usage.Response{Time: usageNow.AddDate(0, 0, -i), Model: "claude-opus-5", Input: 1234})
		want = append(want, responses[i].Time.Format(time.DateOnly))
	}
	pages := 0
	for offset, more := 0, true; more; pages++ {
		s, reply := usageStatsFor(usageStatsArgs{GroupBy: "day", Offset: offset}, responses...)
		for _, d := range s.Days {
			got = append(got, d.Day)
		}
		if reply.Size() > call.DefaultReplyBytes || s.Totals.Responses != 300 {
			t.Fatalf("at %d: %d bytes, totals %+v", offset, reply.Size(), s.Totals)
		}
		if more = reply.Notes.Truncated != nil; more {
			offset = reply.Notes.Truncated.NextOffset
			if !strings.Contains(reply.Blocks()[0], fmt.Sprintf("of 300 days; offset=%d", offset)) {
				t.Fatalf("the cut is not stated: %s", reply.Blocks()[0])
			}
		}
	}
	if pages < 2 || !slices.Equal(got, want) {
		t.Errorf("%d pages gave %v", pages, got)
	}
}
