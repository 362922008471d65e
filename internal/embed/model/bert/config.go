package bert

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"stele-context/internal/text/textfile"
)

// A config is the part of a Transformers config.json that shapes the network.
type config struct {
	ModelType    string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	IsDecoder    bool    `json:"is_decoder"`
	Epsilon      float32 `json:"layer_norm_eps"`
	Width        int     `json:"hidden_size"`
	InnerWidth   int     `json:"intermediate_size"`
	Heads        int     `json:"num_attention_heads"`
	Layers       int     `json:"num_hidden_layers"`
	Positions    int     `json:"max_position_embeddings"`
	Vocabulary   int     `json:"vocab_size"`
	TokenTypes   int     `json:"type_vocab_size"`
}

func readConfig(path string) (config, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return config{}, err
	}
	// These are BertConfig's defaults, for the keys that older files leave out.
	c := config{Activation: "gelu", PositionType: "absolute", Epsilon: 1e-12, TokenTypes: 2}
	if err = json.Unmarshal(textfile.Decode(raw), &c); err == nil {
		err = c.check()
	}
	if err != nil {
		return config{}, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func (c config) check() error {
	for _, choice := range []struct{ key, got, want string }{
		{"model_type", c.ModelType, "bert"},
		{"hidden_act", c.Activation, "gelu"},
		{"position_embedding_type", c.PositionType, "absolute"},
	} {
		if choice.got != choice.want {
			return fmt.Errorf("%s is %.40q; use a model where it is %q", choice.key, choice.got, choice.want)
		}
	}
	for _, size := range []struct {
		key   string
		value int
	}{
		{"hidden_size", c.Width},
		{"intermediate_size", c.InnerWidth},
		{"num_attention_heads", c.Heads},
		{"num_hidden_layers", c.Layers},
		{"max_position_embeddings", c.Positions},
		{"vocab_size", c.Vocabulary},
		{"type_vocab_size", c.TokenTypes},
	} {
		if size.value <= 0 {
			return fmt.Errorf("%s is missing or not positive", size.key)
		}
	}
	switch {
	case c.IsDecoder:
		return errors.New("is_decoder is true; use an encoder model")
	case c.Epsilon <= 0:
		return errors.New("layer_norm_eps is not positive")
	case c.Width%c.Heads != 0:
		return fmt.Errorf("hidden_size %d is not a multiple of num_attention_heads %d", c.Width, c.Heads)
	}
	return nil
}
