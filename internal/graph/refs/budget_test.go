package refs

import (
	"fmt"
	"strings"
	"testing"
)

// closers returns a Go project in which that many types have a method of one name.
func closers(types int) map[string]string {
	files := map[string]string{"go.mod": "module m\n", "closer.go": "package m\n\ntype Closer interface{ Close() }\n"}
	for i := range types {
		name := fmt.Sprintf("t%d.go", i/10)
		files[name] = "package m\n" + strings.TrimPrefix(files[name], "package m\n") +
			fmt.Sprintf("type T%d struct{}\nfunc (T%[1]d) Close() {}\nfunc use%[1]d(t T%[1]d) { t.Close() }\n", i)
	}
	return files
}

func TestWorkGrowsInStepWithAFamily(t *testing.T) {
	steps := func(types int) (total int) {
		p := newProject(t, closers(types))
		usage, err := p.References(t.Context(), Query{Targets: p.Lookup("T0.Close")})
		if want := 2 * types; err != nil || len(usage.References) != want {
			t.Fatalf("got %d references, %v; want %d", len(usage.References), err, want)
		}
		for _, r := range p.resolvers {
			if r != nil {
				total += r.Steps
			}
		}
		return total
	}
	if few, many := steps(200), steps(2000); many > 12*few {
		t.Errorf("ten times the types took %d steps against %d", many, few)
	}
}

func TestPastTheBudgetEveryLineIsStillListed(t *testing.T) {
	p := newProject(t, closers(100))
	p.budget = 50
	usage, err := p.References(t.Context(), Query{Targets: p.Lookup("T0.Close")})
	calls := 0
	for _, ref := range usage.References {
		if ref.Role == Call {
			calls++
		}
	}
	if err != nil || !usage.Partial || calls != 100 {
		t.Errorf("got %d calls, partial %v, %v", calls, usage.Partial, err)
	}
}
