package grep

import (
	"cmp"

	"stele-context/internal/index"
	"stele-context/internal/sys/order"
	"stele-context/internal/text/terms"
)

// candidates returns those of the files that may meet a need, in the order given.
func candidates(v *index.View, n need, files []index.File) []index.File {
	s := sieve{view: v, holders: map[terms.Piece][]bool{}}
	return s.narrow(n, files)
}

type sieve struct {
	view    *index.View
	holders map[terms.Piece][]bool
}

// narrow never modifies files.
func (s *sieve) narrow(n need, files []index.File) []index.File {
	if n.oneOf != nil {
		met := make([]bool, s.view.FileIDs)
		for _, option := range n.oneOf {
			for _, f := range s.narrow(option, files) {
				met[f.ID] = true
			}
		}
		return marked(files, met)
	}
	pieces := terms.Pieces(n.literal)
	for _, part := range n.each {
		pieces = append(pieces, terms.Pieces(part.literal)...)
	}
	order.Stable(pieces, func(a, b terms.Piece) int {
		return cmp.Or(s.cost(a)-s.cost(b), len(b.Text)-len(a.Text))
	})
	for _, piece := range pieces {
		if s.holders[piece] == nil && s.cost(piece) < textBytes(files) {
			s.holders[piece] = s.view.FilesWithPiece(piece)
		}
		if holders := s.holders[piece]; holders != nil {
			files = marked(files, holders)
		}
	}
	for _, part := range n.each {
		if part.literal == "" {
			files = s.narrow(part, files)
		}
	}
	return files
}

// cost estimates how many bytes of text could be scanned in the time it takes to look a piece up.
// An open start means a pass over the dictionary, and a short open piece is in much of it.
func (s *sieve) cost(p terms.Piece) int {
	switch {
	case p.OpenStart && len(p.Text) == 1:
		return s.view.Bytes
	case p.OpenStart && len(p.Text) == 2, p.OpenEnd && len(p.Text) == 1:
		return s.view.Bytes / 8
	case p.OpenStart:
		return s.view.Bytes / 64
	}
	return 0
}

func textBytes(files []index.File) (sum int) {
	for _, f := range files {
		sum += f.Bytes()
	}
	return sum
}

func marked(files []index.File, marks []bool) (kept []index.File) {
	for _, f := range files {
		if marks[f.ID] {
			kept = append(kept, f)
		}
	}
	return kept
}
