package routes

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestCompare(t *testing.T) {
	get := func(pattern, file, symbol string) route {
		return route{Method: "GET", Route: pattern, Path: file, Symbol: symbol}
	}
	truth := []route{
		get("/pets/{id}", "pets.go", "show"),
		get("/pets/{name}", "pets.go", "show"),
		get("/top(/{page})", "home.go", "top"),
		get("/", "main.go", ""),
		{Method: "GET", Route: "/", Ignored: true},
		{Method: "GET", Route: "/docs", Ignored: true},
	}
	for name, c := range map[string]struct {
		listed       []route
		right, wrong int
	}{
		"nothing":               {nil, 0, 0},
		"other spelling":        {[]route{get("/pets/{petId}/", "pets.go", "Pets.show")}, 1, 0},
		"repeated":              {truth[:2], 1, 0},
		"optional part":         {[]route{get("/top/{page}", "home.go", "top")}, 1, 0},
		"inline, any symbol":    {[]route{get("/", "main.go", "main")}, 1, 0},
		"inline, other file":    {[]route{get("/", "pets.go", "")}, 0, 1},
		"ignored":               {[]route{get("/docs", "main.go", "docs")}, 0, 0},
		"other method":          {[]route{{Method: "POST", Route: "/pets/{id}", Path: "pets.go", Symbol: "show"}}, 0, 1},
		"lost prefix":           {[]route{get("/{id}", "pets.go", "show")}, 0, 1},
		"other file":            {[]route{get("/pets/{id}", "main.go", "show")}, 0, 1},
		"other or no handler":   {[]route{get("/pets/{id}", "pets.go", "edit"), get("/pets/{id}", "pets.go", "")}, 0, 2},
		"literal for parameter": {[]route{get("/pets/id", "pets.go", "show")}, 0, 1},
	} {
		s := compare(truth, c.listed)
		got := []int{s.recall.Hits, s.recall.Total, len(s.missed), s.precision.Hits, s.precision.Total, len(s.wrong)}
		want := []int{c.right, 3, 3 - c.right, c.right, c.right + c.wrong, c.wrong}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestReadApplications(t *testing.T) {
	const header, line = `{"framework": "gin", "oracle": "engine.Routes()"}`, `{"method": "GET", "route": "/"}`
	read := func(text string) ([]application, error) {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "shop.jsonl"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return readApplications(folder)
	}
	apps, err := read("\ufeff" + header + "\r\n\r\n" + line + "\r\n")
	if err != nil || apps[0].name != "shop" || !slices.Equal(apps[0].routes, []route{{Method: "GET", Route: "/"}}) {
		t.Errorf("got %+v, %v", apps, err)
	}
	for _, text := range []string{"", line, header + "\nGET /"} {
		if _, err := read(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
