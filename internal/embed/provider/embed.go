package provider

import "context"

const (
	maxDims     = 8192
	vectorBytes = maxDims * 32 // of one vector in indented JSON
	promptBytes = 128          // room for a task prefix, or the prompt that Voyage adds
	shortText   = 500          // bytes that fit a context of 512 tokens

	// probeText is sent to learn whether a server refuses some texts or all.
	probeText = "hello"
)

// Embed returns a unit vector for each text, all of one size. The texts are
// search queries if query is set, and documents otherwise. A text that is too
// long is cut. A blank text, or one that the server refuses while it takes
// others, has nil in its place.
func (e *Embedder) Embed(ctx context.Context, texts []string, query bool) ([][]float32, error) {
	run := embedding{Embedder: e, query: query, size: e.dims, vectors: make([][]float32, len(texts))}
	for batch := range e.limits.batches(texts, promptBytes) {
		if err := run.fill(ctx, batch); err != nil {
			return nil, err
		}
	}
	return run.vectors, nil
}

// An embedding is one call of Embed in progress.
type embedding struct {
	*Embedder
	query   bool
	size    int // of every vector; 0 until known
	vectors [][]float32
}

// fill stores the vectors of batch. A service fails a whole request for one
// bad text, and a compatible server has limits of its own, so a refused batch
// is halved until its parts pass, and then a refused long text likewise.
func (r *embedding) fill(ctx context.Context, batch []item) error {
	vectors, err := r.request(ctx, batch)
	if crashed(err) {
		// The fault is the batch's only if it recurs once the server answers again.
		if err := r.probe(ctx); err != nil {
			return err
		}
		vectors, err = r.request(ctx, batch)
	}
	if !refused(err) && !crashed(err) {
		for i, vector := range vectors {
			r.vectors[batch[i].place] = vector
		}
		return err
	}
	if half := len(batch) / 2; half > 0 {
		if err := r.fill(ctx, batch[:half]); err != nil {
			return err
		}
		return r.fill(ctx, batch[half:])
	}
	// An unknown model or a spent account can be a 400 too, and must not pass for bad texts.
	if err := r.probe(ctx); err != nil {
		return err
	}
	if it := batch[0]; len(it.text) > shortText {
		return r.fill(ctx, []item{{it.place, cut(it.text, max(len(it.text)/2, shortText))}})
	}
	return nil
}

// probe fails unless the server embeds a harmless text.
func (r *embedding) probe(ctx context.Context) error {
	_, err := r.exchange(ctx, []item{{text: probeText}}, true)
	return err
}

// request embeds one batch and checks every vector.
func (r *embedding) request(ctx context.Context, batch []item) ([][]float32, error) {
	raw, err := r.exchange(ctx, batch, false)
	if err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(raw))
	for i, numbers := range raw {
		if vectors[i] = unit(numbers); vectors[i] == nil {
			return nil, r.client.fail("the reply has a vector that is empty, zero or not finite")
		}
		if r.size == 0 {
			r.size = len(numbers)
		}
		switch n := len(numbers); {
		case r.dims != 0 && n != r.dims:
			return nil, misuse("OLLAMA_DIMS is %d, but the model gives vectors of %d numbers: unset it", r.dims, n)
		case n > maxDims:
			return nil, r.client.fail("the reply has a vector of %d numbers; the limit is %d", n, maxDims)
		case n != r.size:
			return nil, r.client.fail("the vectors differ in size: %d and %d numbers", r.size, n)
		}
	}
	return vectors, nil
}

// exchange speaks the service's dialect and returns its vectors in the batch's order.
func (r *embedding) exchange(ctx context.Context, batch []item, retryCrash bool) ([][]number, error) {
	prefix, kind := r.prefixes.document, "document"
	if r.query {
		prefix, kind = r.prefixes.query, "query"
	}
	request := map[string]any{"model": r.model, "input": prefixed(prefix, batch)}
	if r.Name() == "voyage" {
		request["input_type"] = kind
	}
	if r.dims != 0 {
		request["dimensions"] = r.dims
	}
	var reply struct {
		Data       []indexed  `json:"data"`
		Embeddings [][]number `json:"embeddings"`
	}
	if err := r.client.post(ctx, request, &reply, replyOverhead+len(batch)*vectorBytes, retryCrash); err != nil {
		return nil, err
	}
	if r.Name() == "ollama" {
		if len(reply.Embeddings) != len(batch) {
			return nil, r.client.fail("the reply has %d results for %d texts", len(reply.Embeddings), len(batch))
		}
		return reply.Embeddings, nil
	}
	entries, err := r.client.inOrder(reply.Data, len(batch))
	vectors := make([][]number, len(entries))
	for i, entry := range entries {
		vectors[i] = entry.Embedding
	}
	return vectors, err
}
