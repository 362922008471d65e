package extract

import (
	"cmp"

	"stele-context/internal/project"
)

// ChunkSizes returns the size, in tokens, that small chunks merge up to, and the one that none passes.
func ChunkSizes(config project.Config) (target, limit int) {
	limit = cmp.Or(config.MaxChunkSize, defaultMaxChunkTokens)
	return min(cmp.Or(config.ChunkSize, defaultChunkTokens), limit), limit
}
