package refs

import (
	"fmt"
	"strings"
	"testing"
)

func TestLookupFollowsConventions(t *testing.T) {
	p := newProject(t, map[string]string{
		"Parcel.java": "@Getter\nclass Parcel {\n  int weight;\n  boolean open;\n  int getSize() {}\n}\nclass Box extends Parcel {\n  int depth;\n}\n",
		"Cart.kt":     "class Cart {\n  var total = 0\n}\n",
		"Post.php":    "<?php\nclass Post {\n  function scopeRecent($q) {}\n  function getFullTitleAttribute() {}\n}\n",
		"kite.rb":     "class Kite\n  scope :flying, -> { up }\n  has_many :tails\n  scope :admin do\n  end\nend\n",
	})
	for name, want := range map[string]string{
		"Parcel.getWeight": "Parcel.java:3", "getWeight()": "Parcel.java:3", "Box.getWeight": "Parcel.java:3", "Parcel.isOpen": "Parcel.java:4",
		"Parcel.setWeight": "", "Parcel.getOpen": "", "Box.getDepth": "", "Parcel.size": "", "Cart.getTotal": "Cart.kt:2",
		"Post::recent": "Post.php:3", "Post.full_title": "Post.php:4", "Kite.flying": "kite.rb:2", "Kite.tails": "kite.rb:3", "Kite.admin": "",
	} {
		var got []string
		for _, d := range p.Lookup(name) {
			got = append(got, fmt.Sprintf("%s:%d", d.File.Path(), d.Line))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", name, got, want)
		}
	}
}

func TestAWrappedHandlerIsAFunctionThatCalls(t *testing.T) {
	for statement, isFunction := range map[string]bool{
		"exports.x = wrap(async (req, res) => { load() })":                  true,
		"const x = catchAsync(async (req, res) => load())":                  true,
		"export const x = utils.asyncHandler(function (req) { load() })":    true,
		"const x = withAuth(guard(async (req: Req): Promise<T> => load()))": true,
		"const x = debounce(() => load(), 100)":                             true,
		"const x = items.map(async (item) => load())":                       false,
		"const x = computed(() => load())":                                  false,
		"const x = createServer(async (req, res) => load())":                false,
		"const x = run(async () => load())":                                 false,
		"const x = wrap(load())":                                            false,
	} {
		p := newProject(t, map[string]string{"a.ts": "function load() {}\n" + statement + "\n"})
		defs := p.Lookup("x")
		if len(defs) != 1 || defs[0].Kind.Callable() != isFunction {
			t.Errorf("%s: got %v, want a function: %v", statement, defs, isFunction)
		} else if callees := p.Callees(defs[0]); len(callees) != 1 || callees[0].Name != "load" {
			t.Errorf("%s calls %v, want load", statement, callees)
		}
	}
}

func TestAPropertyInAnotherFamilyOfLanguagesMayUseAGetter(t *testing.T) {
	p := newProject(t, map[string]string{
		"Owner.java": "class Owner {\n  String getPhone() {}\n  boolean isActive() {}\n  String getPart(int n) {}\n}\n",
		"Pet.kt":     "class Pet(val isTame: Boolean)\n",
		"Shop.php":   "<?php\nclass Shop { function hasStock() {} }\n",
		"view.js":    "function show(x) {\n  x.phone\n  x.active\n  x.part\n  x.tame\n  x.stock\n  phone\n}\n",
	})
	for name, want := range map[string]string{"getPhone": "2", "isActive": "3", "getPart": "", "isTame": "5", "hasStock": "6"} {
		usage, err := p.References(t.Context(), Query{Targets: p.Lookup(name), AllLanguages: true})
		var got []string
		for _, r := range usage.References {
			if got = append(got, fmt.Sprint(r.Line)); r.Resolved {
				t.Errorf("%s: line %d is resolved", name, r.Line)
			}
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, %v; want %s", name, got, err, want)
		}
	}
}
