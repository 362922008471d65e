package wordpiece

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// parseVocabulary reads valid JSON that maps pieces to ids. It lets the pieces share the memory of
// text, since json.Unmarshal on this one object would be most of the time a model takes to load.
func parseVocabulary(text string) (map[string]int32, error) {
	rest, ok := strings.CutPrefix(text, "{")
	if !ok {
		return nil, errors.New("its vocab is not a JSON object")
	}
	pieces := make(map[string]int32, strings.Count(rest, ":"))
	for {
		start := strings.IndexByte(rest, '"')
		if start < 0 {
			return pieces, nil
		}
		end := start + 1
		for ; rest[end] != '"'; end++ {
			if rest[end] == '\\' {
				end++
			}
		}
		piece := rest[start+1 : end]
		if strings.Contains(piece, `\`) {
			var unescaped string
			if err := json.Unmarshal([]byte(rest[start:end+1]), &unescaped); err != nil {
				return nil, err
			}
			piece = unescaped
		}
		var value string
		value, rest, _ = strings.Cut(rest[end+1:], ",")
		id, err := strconv.ParseUint(strings.Trim(value, ":} \t\r\n"), 10, 31)
		if err != nil {
			return nil, fmt.Errorf("the piece %.40q has no valid id", piece)
		}
		pieces[piece] = int32(id)
	}
}
