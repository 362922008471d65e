package facts

import (
	"fmt"
	"reflect"
	"strconv"
	"testing"
)

func sample() *File {
	return &File{
		Names: []string{"", "0", "1", "2"},
		Nodes: []Node{
			{}, {Op: Name, Space: Type, Name: 1, N: -1}, {Op: Module, Name: 2, N: 1}, {Op: Library, Name: 3}, // The last is unused.
			{Op: Member, Name: 3, X: 2}, {Op: Call, X: 4, N: 2, Args: List{0, 2}},
		},
		Lists:    []Expr{Unknown, 1},
		Details:  []Detail{{}, {Flags: Counted | Abstract, Type: 1, Params: List{0, 2}, Required: 1, Shape: 77, Bases: List{1, 1}}},
		Bindings: []Binding{{Name: 1, Scope: -1, Expr: 2, Seen: Inside | Outside}},
		Refs:     []Ref{{1, 1, Base}, {1, 5, Use}, {3, 1, Use}, {900, 4, Import}},
	}
}

func store(f *File) Stored {
	data := new(Encoder).Append(nil, f, func(name string) uint32 {
		id, _ := strconv.Atoi(name)
		return uint32(id)
	})
	return Stored{Data: data, Name: strconv.Itoa, Symbols: 2, Lines: 900}
}

func describe(head, body *File) (lines []string) {
	for _, d := range head.Details {
		lines = append(lines, head.FormatDetail(d))
	}
	for _, b := range head.Bindings {
		lines = append(lines, fmt.Sprint(head.Names[b.Name], b.Scope, b.Seen, head.Format(b.Expr)))
	}
	for _, ref := range body.Refs {
		lines = append(lines, fmt.Sprint(ref.Line, ref.Role, body.Format(ref.Expr)))
	}
	return lines
}

func TestFactsComeBackAsStoredWithoutUnusedNodes(t *testing.T) {
	f := sample()
	head, err := store(f).Decode(false)
	body, bodyErr := store(f).Decode(true)
	if err != nil || bodyErr != nil {
		t.Fatal(err, bodyErr)
	}
	if got, want := describe(head, body), describe(f, f); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(head.Nodes) != 3 || len(body.Nodes) != 5 {
		t.Errorf("the interface has %d nodes and the body %d", len(head.Nodes), len(body.Nodes))
	}
}

// FuzzDecode holds that whatever decodes can be walked: every position in it is in range.
func FuzzDecode(f *testing.F) {
	f.Add(store(sample()).Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		stored := Stored{Data: data, Name: strconv.Itoa, Symbols: 2, Lines: 900}
		body, err := stored.Decode(true)
		if err != nil {
			return
		}
		head, err := stored.Decode(false)
		if err != nil {
			t.Fatal("the whole decodes, but not its first half")
		}
		describe(head, body)
	})
}
