package harness

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"strings"
)

const randomVectorDimensions = 384

// ServeRandomVectors answers as Ollama does, with the same vector for the same text.
func ServeRandomVectors(w http.ResponseWriter, r *http.Request) {
	var request struct{ Input []string }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	embeddings := make([][randomVectorDimensions]int, len(request.Input))
	for i, text := range request.Input {
		random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(text))), 0))
		for j := range embeddings[i] {
			embeddings[i][j] = random.IntN(19) - 9
		}
	}
	_ = json.NewEncoder(w).Encode(Object{"embeddings": embeddings}) // The product reports a reply that was cut.
}

// EmbedAll fails unless every chunk got its vector, or none was wanted.
func (s *Sandbox) EmbedAll(wanted bool) error {
	out, err := Run(s.Command(s.Binary, "reindex"))
	if err != nil {
		return err
	}
	var reply struct {
		Result struct{ Embeddings struct{ State string } }
	}
	if err := json.Unmarshal([]byte(out.Stdout), &reply); err != nil || wanted != (reply.Result.Embeddings.State == "ready") {
		return fmt.Errorf("reindex answered %s", strings.TrimSpace(out.Stdout))
	}
	return nil
}
