package tools

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"stele-context/internal/embed"
	"stele-context/internal/query/rank"
)

// stallLimit is how long reindex waits for another process that makes no progress.
const stallLimit = 30 * time.Second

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
	return *cmp.Or(c.view.Tree.Config().SearchAlpha, new(rank.DefaultSearchAlpha))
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
