package porter

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const examples = `
	is:is as:as classes:class queries:queri access:access files:file ies:i
	feed:feed agreed:agre parsed:pars shed:shed string:string indexing:index
	allocated:alloc enabled:enabl sized:size mapping:map called:call passing:pass buzzed:buzz
	caching:cach filing:file fixed:fix copy:copi try:try key:kei syzygy:syzygi
	relational:relat conditional:condit rational:ration tokenizer:token possibly:possibl
	serialization:serial operator:oper usefulness:us visibility:visibl topology:topolog
	duplicate:duplic normalize:normal logical:logic hopeful:hope
	reference:refer replacement:replac argument:argument dependent:depend
	connection:connect expression:express opinion:opinion recursive:recurs
	rate:rate cease:ceas controlling:control roll:roll`

func TestStem(t *testing.T) {
	for _, pair := range strings.Fields(examples) {
		word, want, _ := strings.Cut(pair, ":")
		if got := string(Stem([]byte(word))); got != want {
			t.Errorf("Stem(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestStemStaysInsideItsWord(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	parts := strings.Fields("a b e l s y 7 at bl iz ed eed ing ies sses ion tion ational ness ful")
	for range 20000 {
		var word string
		for range 1 + rng.IntN(4) {
			word += parts[rng.IntN(len(parts))]
		}
		buf := []byte(word + "#")
		stem := Stem(buf[:len(word)])
		if len(stem) == 0 || &stem[0] != &buf[0] || buf[len(word)] != '#' {
			t.Fatalf("Stem(%q) = %q, leaving %q", word, stem, buf)
		}
	}
}

func BenchmarkStem(b *testing.B) {
	words := strings.FieldsFunc(examples, func(r rune) bool { return r < 'a' })
	buf := make([]byte, 0, 32)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		Stem(append(buf, words[i%len(words)]...))
	}
}
