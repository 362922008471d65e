package session

import "stele-context/internal/memory/store"

// StaleScores returns the score of each chunk that uses changed code, by its id.
func StaleScores(tx *store.Tx) map[string]float64 {
	scores := map[string]float64{}
	for id, s := range store.StaleChunks.All(tx) {
		scores[id] = s.Score
	}
	return scores
}
