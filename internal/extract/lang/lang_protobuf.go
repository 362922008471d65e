package lang

import "stele-context/internal/extract/facts"

func init() {
	register(&Language{
		Name: "protobuf", Extensions: []string{".proto"},
		Rules: facts.Rules{Reach: facts.Namespaces, OuterNamespaces: true},
		syntax: syntax{
			literals: []literal{slashComment, blockComment, doubleQuoted, singleQuoted},
			boundary: func(p *parser, st *statement, next token) bool {
				return st.lastToken().kind == '{' || p.abandoned(st, next)
			},
			terms: map[string]string{"DOTTED": ".? QUALIFIER* ID", "QUALIFIER": "ID ."},
			rules: []rule{
				{in: "top", match: "package PACKAGE=DOTTED"},
				{in: "top", match: "import public|weak|option? PATH=STR"},
				{in: "top message", match: "export|local? message NAME BODY", kind: Struct, body: "message"},
				{in: "top message", match: "export|local? enum NAME BODY", kind: Enum, body: "enum"},
				{in: "top message", match: "extend NAME=DOTTED BODY", kind: Impl, body: "message"},
				{in: "top", match: "service NAME BODY", kind: Interface, body: "service"},
				{in: "service", match: "rpc NAME BLOCK?", kind: Method},
				{in: "message enum", match: "option|reserved|extensions !'='"},
				{in: "message", match: "oneof NAME BODY", kind: Union, body: "message"},
				{in: "message", match: "ID? group NAME = NUM BLOCK", kind: Struct, body: "message"},
				{in: "message", match: ".. NAME = NUM", kind: Field},
				{in: "enum", match: "NAME =", kind: EnumMember},
			},
		},
	})
}
