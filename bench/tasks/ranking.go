package tasks

import (
	"stele-context/internal/graph/refs"
	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/query/task"
)

// withIndex opens the saved index of a checkout while use runs.
func withIndex(dir string, use func(*refs.Project, *index.TextReader) error) error {
	p, err := project.Open(dir, project.Options{})
	if err != nil {
		return err
	}
	defer p.Close()
	store, err := index.OpenStore(p)
	if err != nil {
		return err
	}
	defer store.Close()
	snapshot, err := store.Load()
	if err != nil {
		return err
	}
	defer snapshot.View.Release()
	reader := index.NewTextReader(p)
	defer reader.Close()
	return index.Guard(func() error { return use(refs.New(snapshot.View, p), reader) })
}

func anyFile(index.File) bool { return true }

// rank ranks a task in this process, which is how weights other than the shipped ones are tried.
func (r *run) rank(t *benchTask, o task.Options, use func(task.Ranking)) error {
	o.Wanted = anyFile
	return withIndex(t.checkout, func(code *refs.Project, reader *index.TextReader) error {
		ranking, err := (&task.Ranker{Code: code}).Rank(r.Ctx, reader, task.Read(t.Text), o)
		if err == nil {
			use(ranking)
		}
		return err
	})
}

const answerDepth = 10

func answerOf(r task.Ranking) (a answer) {
	for _, f := range r.Files[:min(len(r.Files), answerDepth)] {
		a.Files = append(a.Files, f.Path())
	}
	for _, p := range r.Places[:min(len(r.Places), answerDepth)] {
		a.Places = append(a.Places, placeOf(p))
	}
	return a
}

func placeOf(p *task.Place) place { return place{p.File.Path(), p.Line, p.End} }
