package tools

import (
	"time"

	"stele-context/internal/embed"
	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
	"stele-context/internal/query/rank"
)

// How long a search waits for missing vectors. A command has no background to leave them to.
const serverVectorPatience, commandVectorPatience = 200 * time.Millisecond, 2 * time.Second

// meaningOf compares a query with the chunks and their summaries. If it cannot, it says why and
// returns nil: keywords alone still answer.
func meaningOf(c *call, query string) *rank.Meaning {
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
		for id, e := range enrich.All(tx, c.anchors()) {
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
	noticeVectorCoverage(c, compared.Status)
	if compared.Chunks == nil {
		return nil
	}
	m := rank.NewMeaning(compared.Chunks, alpha, x.Static)
	for i, id := range summarised {
		m.AddSummary(id, compared.Texts[i])
	}
	return m
}

func noticeVectorCoverage(c *call, s embed.Status) {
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
