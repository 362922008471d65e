// Package embed gives the chunks of a project vectors, and compares questions with them.
//
// The user chooses where vectors come from: a local model, a remote provider, or nowhere. They are
// made in the background and kept in a cache, so a search uses those that exist and waits for no more.
package embed

import (
	"context"
	"sync"

	"stele-context/internal/embed/model"
	"stele-context/internal/embed/modelstore"
	"stele-context/internal/embed/provider"
)

// LocalTokens is how much of a chunk a transformer reads. Time grows with it, and the benchmark
// shows next to no gain from more.
const LocalTokens = 64

// An Embedder turns texts into unit vectors.
type Embedder struct {
	// Provider is "local" or the name of a service. Host is set when texts leave the process.
	Provider, Model, Host string
	// Static says that the model only averages the vectors of words.
	Static bool

	// space differs whenever vectors cannot be compared.
	space string
	// batch is how many texts to embed at once.
	batch int
	embed func(ctx context.Context, texts []string, query bool) ([][]float32, error)
}

// Embed returns a vector for each text, or nil for one that has none.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	return e.embed(ctx, texts, false)
}

// Remote reports whether texts are sent to a server.
func (e *Embedder) Remote() bool { return e.Host != "" }

// replaced reports whether a local model is no longer the one installed under its name.
func (e *Embedder) replaced() bool {
	if e == nil || e.Remote() {
		return false
	}
	installed, _ := modelstore.Find(e.Model)
	return installed.Fingerprint != e.space
}

func localEmbedder(name string) (*Embedder, error) {
	installed, err := modelstore.Find(name)
	if err != nil {
		return nil, err
	}
	// It loads on first use, since most commands need no vector, and stays for the life of the process.
	load := sync.OnceValues(func() (*model.Model, error) { return model.Load(installed.Dir) })
	e := &Embedder{Provider: Local, Model: installed.Name, Static: installed.Kind == modelstore.Static, space: installed.Fingerprint, batch: 16}
	if e.Static {
		e.batch = 256
	}
	e.embed = func(_ context.Context, texts []string, query bool) ([][]float32, error) {
		m, err := load()
		if err != nil {
			return nil, err
		}
		return m.Embed(texts, model.Options{Query: query, MaxTokens: LocalTokens}), nil
	}
	return e, nil
}

func remoteEmbedder(name, modelName string, getenv func(string) string) (*Embedder, error) {
	client, err := provider.NewEmbedder(name, modelName, getenv)
	if err != nil {
		return nil, err
	}
	return &Embedder{Provider: client.Name(), Model: client.Model(), Host: client.Host(), space: client.Space(), batch: 64, embed: client.Embed}, nil
}
