package model

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/embed/model/bert"
	"stele-context/internal/embed/model/wordpiece"
)

// frameTokens counts the [CLS] and [SEP] around each text.
const frameTokens = 2

// A transformer is a BERT with a pooling step.
type transformer struct {
	tokenizer   *wordpiece.Tokenizer
	encoder     *bert.Encoder
	pooling     bert.Pooling
	start, stop int32
	maxTokens   int
	lower       bool
}

func loadTransformer(dir string, prompted bool) (*transformer, error) {
	var sentence struct {
		MaxTokens float64 `json:"max_seq_length"`
		Lower     bool    `json:"do_lower_case"`
	}
	var tokenizer struct {
		MaxTokens float64 `json:"model_max_length"` // 1e30 when there is none
	}
	if err := cmp.Or(readSettings(dir, sentenceFile, &sentence), readSettings(dir, tokenizerConfigFile, &tokenizer)); err != nil {
		return nil, err
	}
	t := &transformer{lower: sentence.Lower}
	var err error
	if t.pooling, err = readPooling(dir, prompted); err != nil {
		return nil, err
	}
	if t.tokenizer, err = wordpiece.Load(filepath.Join(dir, tokenizerFile)); err != nil {
		return nil, err
	}
	var hasStart, hasStop bool
	t.start, hasStart = t.tokenizer.ID("[CLS]")
	t.stop, hasStop = t.tokenizer.ID("[SEP]")
	if !hasStart || !hasStop {
		return nil, errors.New("its tokenizer lacks BERT's [CLS] or [SEP]")
	}
	if t.encoder, err = bert.Load(dir); err != nil {
		return nil, err
	}
	positions := float64(t.encoder.Positions())
	t.maxTokens = int(min(cmp.Or(sentence.MaxTokens, tokenizer.MaxTokens, positions), positions))
	switch {
	case t.maxTokens <= frameTokens:
		err = fmt.Errorf("its limit of %d tokens leaves no room for a text", t.maxTokens)
	case t.tokenizer.Size() > t.encoder.Vocabulary():
		err = fmt.Errorf("its tokenizer has %d tokens, but it has vectors for %d", t.tokenizer.Size(), t.encoder.Vocabulary())
	default:
		return t, nil
	}
	t.close()
	return nil, err
}

func readPooling(dir string, prompted bool) (bert.Pooling, error) {
	var config map[string]any
	if err := readSettings(dir, poolingFile, &config); err != nil {
		return 0, err
	}
	if prompted && config["include_prompt"] == false {
		return 0, errors.New("it leaves its prompt out of the pooling, which is not supported")
	}
	// Early versions saved a flag for each mode, later ones a name or a list of names.
	var modes []string
	switch named := config["pooling_mode"].(type) {
	case nil:
		for key, value := range config {
			if mode, ok := strings.CutPrefix(key, "pooling_mode_"); ok && value == true {
				modes = append(modes, mode)
			}
		}
	case []any:
		for _, mode := range named {
			modes = append(modes, fmt.Sprint(mode))
		}
	default:
		modes = []string{fmt.Sprint(named)}
	}
	slices.Sort(modes)
	switch strings.Join(modes, " ") {
	case "mean", "mean_tokens":
		return bert.Mean, nil
	case "cls", "cls_token":
		return bert.First, nil
	}
	return 0, fmt.Errorf("its pooling is %q, and only mean or CLS pooling is supported", modes)
}

func (t *transformer) dimensions() int { return t.encoder.Width() }

func (t *transformer) close() { t.encoder.Close() }

func (t *transformer) embed(texts []string, prompt string, maxTokens int) [][]float32 {
	room := max(lowered(t.maxTokens, maxTokens)-frameTokens, 1)
	var sequences [][]int32
	var places []int
	for i, text := range texts {
		ids := t.sequence(text, room)
		if !anyKnown(ids[1:len(ids)-1], t.tokenizer.Unknown()) {
			continue
		}
		if prompt != "" {
			ids = t.sequence(prompt+text, room)
		}
		sequences, places = append(sequences, ids), append(places, i)
	}
	vectors := make([][]float32, len(texts))
	for i, vector := range t.encoder.Encode(sequences, t.pooling) {
		vectors[places[i]] = vector
	}
	return vectors
}

func (t *transformer) sequence(text string, room int) []int32 {
	if t.lower {
		text = strings.ToLower(text)
	}
	return append(t.tokenizer.Append([]int32{t.start}, text, room), t.stop)
}
