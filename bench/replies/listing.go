package replies

import (
	"encoding/json"
	"errors"

	"stele-context/bench/harness"
)

// listingRows measures what a model reads before its first call.
func listingRows(c *harness.Client) ([][]string, error) {
	var raw json.RawMessage
	if err := c.Request("tools/list", harness.Object{}, &raw); err != nil {
		return nil, err
	}
	var list struct {
		Tools []struct {
			InputSchema struct {
				Properties map[string]struct{ Description string }
			}
		}
	}
	if err := json.Unmarshal(raw, &list); err != nil {
		return nil, err
	}
	if len(list.Tools) == 0 || c.Instructions == "" {
		return nil, errors.New("the server gives no tools or no instructions")
	}
	undescribed := 0
	for _, tool := range list.Tools {
		for _, argument := range tool.InputSchema.Properties {
			if argument.Description == "" {
				undescribed++
			}
		}
	}
	return [][]string{
		limitRow("bytes of `tools/list`", len(raw), 5000),
		limitRow("arguments without a description", undescribed, 0),
		limitRow("bytes of the instructions", len(c.Instructions), 800),
	}, nil
}
