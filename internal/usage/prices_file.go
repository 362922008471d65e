package usage

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"stele-context/internal/project/userconfig"
	"stele-context/internal/text/textfile"
)

// maxPrice keeps every cost finite.
const maxPrice = 1e6

//go:embed prices.json
var builtinTable []byte

var builtinPrices = sync.OnceValue(func() *Prices {
	p, err := (&Prices{models: map[string]modelPrice{}}).with(builtinTable)
	if err != nil {
		panic(fmt.Sprintf("the built-in prices: %v", err))
	}
	return p
})

// BuiltinPrices returns the table that the program was built with.
func BuiltinPrices() *Prices { return builtinPrices() }

// PricesPath returns the name of the user's own prices, which may not exist.
func PricesPath() (string, error) {
	dir, err := userconfig.Dir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "prices.json"), nil
}

// LoadPrices returns the built-in table with the user's changes, as they are now.
func LoadPrices() (*Prices, error) {
	path, err := PricesPath()
	if err != nil {
		return BuiltinPrices(), nil // Without a home folder there is no such file.
	}
	raw, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the user's prices: %w", err)
	}
	text := textfile.Decode(raw)
	if len(bytes.TrimSpace(text)) == 0 {
		return BuiltinPrices(), nil
	}
	p, err := BuiltinPrices().with(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; correct the file, or remove it to use the built-in prices", path, err)
	}
	p.file = path
	return p, nil
}

// The entries of a file of prices. What one leaves out stays as it was.
type (
	tableEntry struct {
		Date        string                     `json:"date"`
		WebSearch   *float64                   `json:"web_search_per_1000"`
		USOnly      *float64                   `json:"us_only"`
		CompareWith string                     `json:"compare_with"`
		Models      map[string]json.RawMessage `json:"models"`
	}
	ratesEntry struct {
		Input   *float64 `json:"input"`
		Write5m *float64 `json:"cache_write_5m"`
		Write1h *float64 `json:"cache_write_1h"`
		Read    *float64 `json:"cache_read"`
		Output  *float64 `json:"output"`
	}
	modelEntry struct {
		ratesEntry
		Fast *float64 `json:"fast"`
		Long *struct {
			ratesEntry
			Above *int64 `json:"above"`
		} `json:"long_prompt"`
	}
)

// with returns a copy of the table, changed by a file's text.
func (p *Prices) with(text []byte) (*Prices, error) {
	var entry tableEntry
	if err := decodeEntry(text, &entry); err != nil {
		return nil, err
	}
	next := *p
	// The date tells how old the built-in prices are, so a user's copy of the table does not change it.
	next.date = cmp.Or(p.date, entry.Date)
	next.sonnet = cmp.Or(modelKey(entry.CompareWith), p.sonnet)
	next.models = maps.Clone(p.models)
	if err := cmp.Or(setPrice(&next.webSearch, "web_search_per_1000", entry.WebSearch), setPrice(&next.usOnly, "us_only", entry.USOnly)); err != nil {
		return nil, err
	}
	spelt := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(entry.Models)) {
		key := modelKey(name)
		if other, ok := spelt[key]; ok {
			return nil, fmt.Errorf("%q and %q are the same model", other, name)
		}
		spelt[key] = name
		model, known := p.models[key]
		if err := model.change(entry.Models[name], known); err != nil {
			return nil, fmt.Errorf("model %q: %w", name, err)
		}
		next.models[key] = model
	}
	if _, ok := next.models[next.sonnet]; !ok {
		return nil, fmt.Errorf(`"compare_with" names %q, which has no price`, entry.CompareWith)
	}
	return &next, nil
}

func (m *modelPrice) change(text []byte, known bool) error {
	var entry modelEntry
	if err := decodeEntry(text, &entry); err != nil {
		return err
	}
	if err := cmp.Or(m.rates.change(entry.ratesEntry, known), setPrice(&m.fast, "fast", entry.Fast)); err != nil || entry.Long == nil {
		return err
	}
	hadLong := m.longAbove > 0
	if entry.Long.Above != nil {
		m.longAbove = *entry.Long.Above
	}
	if m.longAbove <= 0 {
		return errors.New(`"long_prompt" needs "above", a number of tokens over 0`)
	}
	if err := m.long.change(entry.Long.ratesEntry, hadLong); err != nil {
		return fmt.Errorf(`"long_prompt": %w`, err)
	}
	return nil
}

func (r *rates) change(entry ratesEntry, known bool) error {
	if !known {
		// Writes follow from the input price on every recent model. Reads do not.
		if entry.Input == nil || entry.Output == nil || entry.Read == nil {
			return errors.New(`a new price needs "input", "output" and "cache_read", in dollars per million tokens`)
		}
		r.write5m, r.write1h = 1.25**entry.Input, 2**entry.Input
	}
	return cmp.Or(
		setPrice(&r.input, "input", entry.Input),
		setPrice(&r.write5m, "cache_write_5m", entry.Write5m),
		setPrice(&r.write1h, "cache_write_1h", entry.Write1h),
		setPrice(&r.read, "cache_read", entry.Read),
		setPrice(&r.output, "output", entry.Output),
	)
}

func setPrice(price *float64, name string, value *float64) error {
	if value == nil {
		return nil
	}
	if *value < 0 || *value > maxPrice {
		return fmt.Errorf("%q is %v, and must be from 0 to %.0f", name, *value, maxPrice)
	}
	*price = *value
	return nil
}
