package tooltest

import (
	"fmt"
	"strings"
	"testing"

	"stele-context/internal/embed"
	"stele-context/internal/embed/model/modeltest"
	"stele-context/internal/embed/modelstore"
	"stele-context/internal/project/userconfig"
	"stele-context/internal/tools/search"
)

var Synonyms = [][]string{{"halt", "abort"}, {"shrink", "compress"}, {"greet", "hello"}, {"invoice", "bill"}}

func NewPlant(t *testing.T) *Project {
	return New(t, map[string]string{
		"flow.go":   "package plant\n\nfunc Abort() {\n\tstate = 3\n}\n",
		"pack.go":   "package plant\n\nfunc Compress() {\n\tsize = 1\n}\n",
		"wave.go":   "package plant\n\nfunc Hello() {\n\tarm = 2\n}\n",
		".env":      "TOKEN=swordfish\n",
		"owner.pem": "swordfish\n",
	})
}

// UseModel installs and chooses a static model.
func UseModel(t *testing.T, name string, groups ...[]string) {
	dir := t.TempDir()
	modeltest.WriteStatic(t, dir, groups...)
	if _, err := modelstore.Add(dir, name); err != nil {
		t.Fatal(err)
	}
	if err := userconfig.Set(map[string]string{userconfig.EmbeddingProvider: embed.Local, userconfig.EmbeddingModel: name}); err != nil {
		t.Fatal(err)
	}
}

// WantFirst checks the first name that search_code gives, its mode, and a part of its notices.
func (p *Project) WantFirst(query, name, mode, notice string) {
	p.t.Helper()
	reply := p.Ask("search_code", fmt.Sprintf(`"query": %q`, query))
	listing, notices := reply.Value.(search.Listing[search.CodeHit]), strings.Join(reply.Notes.Notices, " ")
	first := ""
	if len(listing.Results) > 0 {
		first = listing.Results[0].Name
	}
	if first != name || listing.SearchMode != mode || !strings.Contains(notices, notice) {
		p.t.Errorf("%q gave %q by %s, with %q; want %q by %s, with %q", query, first, listing.SearchMode, notices, name, mode, notice)
	}
}
