package rif

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/extract/lang"
)

func pairsOf(language, text string) []Pair {
	var scanner lang.Scanner
	l := lang.ByName(language)
	return Pairs(l, text, 1, scanner.Outline(l, []byte(text)).Symbols)
}

// show writes pairs as "FUNC a, b; ARG c".
func show(pairs []Pair) string {
	var out strings.Builder
	for i, p := range pairs {
		if i > 0 && pairs[i-1].Role == p.Role {
			fmt.Fprintf(&out, ", %s", p.Phrase)
		} else {
			fmt.Fprintf(&out, "; %s %s", p.Role, p.Phrase)
		}
	}
	return strings.TrimPrefix(out.String(), "; ")
}

var samples = []struct{ language, text, want string }{
	{"go", `type ResourceSliceIndexers struct{}
func open() { readUTF8(other, 1) }
// hidden() is a comment.
func (s *Store) readUTF8(path, mode string, _ int, opts ...Option) error {
	data, err := os.ReadFile("quoted()")
	var total Size = len(data)
	if total == limit { s.cache[path] = data }
}`, "FUNC open, read utf 8; ARG path, mode, opts; CLASS resource slice indexers; VAR data, err, total, cache; CALL read file"},
	{"python", `class Loader(Base):
    def load(self, path: Dict[str, int], retries=3, *rest, **extra):
        """hidden()"""
        body: Text = fetch(path, timeout=5)
        self.size, ok = len(body), True
        for row in body.split_rows():
            print(row)
`, "FUNC load; ARG path, retries, rest, extra; CLASS loader; VAR body, size, ok, row; CALL fetch, split rows"},
	{"typescript", `interface Options {}
export const loadUser = async ({ id, name }: Query, seen: Map<string, User>, limit = 5) => {
  const { rows, total } = await db.select<Row>(id);
  let cache: Map<string, Row> = new LruCache();
  if (rows === total) return;
}
const twice = n => n * 2;`, "FUNC load user, twice; ARG id, name, seen, limit, n; CLASS options; VAR rows, total, cache; CALL select, lru cache"},
	{"rust", `struct Pool;
impl Pool {
    fn take<T: Fn(u8)>(&mut self, mut wait: Duration, keys: HashMap<K, V>) -> Option<T> {
        let mut slot: Slot<T> = Queue::pop_front(wait);
        let (low, high) = keys.collect::<Vec<_>>();
        trace!("x");
        Some(slot)
    }
}`, "FUNC take; ARG wait, keys; CLASS pool; VAR slot, low, high; CALL pop front, collect, trace"},
	{"java", `class Cart {
    private int itemCount;
    Cart(final Map<String, Item> items, int[] sizes) {
        List<Item> kept = new ArrayList<>();
        Price total;
        for (int i = 0; i <= 3; i++) { pricing.applyDiscount(kept); }
    }
}`, "FUNC cart; ARG items, sizes; CLASS cart; VAR item count, kept, total, i; CALL array list, apply discount"},
	{"elixir", `defmodule Shop.Cart do
  def add_item(%{items: items}, item, count \\ 1) do
    {:ok, price} = Pricing.look_up(item)
    items |> merge_line(price)
  end
  defp empty?(cart), do: cart == []
end
`, "FUNC add item, empty; ARG items, item, count, cart; CLASS shop cart; VAR price; CALL look up, merge line"},
	{"ruby", `class Mailer
  def deliver!(message, retries: 3, &block)
    @sent_at = clock.now
    log_delivery message
  end
  def greet name, title
    render(name) # hidden()
  end
end
`, "FUNC deliver, greet; ARG message, retries, block, name, title; CLASS mailer; VAR sent at; CALL now, log delivery, render"},
	{"c", `struct ring { int head; };
int declared_only(int unused);
static int ring_push(struct ring *r, const char name[], size_t n) {
    const char *tail = find_end(name);
    r->head += sizeof(n);
}
void reset(void) {}`, "FUNC ring push, reset; ARG r, name, n; CLASS ring; VAR head, tail; CALL find end"},
	{"bash", "deploy() {\n  target=prod\n  upload-site \"$target\"\n}\n", "FUNC deploy; VAR target; CALL upload site"},
	{"objc", "@implementation Cart\n- (void)add:(Item *)item count:(int)n {\n}\n@end\n", "FUNC add count; ARG item, n"},
	{"markdown", "# Title\n\nCall load(path).\n", ""},
}

func TestPairsListNamesByRole(t *testing.T) {
	for _, s := range samples {
		if got := show(pairsOf(s.language, s.text)); got != s.want {
			t.Errorf("%s:\n got %s\nwant %s", s.language, got, s.want)
		}
	}
}

func TestLineEndsAndByteOrderMarkChangeNothing(t *testing.T) {
	var scanner lang.Scanner
	for _, s := range samples {
		l := lang.ByName(s.language)
		saved := "\uFEFF" + strings.ReplaceAll(s.text, "\n", "\r\n")
		if got, want := Pairs(l, saved, 1, scanner.Outline(l, []byte(s.text)).Symbols), pairsOf(s.language, s.text); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", s.language, got, want)
		}
	}
}

func TestAChunkFromTheMiddleOfAFile(t *testing.T) {
	for language, file := range map[string][3]string{
		"php": {"<?php\nfunction a() {}\n", "function b($id) { $row = a($id); } // c()\n", "function d() {}\n"},
		"vue": {"<script>\nfunction a() {}\n", "function b(id) { row = a(id) } // c()\n", "function d() {}\n</script>\n"},
	} {
		var scanner lang.Scanner
		l := lang.ByName(language)
		symbols := scanner.Outline(l, []byte(strings.Join(file[:], ""))).Symbols
		if got := show(Pairs(l, file[1], 3, symbols)); got != "FUNC b; ARG id; VAR row; CALL a" {
			t.Errorf("%s: got %s", language, got)
		}
	}
}

func TestTheCapDropsCallsBeforeDefinitions(t *testing.T) {
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, "step%d()\nstep_%d()\n", i, i)
	}
	pairs := pairsOf("python", text.String()+"def last(): pass\n")
	if len(pairs) != 96 || pairs[0] != (Pair{Func, "last"}) || pairs[95] != (Pair{Call, "step 94"}) {
		t.Errorf("got %s", show(pairs))
	}
}

func FuzzPairs(f *testing.F) {
	for _, s := range samples {
		f.Add(s.language, s.text)
	}
	files, _ := filepath.Glob("../../../testdata/lang/*/sample*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		language := filepath.Base(filepath.Dir(file))
		f.Add(language, string(text))
		f.Add(language, string(text[len(text)/3:len(text)/2]))
	}
	f.Fuzz(func(t *testing.T, language, text string) {
		if lang.ByName(language) == nil {
			language = lang.All()[len(language)%len(lang.All())].Name
		}
		pairs := pairsOf(language, text)
		if len(pairs) > maxPairs {
			t.Fatalf("%d pairs", len(pairs))
		}
		for i, p := range pairs {
			if p.Phrase == "" || p.Phrase != strings.ToLower(p.Phrase) || slices.Contains(pairs[:i], p) || i > 0 && p.Role < pairs[i-1].Role {
				t.Fatalf("pair %d of %s", i, show(pairs))
			}
		}
	})
}

// Each size should run at about the same number of bytes a second.
func BenchmarkPairsOfRepetitiveText(b *testing.B) {
	for _, unit := range []string{"a<", "(", "a,b=", "(a)=", ")=", "function f(a){}"} {
		for _, count := range []int{2_000, 32_000} {
			text := strings.Repeat(unit, count)
			b.Run(fmt.Sprint(unit, count), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					pairsOf("javascript", text)
				}
			})
		}
	}
}
