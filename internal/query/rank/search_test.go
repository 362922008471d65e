package rank

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/index"
)

// function is Python source that is too short to be folded into its copies.
func function(name, body string) string { return fmt.Sprintf("def %s():\n    %s\n", name, body) }

// longFunction is long enough to be a chunk of its own, and to have a MinHash signature.
func longFunction(name, body string) string {
	for i := range 40 {
		body += fmt.Sprintf("\n    %s_v%d = step(%d)", name, i, i)
	}
	return function(name, body)
}

func paths(results []*Result) (names []string) {
	for _, r := range results {
		names = append(names, r.Chunk.File.Path())
	}
	return names
}

// Ties go by path, so in each case the winner's path is the later one.
func TestTheBetterOfTwoFilesComesFirst(t *testing.T) {
	plain := function("run", "send(invoice)")
	for _, test := range []struct {
		name                                 string
		by                                   feature
		query                                string
		loser, loserText, winner, winnerText string
	}{
		{"file name", fileName, "invoice", "a.py", plain, "invoice.py", plain},
		{"whole file name", wholeFileName, "invoice", "a_invoice.py", plain, "invoice.py", plain},
		{"first word in the file name", firstWordInFileName, "send invoice", "invoice.py", plain, "send.py", plain},
		{"folder name", folderName, "invoice", "a/x.py", plain, "invoice/x.py", plain},
		{"shallow path", depth, "invoice", "a/b/c/x.py", plain, "z/x.py", plain},
		{"more mentions", chunkText, "invoice", "a.py", function("run", "send(invoice, letter)"), "z.py", function("run", "send(invoice, invoice)")},
		{"word in the signature", signature, "invoice", "a.py", plain, "z.py", "def run(invoice):\n    send()\n"},
		{"function before variable", isFunction, "invoice total", "a.py", "invoice_total = 1\n", "z.py", function("invoice_total", "1")},
		{"words in the name", nameMatch, "send invoice", "a.py", plain, "z.py", function("send_invoice", "run()")},
		{"name without other words", nameExtras, "send invoice", "a.py", function("send_invoice_late", "run()"), "z.py", function("send_invoice", "run(late)")},
		{"definition before use", exactDefinition, "send_invoice", "a.py", function("run", "send_invoice(send_invoice())"), "z.py", function("send_invoice", "pass")},
		{"qualified name", ownerName, "Mailer.send", "a.py", "class Queue:\n    def send(self): Mailer()\n", "z.py", "class Mailer:\n    def send(self): Queue()\n"},
		{"public before private", isPrivate, "sends the invoice", "a.py", function("_run", "send(invoice)"), "z.py", plain},
		{"body before prototype", isDeclaration, "send_invoice", "a.c", "int send_invoice(void);\n", "z.c", "int send_invoice(void) {}\n"},
		{"predicate for a yes or no", answersYesOrNo, "reports whether the invoice is paid", "a.py", function("do_paid", "is(invoice)"), "z.py", function("is_paid", "do(invoice)")},
		{"words in order", phrase, "cannot open lock file", "a.py", function("run", `fail("file lock open cannot")`), "z.py", function("run", `fail("cannot open lock file")`)},
		{"code before tests", sideCode, "invoice", "a_test.py", plain, "z.py", plain},
		{"tests when asked for", askedFor, "tests for invoice", "a.py", plain, "z_spec.rb", "def run\n  send(invoice)\nend\n"},
		{"code before scripts", auxiliaryFolder, "invoice", "CiScripts/x.py", plain, "z/x.py", plain},
		{"words of the query along the path", pathMatch, "send invoice", "a/invoice.py", plain, "send/invoice.py", plain},
		{"the larger package", areaSize, "invoice", "packages/a/x.py", plain, "packages/z/x.py", plain + "\n\n" + longFunction("other", "pass")},
		{"code before examples", sideCode, "invoice", "examples/x.py", plain, "z/x.py", plain},
		{"code before vendored code", sideCode, "invoice", "vendor/x.py", plain, "z/x.py", plain},
		{"code before prose", notCode, "invoice", "a.md", "Send an invoice.\n", "z.py", "send(an, invoice)\n"},
		{"prose when asked for", askedFor, "docs for invoice", "a.py", plain, "z.md", "Send an invoice.\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := files{test.loser: test.loserText, test.winner: test.winnerText}.index(t)
			q := Parse(test.query)
			results := c.rank(t, q, usualOptions()).Results
			if got, want := paths(results), []string{test.winner, test.loser}; !slices.Equal(got, want) {
				t.Fatalf("%q gives %v, want %v", test.query, got, want)
			}
			if lead := results[0].features[test.by] - results[1].features[test.by]; q.weight(test.by)*float64(lead) <= 0 {
				t.Errorf("%s does not favour %s", featureNames[test.by], test.winner)
			}
		})
	}
}

func TestWhichFilesAreListed(t *testing.T) {
	plain, long := function("run", "send(invoice)"), longFunction("run", "send(invoice)")
	for _, test := range []struct {
		name  string
		files files
		want  []string
	}{
		{"ties go by path", files{"z.py": plain, "x.py": plain, "y.py": plain}, []string{"x.py", "y.py", "z.py"}},
		{"no match", files{"x.py": function("run", "pass")}, nil},
		{"only the file name matches", files{"invoice.py": function("run", "pass"), "x.py": "pass\n"}, []string{"invoice.py"}},
		{"another form of the word", files{"x.py": function("run", "send(invoices)")}, []string{"x.py"}},
		{"copies are folded", files{"x.py": long, "y.py": long}, []string{"x.py"}},
		{"one file does not crowd out another", files{
			"x.py": longFunction("one", "invoice(invoice)") + longFunction("two", "invoice(invoice)") + longFunction("six", "invoice(invoice)"),
			"y.py": longFunction("ten", "invoice"),
		}, []string{"x.py", "y.py", "x.py", "x.py"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			ranking := test.files.index(t).rank(t, Parse("invoice"), usualOptions())
			if got := paths(ranking.Results); !slices.Equal(got, test.want) || ranking.Total != len(test.want) {
				t.Errorf("got %v of %d, want %v", got, ranking.Total, test.want)
			}
		})
	}
}

// manyFiles has more matches than the shortlist holds.
func manyFiles() files {
	f := files{}
	for i := range shortlistSize + 20 {
		f[fmt.Sprintf("f%03d.py", i)] = function("run", strings.Repeat("invoice, ", 1+i%5))
	}
	return f
}

func TestTheLimitDoesNotChangeTheOrder(t *testing.T) {
	f, o := manyFiles(), usualOptions()
	c := f.index(t)
	few := c.rank(t, Parse("invoice"), o)
	o.Limit = MaxResults
	all := c.rank(t, Parse("invoice"), o)
	if few.Total != len(f) || len(all.Results) != len(f) {
		t.Fatalf("%d matches are counted and %d listed, want %d", few.Total, len(all.Results), len(f))
	}
	if got, want := paths(few.Results), paths(all.Results[:len(few.Results)]); !slices.Equal(got, want) {
		t.Errorf("a low limit gives %v, and a high one %v", got, want)
	}
}

func TestRelevanceFallsFromOne(t *testing.T) {
	last := 1.0
	for i, r := range manyFiles().index(t).rank(t, Parse("invoice"), usualOptions()).Results {
		if r.Relevance > last || r.Relevance <= 0 || i == 0 && r.Relevance != 1 {
			t.Fatalf("result %d has relevance %v after %v", i, r.Relevance, last)
		}
		last = r.Relevance
	}
	if last == 1 {
		t.Error("every result has relevance 1")
	}
}

func TestOnlyWantedFilesAreSearched(t *testing.T) {
	o := usualOptions()
	o.Wanted = func(f index.File) bool { return f.Path() == "f100.py" }
	ranking := manyFiles().index(t).rank(t, Parse("invoice"), o)
	if got := paths(ranking.Results); !slices.Equal(got, []string{"f100.py"}) || ranking.Total != 1 {
		t.Errorf("got %v of %d", got, ranking.Total)
	}
}

func TestTheReasonsAddUpToTheScore(t *testing.T) {
	c, q := files{"mail/invoice.py": function("send_invoice", "pass")}.index(t), Parse("send invoice")
	ranking := c.rank(t, q, usualOptions())
	sum := 0.0
	for _, reason := range q.Explain(ranking.Results[0]) {
		sum += reason.Value * reason.Weight
	}
	if want := q.final(ranking.Results[0]); math.Abs(sum-want) > 0.05 {
		t.Errorf("the reasons add up to %v, want %v", sum, want)
	}
}

func TestAChangedFileIsReportedAsStale(t *testing.T) {
	before := files{"x.py": function("run", "send(invoice)")}.index(t)
	after := files{"x.py": function("run", "drop(invoice)")}.index(t)
	_, err := Rank(before.view, after.reader, Parse("send invoice"), usualOptions())
	if stale, ok := errors.AsType[*index.StaleError](err); !ok || stale.Path != "x.py" {
		t.Errorf("got %v", err)
	}
}
