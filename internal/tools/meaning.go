package tools

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"stele-context/internal/embed"
	"stele-context/internal/index"
	"stele-context/internal/memory/store"
	"stele-context/internal/query/rank"
)

const (
	// How long a search waits for missing vectors. A command has no background to leave them to.
	serverVectorPatience, commandVectorPatience = 200 * time.Millisecond, 2 * time.Second
	// defaultSearchAlpha is the search_alpha that stands for the shipped weight of vectors.
	defaultSearchAlpha = 0.42
	// staticStrength lowers that weight for a static model, whose cosines say less.
	staticStrength = 0.3
	// stallLimit is how long reindex waits for another process that makes no progress.
	stallLimit = 30 * time.Second
)

// choice returns what the user turned on, reading their configuration once a call.
func (c *call) choice() embed.Choice {
	if c.chosen == nil {
		c.chosen = new(c.host.chooser.Current())
	}
	return *c.chosen
}

// vectors returns nil unless the user chose a model or a provider.
func (c *call) vectors() *embed.Vectors {
	if e := c.choice().Embedder; e != nil {
		return c.workspace.Vectors(e)
	}
	return nil
}

func (c *call) searchAlpha() float64 {
	return *cmp.Or(c.view.Tree.Config().SearchAlpha, new(defaultSearchAlpha))
}

// meaning compares a query with the chunks and their summaries. If it cannot, it says why and
// returns nil: keywords alone still answer.
func (c *call) meaning(query string) *rank.Meaning {
	x, alpha := c.vectors(), c.searchAlpha()
	if x == nil || alpha == 0 {
		return nil
	}
	q := embed.Question{Text: query, Patience: serverVectorPatience}
	if !c.host.options.Server {
		q.Patience, q.Eager = commandVectorPatience, true
	}
	var summarised []index.ChunkID
	_ = c.recall(func(tx *store.Tx) error { // The sweep has reported a memory that cannot be read.
		for id, e := range c.allEnriched(tx) {
			if e.Summary != "" && !e.Stale {
				summarised, q.Texts = append(summarised, id), append(q.Texts, e.Summary)
			}
		}
		return nil
	})
	compared, err := x.Compare(c.ctx, c.view.View, q)
	if err != nil {
		c.notice("Keywords alone ranked these: %v.", err)
		return nil
	}
	c.noticeCoverage(compared.Status)
	if compared.Chunks == nil {
		return nil
	}
	for i, id := range summarised {
		// Less, unlike <, puts any cosine above the NaN of a chunk that has no vector, such as an image.
		if cosine := compared.Texts[i]; cmp.Less(compared.Chunks[id], cosine) {
			compared.Chunks[id] = cosine
		}
	}
	m := &rank.Meaning{Cosines: compared.Chunks, Strength: alpha / defaultSearchAlpha}
	if x.Static {
		m.Strength *= staticStrength
	}
	return m
}

func (c *call) noticeCoverage(s embed.Status) {
	advice := "embedding goes on in the background"
	switch {
	case s.Embedded == s.Total:
		return
	case s.Problem != "":
		advice = s.Problem
	case !c.host.options.Server:
		advice = "`stele-context reindex` embeds the rest"
	}
	c.notice("%d of %d chunks have vectors, so keywords alone found the others: %s.", s.Embedded, s.Total, advice)
}

// embeddingStatus is nil unless the user asked for vectors.
func (c *call) embeddingStatus() *embed.Status {
	if x := c.vectors(); x != nil {
		return new(x.Status(c.view.View))
	}
	if problem := c.choice().EmbedderProblem; problem != nil {
		return &embed.Status{State: embed.Failing, Problem: problem.Error()}
	}
	return nil
}

// embedNow is reindex's part. It lets the project be sent to the providers that the user named, and
// embeds it: to the end for a command, and for a moment in a server, which goes on in the background.
func (c *call) embedNow() (status *embed.Status, err error) {
	if r := c.choice().Reranker; r != nil {
		if err := embed.Allow(c.workspace.Home().Root, r.Host()); err != nil {
			return nil, err
		}
	}
	x := c.vectors()
	if x == nil {
		return c.embeddingStatus(), nil
	}
	started, progressed, embedded := time.Now(), time.Now(), 0
	// Vectors look ready while the provider is asked whether its model is still the one that made them.
	for ended := false; !ended || status.State == embed.Embedding || status.State == embed.Incomplete; {
		if status == nil || status.State == embed.Incomplete {
			if err := x.Resume(); err != nil {
				return nil, err
			}
		}
		ended = x.Wait(c.ctx, time.Second/4)
		if err := c.read(func() error { status = new(x.Status(c.view.View)); return nil }); err != nil {
			return nil, err
		}
		if c.host.options.Server && time.Since(started) > statusPatience {
			break
		}
		if status.Embedded != embedded {
			progressed, embedded = time.Now(), status.Embedded
		}
		if status.State == embed.Incomplete {
			if time.Since(progressed) > stallLimit {
				return nil, errors.New("another process is embedding this project but makes no progress; end it and run reindex again")
			}
			time.Sleep(time.Second / 4)
		}
		if c.request.EmbeddingProgress != nil {
			c.request.EmbeddingProgress(status.Embedded, status.Total)
		}
	}
	return status, nil
}

func describeEmbeddings(s *embed.Status) string {
	if s.Problem != "" {
		return fmt.Sprintf("%d of %d chunks have vectors: %s.", s.Embedded, s.Total, s.Problem)
	}
	return fmt.Sprintf("%d of %d chunks have vectors from %s.", s.Embedded, s.Total, s.Model)
}
