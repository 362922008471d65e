package usage

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// costAt returns the dollars for one response, or -1 if it is unpriced.
func costAt(p *Prices, r Response) float64 {
	c, priced := p.charge(modelKey(r.Model), &r)
	if !priced {
		return -1
	}
	return c.full.dollars()
}

func TestAModelIsMatchedByFamilyAndWholeVersion(t *testing.T) {
	for id, perMillionInput := range map[string]float64{
		"claude-opus-5":                              5,
		"claude-opus-5-5":                            4,
		"claude-opus-4-20250514":                     15,
		"claude-opus-4-0":                            15,
		"claude-opus-4-1-20250805":                   15,
		"claude-opus-4-5-20251101":                   5,
		"claude-3-5-haiku-20241022":                  0.8,
		"claude-3-haiku-20240307":                    0.25,
		"claude-3-7-sonnet-latest":                   3,
		"Claude-Sonnet-4-6[1M]":                      3,
		"us.anthropic.claude-opus-4-1-20250805-v1:0": 15,
		"global.anthropic.claude-opus-4-6-v1":        5,
		"claude-haiku-4-5@20251001":                  1,
		"anthropic/claude-sonnet-4.6":                3,
		"anthropic.claude-3-5-sonnet-20241022-v2:0":  3,
		"arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-4-20250514-v1:0": 15,

		"claude-opus-4-9":        -1,
		"claude-opus-4-10":       -1,
		"claude-opus-5-5-1":      -1,
		"claude-opus-50":         -1,
		"claude-opus-5-mini":     -1,
		"claude-sonnet-6":        -1,
		"my-claude-opus-5":       -1,
		"opus":                   -1,
		"some-other-vendor-4-20": -1,
		"":                       -1,
	} {
		if got := costAt(BuiltinPrices(), Response{Model: id, Input: 1e6}); got != perMillionInput {
			t.Errorf("%q: got %v, want %v", id, got, perMillionInput)
		}
	}
}

func TestEachKindOfTokenHasItsRate(t *testing.T) {
	for name, c := range map[string]struct {
		r    Response
		want float64
	}{
		"output":             {Response{Model: "claude-opus-5", Output: 1e6}, 25},
		"read":               {Response{Model: "claude-opus-5", CacheRead: 1e6}, 0.5},
		"cheaper read":       {Response{Model: "claude-fable-5-1", CacheRead: 1e6}, 0.25},
		"5-minute write":     {Response{Model: "claude-opus-5", CacheWrite5m: 1e6}, 6.25},
		"1-hour write":       {Response{Model: "claude-opus-5", CacheWrite1h: 1e6}, 10},
		"fast":               {Response{Model: "claude-opus-5", Fast: true, Output: 1e6, CacheRead: 1e6}, 51},
		"older fast":         {Response{Model: "claude-opus-4-6", Fast: true, Input: 1e6}, 30},
		"unknown fast":       {Response{Model: "claude-fable-5-1", Fast: true, Input: 1e6}, -1},
		"newest fast":        {Response{Model: "claude-mythos-5-2", Fast: true, Input: 1e6}, 16},
		"long on Sonnet":     {Response{Model: "claude-sonnet-4-5", Input: 200_001, Output: 1e6}, 23.700006},
		"searches":           {Response{Model: "claude-opus-5", Fast: true, USOnly: true, WebSearches: 3}, 0.03},
		"US only":            {Response{Model: "claude-opus-5", USOnly: true, Input: 1e6}, 5.5},
		"longest short":      {Response{Model: "claude-haiku-5-5", Input: 100_000, Output: 1e6}, 0.51},
		"long through cache": {Response{Model: "claude-haiku-5-5", Input: 100_000, CacheRead: 20, Output: 1e6}, 2.550001},
	} {
		if got := costAt(BuiltinPrices(), c.r); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func loadPricesFrom(t *testing.T, text string) (*Prices, error) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	dir := filepath.Join(home, ".stele-context")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "prices.json"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return LoadPrices()
}

func TestAUsersPricesChangeAndExtendTheTable(t *testing.T) {
	clean := "{\"models\": {\n\"claude-opus-5\": {\"output\": 20},\n\n\"house-model\": {\"input\": 1, \"output\": 2, \"cache_read\": 0}}}\n"
	for _, text := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), strings.ToUpper(clean)} {
		p, err := loadPricesFrom(t, text)
		if err != nil {
			t.Fatal(err)
		}
		got := []float64{
			costAt(p, Response{Model: "us.anthropic.claude-opus-5-v1:0", Input: 1e6, Output: 1e6}),
			costAt(p, Response{Model: "House-Model", CacheRead: 1e6, CacheWrite5m: 1e6, CacheWrite1h: 1e6}),
			costAt(p, Response{Model: "claude-opus-4-8", Output: 1e6}),
			costAt(BuiltinPrices(), Response{Model: "claude-opus-5", Output: 1e6}),
		}
		if want := []float64{25, 3.25, 25, 25}; !reflect.DeepEqual(got, want) || p.file == "" {
			t.Errorf("%q: got %v from %q, want %v", text, got, p.file, want)
		}
	}
	if p, err := loadPricesFrom(t, "\ufeff\r\n"); p != BuiltinPrices() {
		t.Errorf("a blank file: %v", err)
	}
}

func TestBrokenPricesNameTheFileAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"models\": {\n},\n}": "line 4 is not valid JSON",
		`{"models": {}} {}`:       "line 1 is not valid JSON",
		`[]`:                      "expected an object",
		`{"claude-opus-5": {}}`:   `unknown key "claude-opus-5"`,
		`{"models": {"claude-opus-5": {"ouput": 1}}}`:        `model "claude-opus-5": unknown key "ouput"`,
		`{"models": {"claude-opus-5": {"input": "5"}}}`:      `"input" must be a number`,
		`{"models": {"claude-opus-5": {"input": -1}}}`:       `"input" is -1`,
		`{"us_only": 1e300}`:                                 `"us_only" is 1e+300`,
		`{"models": {"new": {"input": 1}}}`:                  `needs "input", "output" and "cache_read"`,
		`{"models": {"claude-opus-5": {"long_prompt": {}}}}`: `needs "above"`,
		`{"compare_with": "nothing"}`:                        `"nothing", which has no price`,

		`{"models": {"claude-opus-4": {}, "claude-opus-4-20250514": {}}}`: "are the same model",
		`{"models": {"claude-opus-4": {}, "claude-opus-4": {}}}`:          `"claude-opus-4" appears twice`,
		`{"models": {"claude-opus-4": {"input": 1, "Input": 2}}}`:         `"Input" appears twice`,
	} {
		if _, err := loadPricesFrom(t, text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "prices.json") {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
