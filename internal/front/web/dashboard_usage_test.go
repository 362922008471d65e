package web

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"stele-context/internal/usage"
)

// sampleUsage has one response in each period that is in no shorter one, each with its own digit.
func sampleUsage(_ context.Context, f usage.Filter) (usage.Report, usage.ScanResult, error) {
	f.Now = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)
	responses := []usage.Response{
		{Time: f.Now, Model: "claude-opus-5", Output: 1},
		{Time: f.Now.AddDate(0, 0, -3), Model: "claude-sonnet-5", Output: 10},
		{Time: f.Now.AddDate(0, 0, -20), Model: "claude-opus-5", Output: 100},
		{Time: f.Now.AddDate(0, 0, -60), Model: "claude-opus-5", Output: 1000},
		{Time: f.Now.AddDate(0, 0, -120), Model: "local", Output: 10000},
	}
	return usage.Summarise(slices.Values(responses), usage.BuiltinPrices(), f), usage.ScanResult{Version: math.MaxUint64}, nil
}

func getUsage(t *testing.T, source usageSource, target string, reply any) int {
	t.Helper()
	mux, w := http.NewServeMux(), httptest.NewRecorder()
	source.routes(mux)
	mux.ServeHTTP(w, httptest.NewRequest(http.MethodGet, target, nil))
	if err := json.Unmarshal(w.Body.Bytes(), reply); err != nil {
		t.Fatalf("%s: %v in %s", target, err, w.Body)
	}
	return w.Code
}

func TestUsageDataFollowsItsFilters(t *testing.T) {
	for query, want := range map[string]int64{
		"":                                       11,
		"range=&models=":                         11,
		"range=today":                            1,
		"range=30D":                              111,
		"range=90d":                              1111,
		"range=all":                              11111,
		"range=all&models=claude-opus-5":         1101,
		"range=all&models=local,+claude-opus-5,": 11101,
		"range=all&models=absent":                0,
	} {
		var data usageData
		status := getUsage(t, sampleUsage, "/api/data?"+query, &data)
		if status != http.StatusOK || data.Totals.Output != want || len(data.AllModels) != 3 {
			t.Errorf("%q: status %d, %d tokens, models %v; want %d tokens and every model", query, status, data.Totals.Output, data.AllModels, want)
		}
	}
}

func TestUsageDataKeepsItsKeysWithoutResponses(t *testing.T) {
	var data map[string]any
	getUsage(t, sampleUsage, "/api/data?models=absent", &data)
	for _, key := range strings.Fields(`all_models daily_by_model sessions_all model_costs cache_stats anomalies
		category_breakdown mcp_breakdown core_tool_breakdown generated_at`) {
		if data[key] == nil {
			t.Errorf("%s is missing or null", key)
		}
	}
}

func TestUsageVersionKeepsEveryDigit(t *testing.T) {
	for _, target := range []string{"/api/data", "/api/activity"} {
		var reply struct{ Version string }
		if getUsage(t, sampleUsage, target, &reply); reply.Version != "18446744073709551615" {
			t.Errorf("%s: version %q", target, reply.Version)
		}
	}
}

func TestUsageErrorsNameTheirCause(t *testing.T) {
	broken := func(context.Context, usage.Filter) (usage.Report, usage.ScanResult, error) {
		return usage.Report{}, usage.ScanResult{}, errors.New("prices.json is malformed")
	}
	for _, c := range []struct {
		target, want string
		status       int
	}{
		{"/api/data?range=year", `"year". Choose one of [today 7d 30d 90d all]`, http.StatusBadRequest},
		{"/api/data", "prices.json", http.StatusInternalServerError},
		{"/api/activity", "prices.json", http.StatusInternalServerError},
	} {
		var reply struct{ Error string }
		if status := getUsage(t, broken, c.target, &reply); status != c.status || !strings.Contains(reply.Error, c.want) {
			t.Errorf("%s: %d %q; want %d with %q", c.target, status, reply.Error, c.status, c.want)
		}
	}
}
