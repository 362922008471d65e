package ignore

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"stele-context/internal/sys/worktest"
)

func TestTheIndexPicksTheRuleThatTryingEachDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	spell := func(pieces string, most int) (text string) {
		choices := strings.Fields(pieces)
		for range 1 + random.IntN(most) {
			text += choices[random.IntN(len(choices))]
		}
		return text
	}
	matched := 0
	for round := range 40 {
		rules := ""
		for range 2 * minIndexed {
			rules += []string{"", "!"}[random.IntN(2)] + spell(`a B ab .go é / \* * ? [ab] **/`, 6) + spell("a b .go b/ ?", 2) + "\n"
		}
		indexed := Parse("f", rules, round%2 == 0)
		for range 200 {
			path, isDir := spell("a A b B ab .go é * a/b", 6), random.IntN(2) == 0
			got, want := indexed.Match(path, isDir), List{rules: indexed.rules}.Match(path, isDir)
			if indexed.index == nil || got != want {
				t.Fatalf("%q matches %v, want %v", path, got, want)
			}
			if got != nil {
				matched++
			}
		}
	}
	if matched < 1000 {
		t.Errorf("only %d paths matched a rule", matched)
	}
}

func TestWorkIsLinearInRulesAndFilesTogether(t *testing.T) {
	worktest.Run(t, func() {
		for _, rule := range []string{"*.ext%d", "gen%d*", "*tmp%d*.go", "**/out%d/**/*.go", "src/*/x%d_?.[ch]"} {
			worktest.Linear(t, rule, 500, func(n int) {
				var rules strings.Builder
				for i := range n {
					fmt.Fprintf(&rules, rule+"\n", i)
				}
				list := Parse("f", rules.String(), false)
				for i := range n {
					list.Match(fmt.Sprintf("src/dir%d/file%d.go", i%50, i), false)
				}
			})
		}
	})
}
